apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: knockhouse
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: knockhouse}
