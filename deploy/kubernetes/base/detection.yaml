apiVersion: apps/v1
kind: Deployment
metadata:
  name: detection
  labels: {role: server}
spec:
  selector:
    matchLabels: {app: detection}
  template:
    metadata:
      labels: {app: detection}
    spec:
      containers:
        - name: wirelift
          args: [serve, detection]
          resources:
            requests: {cpu: "2", memory: 768Mi}
            limits: {memory: 6Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: detection
spec:
  clusterIP: None
  selector: {app: detection}
  ports:
    - {name: grpc, port: 50051, appProtocol: kubernetes.io/h2c}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: detection
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: detection}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: detection
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: detection}
  minReplicas: 2
  maxReplicas: 20
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 70}
