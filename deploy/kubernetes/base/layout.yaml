apiVersion: apps/v1
kind: Deployment
metadata:
  name: layout
  labels: {role: server}
spec:
  selector:
    matchLabels: {app: layout}
  template:
    metadata:
      labels: {app: layout}
    spec:
      containers:
        - name: wirelift
          args: [serve, layout]
          resources:
            requests: {cpu: 500m, memory: 192Mi}
            limits: {memory: 4Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: layout
spec:
  clusterIP: None
  selector: {app: layout}
  ports:
    - {name: grpc, port: 50051, appProtocol: kubernetes.io/h2c}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: layout
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: layout}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: layout
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: layout}
  minReplicas: 2
  maxReplicas: 6
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 70}
