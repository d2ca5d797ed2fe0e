apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: knockhouse
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: knockhouse}
  minReplicas: 2
  maxReplicas: 20
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 60}
  behavior:
    # A stopped pod's streams all reconnect at once, so pods go one at a time.
    scaleDown:
      policies:
        - {type: Pods, value: 1, periodSeconds: 60}
