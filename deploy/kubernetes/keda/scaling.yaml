apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: worker
  namespace: wirelift
spec:
  scaleTargetRef: {name: worker}
  # KEDA counts only waiting messages, so scaling to none would stop work that is under way.
  minReplicaCount: 1
  maxReplicaCount: 20
  triggers:
    - type: redis
      metadata:
        address: redis.wirelift.svc:6379
        listName: wirelift:images
        listLength: "50"
      authenticationRef: {name: redis}
---
apiVersion: keda.sh/v1alpha1
kind: TriggerAuthentication
metadata:
  name: redis
  namespace: wirelift
spec:
  secretTargetRef:
    - {parameter: password, name: wirelift, key: redis-password}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: keda
  namespace: wirelift
spec:
  podSelector: {matchExpressions: [{key: app, operator: In, values: [redis]}]}
  ingress:
    - ports: [{port: 6379}]
      from:
        - namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: keda}}
