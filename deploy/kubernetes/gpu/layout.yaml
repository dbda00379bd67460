apiVersion: apps/v1
kind: Deployment
metadata:
  name: layout
  namespace: wirelift
spec:
  template:
    spec:
      tolerations:
        - {key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}
      containers:
        - name: wirelift
          image: wirelift:gpu
          env:
            - {name: WIRELIFT_REQUIRE_GPU, value: "true"}
          resources:
            requests: {memory: 1Gi}
            limits: {memory: 6Gi, nvidia.com/gpu: 1}
