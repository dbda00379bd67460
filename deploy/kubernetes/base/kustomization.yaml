apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: wirelift
resources:
  - namespace.yaml
  - storage.yaml
  - redis.yaml
  - detection.yaml
  - icons.yaml
  - layout.yaml
  - parsing.yaml
  - jobs.yaml
  - worker.yaml
  - gateway.yaml
  - routes.yaml
  - network-policies.yaml
patches:
  - path: every-pod.yaml
    target: {kind: Deployment}
  - path: every-server.yaml
    target: {kind: Deployment, labelSelector: role=server}
  # Projects' files, of up to 2 GB, pass through /tmp, and a pod that overfills it is evicted.
  - target: {kind: Deployment, name: jobs}
    patch: |
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: jobs}
      spec:
        template:
          spec:
            volumes: [{name: tmp, emptyDir: {sizeLimit: 20Gi}}]
configMapGenerator:
  - name: settings
    literals:
      - WIRELIFT_HOST=0.0.0.0
      - WIRELIFT_METRICS_PORT=9090
      # A pod sees all of its node's cores, whatever it has asked for.
      - WIRELIFT_THREADS=2
      # Each memory limit allows for this many of the largest uploads, besides the calls that run.
      - WIRELIFT_MOST_CALLS=16
      - WIRELIFT_STORAGE=/data
      # These Services are headless, so each client balances its calls across the pods.
      - WIRELIFT_DETECTION_SERVER=detection:50051
      - WIRELIFT_ICONS_SERVER=icons:50051
      - WIRELIFT_LAYOUT_SERVER=layout:50051
      - WIRELIFT_PARSING_SERVER=parsing:50051
      - WIRELIFT_JOBS_SERVER=jobs:50051
      - WIRELIFT_PROJECTS_SERVER=jobs:50051
