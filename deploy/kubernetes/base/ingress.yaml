# The annotations are ingress-nginx's. With another controller, give it the same three facts: the
# first Ingress is gRPC, uploads are large, and a call may take five minutes.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: grpc
  annotations:
    nginx.ingress.kubernetes.io/backend-protocol: GRPC
    # A stream holds many images. Each server limits each message.
    nginx.ingress.kubernetes.io/proxy-body-size: "0"
    nginx.ingress.kubernetes.io/proxy-read-timeout: "300"
spec:
  tls:
    - {hosts: [grpc.wirelift.example], secretName: wirelift-tls}
  rules:
    - host: grpc.wirelift.example
      http:
        paths:
          - path: /wirelift.v1.DetectionService/
            pathType: ImplementationSpecific
            backend:
              service: {name: detection, port: {name: grpc}}
          - path: /wirelift.v1.IconService/
            pathType: ImplementationSpecific
            backend:
              service: {name: icons, port: {name: grpc}}
          - path: /wirelift.v1.LayoutService/
            pathType: ImplementationSpecific
            backend:
              service: {name: layout, port: {name: grpc}}
          - path: /wirelift.v1.JobService/
            pathType: ImplementationSpecific
            backend:
              service: {name: jobs, port: {name: grpc}}
          - path: /
            pathType: Prefix
            backend:
              service: {name: parsing, port: {name: grpc}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: http
  annotations:
    # The upload limit, as base64.
    nginx.ingress.kubernetes.io/proxy-body-size: 129m
    nginx.ingress.kubernetes.io/proxy-read-timeout: "300"
spec:
  tls:
    - {hosts: [wirelift.example], secretName: wirelift-tls}
  rules:
    - host: wirelift.example
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service: {name: gateway, port: {name: http}}
