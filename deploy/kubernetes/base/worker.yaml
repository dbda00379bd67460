# A worker mostly waits for the detection service, so two processes share little CPU.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker
  labels: {role: worker}
spec:
  replicas: 2
  selector:
    matchLabels: {app: worker}
  template:
    metadata:
      labels: {app: worker}
    spec:
      containers:
        - name: wirelift
          args: [worker, --processes, "2"]
          resources:
            requests: {cpu: 100m, memory: 320Mi}
            limits: {memory: 2Gi}
          env:
            - name: REDIS_PASSWORD
              valueFrom:
                secretKeyRef: {name: wirelift, key: redis-password}
            - name: WIRELIFT_REDIS
              value: redis://:$(REDIS_PASSWORD)@redis:6379/0
          readinessProbe:
            httpGet: {path: /metrics, port: metrics}
          livenessProbe:
            httpGet: {path: /live, port: metrics}
            initialDelaySeconds: 30
            timeoutSeconds: 5
          volumeMounts:
            - {name: storage, mountPath: /data}
      volumes:
        - name: storage
          persistentVolumeClaim: {claimName: storage}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: worker
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: worker}
