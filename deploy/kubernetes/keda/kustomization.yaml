# Optional, since it needs KEDA in the cluster. Add it to your overlay's `components`.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - scaling.yaml
patches:
  - target: {kind: Deployment, name: worker}
    patch: |
      - {op: remove, path: /spec/replicas}
