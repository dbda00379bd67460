# From the repository's root: docker build -f deploy/Dockerfile --target cpu|gpu|torchserve .
# Our own files come last in each image, so that a change to them leaves the large layers alone.
ARG BASE=docker.io/library/python:3.12-slim-bookworm
FROM $BASE AS base
ENV PIP_NO_CACHE_DIR=1 PYTHONDONTWRITEBYTECODE=1 HOME=/tmp ORT_DISABLE_TELEMETRY=1
RUN useradd --uid 10001 --no-create-home wirelift && install -d -o 10001 -g 10001 /data

FROM base AS requirements
COPY pyproject.toml /
RUN python -c 'import tomllib; print(*tomllib.load(open("/pyproject.toml", "rb"))["project"]["dependencies"], sep="\n")' > /requirements.txt

FROM base AS libraries
COPY --from=requirements /requirements.txt /
RUN pip install --requirement /requirements.txt

FROM base AS package
COPY . /source
RUN pip install --no-deps --prefix /package /source

FROM libraries AS gpu
# The two runtimes share an import name, so only one may be present.
RUN pip uninstall --yes onnxruntime && pip install 'onnxruntime-gpu[cuda,cudnn]'
COPY --from=package /package /usr/local
# GKE mounts the driver here. And with a heap for each thread, freed memory would pile up.
ENV LD_LIBRARY_PATH=/usr/local/nvidia/lib64 MALLOC_ARENA_MAX=2
USER 10001
ENTRYPOINT ["wirelift"]
CMD ["serve", "--host", "0.0.0.0", "--data-dir", "/data"]

FROM base AS pytorch
RUN apt-get update && apt-get install --yes --no-install-recommends openjdk-17-jre-headless \
    && rm -rf /var/lib/apt/lists/*
RUN pip install torch==2.10.0 torchvision==0.25.0 torchserve==0.12.0 pyyaml

# Run `make archive` first.
FROM pytorch AS torchserve
COPY services/torchserve/config.properties dist/torchserve/detector.mar /models/
# GKE mounts the driver here. TorchServe counts GPUs with its nvidia-smi.
ENV LD_LIBRARY_PATH=/usr/local/nvidia/lib64 PATH=$PATH:/usr/local/nvidia/bin \
    LOG_LOCATION=/tmp/logs METRICS_LOCATION=/tmp/logs
WORKDIR /tmp
USER 10001
ENTRYPOINT ["torchserve"]
CMD ["--foreground", "--no-config-snapshots", "--ts-config", "/models/config.properties", "--model-store", "/models"]

FROM libraries AS cpu
COPY --from=package /package /usr/local
# With a heap for each thread, freed memory would pile up.
ENV MALLOC_ARENA_MAX=2
USER 10001
ENTRYPOINT ["wirelift"]
CMD ["serve", "--host", "0.0.0.0", "--data-dir", "/data"]
