# Projects, and jobs' files. It needs a storage class that several nodes can mount, such as NFS.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: storage
spec:
  accessModes: [ReadWriteMany]
  resources:
    requests: {storage: 50Gi}
