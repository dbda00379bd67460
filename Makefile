# Every target sets up what it needs, given Python 3.11 or later.
PYTHON ?= python3
# `make env BUILD=cuda` takes PyTorch's and detectron2's CUDA builds.
BUILD ?= cpu

DEV := .dev/env
DEV_READY := $(DEV)/.ready-$(BUILD)
export PATH := $(CURDIR)/$(DEV)/bin:$(PATH)

PROTOS := $(wildcard protos/wirelift/v1/*.proto)
protoc = $(DEV)/bin/python -m grpc_tools.protoc -Iprotos --python_out=$(1) --pyi_out=$(1) $(PROTOS) \
	&& $(DEV)/bin/python -m grpc_tools.protoc -Iprotos --grpc_python_out=$(1) \
	$(shell grep -l '^service ' $(PROTOS))

HANDWRITING := architects-daughter caveat covered-by-your-grace gaegu gloria-hallelujah gochi-hand \
	handlee homemade-apple indie-flower kalam nanum-pen-script neucha patrick-hand reenie-beanie \
	rock-salt schoolbell shadows-into-light

.PHONY: example install install-gpu env test lint format protos wheel fonts benchmark

example: install
	.venv/bin/wirelift parse examples/sketch.jpg
	.venv/bin/wirelift parse examples/sketch.jpg --out boxes.png

install:
	$(PYTHON) -m venv .venv
	.venv/bin/pip install --quiet .

# The two runtimes share an import name, so only one may be present.
install-gpu: install
	.venv/bin/pip uninstall --quiet --yes onnxruntime onnxruntime-gpu
	.venv/bin/pip install --quiet 'onnxruntime-gpu[cuda,cudnn]'

env: $(DEV_READY)

$(DEV_READY): environment.toml pyproject.toml training/pyproject.toml
	$(PYTHON) -m venv .dev/bootstrap
	.dev/bootstrap/bin/pip install --quiet py-rattler==0.30.0
	.dev/bootstrap/bin/python scripts/make_environment.py $(DEV) $(BUILD)
	rm -f $(DEV)/.ready-* && touch $@

test: lint
	$(DEV)/bin/pytest $(ARGS)

lint: env
	$(DEV)/bin/ruff check .
	$(DEV)/bin/ruff format --check .
	$(DEV)/bin/mypy
	$(DEV)/bin/lint-imports --no-cache
	$(DEV)/bin/buf lint protos
	$(DEV)/bin/buf format --diff --exit-code protos
	rm -rf .dev/stubs && mkdir .dev/stubs && $(call protoc,.dev/stubs)
	diff --exclude='__*' .dev/stubs/wirelift/v1 services/wirelift/v1

format: env
	$(DEV)/bin/ruff check --fix-only --quiet .
	$(DEV)/bin/ruff format .
	$(DEV)/bin/buf format --write protos

protos: env
	$(call protoc,services)

wheel: env
	$(DEV)/bin/pip wheel --quiet --no-deps --wheel-dir dist .

# The fonts that synthetic sketches are lettered in. Needs npm.
fonts:
	mkdir -p .dev/fonts
	cd .dev/fonts && for font in $(HANDWRITING); do \
		tar -xzf $$(npm pack --silent @fontsource/$$font@5.3.0) --strip-components=2 \
			package/files/$$font-latin-400-normal.woff || exit; \
	done && rm *.tgz

benchmark: install
	.venv/bin/python scripts/benchmark.py
