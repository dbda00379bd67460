# Projects are served here too, since they share the storage.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: jobs
  labels: {role: server}
spec:
  selector:
    matchLabels: {app: jobs}
  template:
    metadata:
      labels: {app: jobs}
    spec:
      containers:
        - name: wirelift
          args: [serve, jobs, projects]
          resources:
            requests: {cpu: 250m, memory: 192Mi}
            limits: {memory: 6Gi}
          env:
            - name: REDIS_PASSWORD
              valueFrom:
                secretKeyRef: {name: wirelift, key: redis-password}
            - name: WIRELIFT_REDIS
              value: redis://:$(REDIS_PASSWORD)@redis:6379/0
          volumeMounts:
            - {name: storage, mountPath: /data}
      volumes:
        - name: storage
          persistentVolumeClaim: {claimName: storage}
---
apiVersion: v1
kind: Service
metadata:
  name: jobs
spec:
  clusterIP: None
  selector: {app: jobs}
  ports:
    - {name: grpc, port: 50051, appProtocol: kubernetes.io/h2c}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: jobs
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: jobs}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: jobs
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: jobs}
  minReplicas: 2
  maxReplicas: 4
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 70}
