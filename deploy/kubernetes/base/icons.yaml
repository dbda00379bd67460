apiVersion: apps/v1
kind: Deployment
metadata:
  name: icons
  labels: {role: server}
spec:
  selector:
    matchLabels: {app: icons}
  template:
    metadata:
      labels: {app: icons}
    spec:
      containers:
        - name: wirelift
          args: [serve, icons]
          resources:
            requests: {cpu: 250m, memory: 256Mi}
            limits: {memory: 4Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: icons
spec:
  clusterIP: None
  selector: {app: icons}
  ports:
    - {name: grpc, port: 50051, appProtocol: kubernetes.io/h2c}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: icons
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: icons}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: icons
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: icons}
  minReplicas: 2
  maxReplicas: 4
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 70}
