# Both attach to the Gateway in ../edge. To use one that you have, change their parentRefs.
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: http
spec:
  parentRefs: [{name: wirelift, namespace: wirelift-edge}]
  hostnames: [wirelift.example]
  rules:
    - backendRefs: [{name: gateway, port: 8420}]
      # A call may take five minutes, and some proxies would allow 15 seconds.
      timeouts: {request: 300s}
---
apiVersion: gateway.networking.k8s.io/v1
kind: GRPCRoute
metadata:
  name: grpc
spec:
  parentRefs: [{name: wirelift, namespace: wirelift-edge}]
  hostnames: [grpc.wirelift.example]
  rules:
    - matches: [{method: {service: wirelift.v1.DetectionService}}]
      backendRefs: [{name: detection, port: 50051}]
    - matches: [{method: {service: wirelift.v1.IconService}}]
      backendRefs: [{name: icons, port: 50051}]
    - matches: [{method: {service: wirelift.v1.LayoutService}}]
      backendRefs: [{name: layout, port: 50051}]
    - matches:
        - method: {service: wirelift.v1.JobService}
        - method: {service: wirelift.v1.ProjectService}
      backendRefs: [{name: jobs, port: 50051}]
    # With health and reflection.
    - backendRefs: [{name: parsing, port: 50051}]
