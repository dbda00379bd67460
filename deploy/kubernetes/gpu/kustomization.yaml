apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../base
patches:
  - path: detection.yaml
  - path: layout.yaml
  # A pod that takes a GPU is dear, so start from one of each.
  - target: {kind: HorizontalPodAutoscaler, name: detection|layout}
    patch: |
      - {op: replace, path: /spec/minReplicas, value: 1}
      - {op: replace, path: /spec/maxReplicas, value: 4}
