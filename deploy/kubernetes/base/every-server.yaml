apiVersion: apps/v1
kind: Deployment
metadata:
  name: any
spec:
  template:
    spec:
      containers:
        - name: wirelift
          ports:
            - {name: grpc, containerPort: 50051}
          startupProbe:
            grpc: {port: 50051, service: liveness}
            periodSeconds: 2
            failureThreshold: 60
          readinessProbe:
            grpc: {port: 50051}
            periodSeconds: 5
            timeoutSeconds: 3
          livenessProbe:
            grpc: {port: 50051, service: liveness}
            timeoutSeconds: 5
          lifecycle:
            # Clients and the Gateway take a few seconds to learn that the pod is going.
            preStop:
              sleep: {seconds: 10}
