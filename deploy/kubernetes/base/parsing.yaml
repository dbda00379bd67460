apiVersion: apps/v1
kind: Deployment
metadata:
  name: parsing
  labels: {role: server}
spec:
  selector:
    matchLabels: {app: parsing}
  template:
    metadata:
      labels: {app: parsing}
    spec:
      containers:
        - name: wirelift
          args: [serve, parsing]
          resources:
            requests: {cpu: 500m, memory: 192Mi}
            limits: {memory: 6Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: parsing
spec:
  clusterIP: None
  selector: {app: parsing}
  ports:
    - {name: grpc, port: 50051, appProtocol: kubernetes.io/h2c}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: parsing
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: parsing}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: parsing
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: parsing}
  minReplicas: 2
  maxReplicas: 6
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 70}
