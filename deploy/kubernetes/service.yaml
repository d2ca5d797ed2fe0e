apiVersion: v1
kind: Service
metadata:
  name: knockhouse
spec:
  selector: {app.kubernetes.io/name: knockhouse}
  ports:
    - {name: http, port: 80, targetPort: http}
