# Nothing gets in but what a policy below allows. Nothing leaves the namespace but DNS, so S3 storage
# needs an egress rule of its own. Label the namespace of the Gateway's proxies wirelift-access=gateway.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: default
spec:
  podSelector: {}
  policyTypes: [Ingress, Egress]
  egress:
    - to:
        - podSelector: {}
    - ports: [{port: 53, protocol: UDP}, {port: 53, protocol: TCP}]
      to:
        - namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: kube-system}}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: models
spec:
  podSelector: {matchExpressions: [{key: app, operator: In, values: [detection, icons, layout]}]}
  ingress:
    - ports: [{port: 50051}]
      from:
        - podSelector: {matchExpressions: [{key: app, operator: In, values: [gateway, jobs, parsing, worker]}]}
        - namespaceSelector: {matchLabels: {wirelift-access: gateway}}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: front
spec:
  podSelector: {matchExpressions: [{key: app, operator: In, values: [jobs, parsing]}]}
  ingress:
    - ports: [{port: 50051}]
      from:
        - podSelector: {matchExpressions: [{key: app, operator: In, values: [gateway, jobs]}]}
        - namespaceSelector: {matchLabels: {wirelift-access: gateway}}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: gateway
spec:
  podSelector: {matchExpressions: [{key: app, operator: In, values: [gateway]}]}
  ingress:
    - ports: [{port: 8420}]
      from:
        - namespaceSelector: {matchLabels: {wirelift-access: gateway}}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: redis
spec:
  podSelector: {matchExpressions: [{key: app, operator: In, values: [redis]}]}
  ingress:
    - ports: [{port: 6379}]
      from:
        - podSelector: {matchExpressions: [{key: app, operator: In, values: [jobs, worker]}]}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: metrics
spec:
  podSelector: {}
  ingress:
    - ports: [{port: 9090}]
      from:
        - namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: monitoring}}
