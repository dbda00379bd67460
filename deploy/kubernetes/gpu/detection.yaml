# TorchServe is a sidecar on loopback, so nothing outside the pod can reach it. As an init container
# that keeps running, it stops only after the detection service has drained.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: detection
  namespace: wirelift
spec:
  template:
    spec:
      tolerations:
        - {key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}
      initContainers:
        - name: torchserve
          restartPolicy: Always
          image: wirelift:torchserve
          command: [torchserve]
          args: [
            --foreground, --no-config-snapshots,
            --ts-config, /models/config.properties, --model-store, /models,
          ]
          resources:
            requests: {cpu: "1", memory: 2Gi}
            limits: {memory: 6Gi, nvidia.com/gpu: 1}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
      containers:
        - name: wirelift
          env:
            - {name: WIRELIFT_TORCHSERVE, value: "127.0.0.1:7070"}
            - {name: WIRELIFT_REQUIRE_GPU, value: "true"}
            # Enough at once to fill a batch.
            - {name: WIRELIFT_CONCURRENCY, value: "8"}
          resources:
            limits: {memory: 9Gi}
