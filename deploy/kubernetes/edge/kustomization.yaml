# Optional: a Gateway of Wirelift's own. Add it to your overlay's `resources`.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - gateway.yaml
