# Many controllers start their proxies beside the Gateway. In the namespace `wirelift`, the network
# policies would cut those off.
apiVersion: v1
kind: Namespace
metadata:
  name: wirelift-edge
  labels: {wirelift-access: gateway}
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata:
  name: wirelift
  namespace: wirelift-edge
spec:
  # Name one that `kubectl get gatewayclass` lists.
  gatewayClassName: your-class
  listeners:
    - name: https
      protocol: HTTPS
      port: 443
      tls:
        certificateRefs: [{name: wirelift-tls}]
      allowedRoutes:
        namespaces:
          from: Selector
          selector: {matchLabels: {kubernetes.io/metadata.name: wirelift}}
