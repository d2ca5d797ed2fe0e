apiVersion: apps/v1
kind: Deployment
metadata:
  name: knockhouse
spec:
  # The autoscaler sets the number of replicas.
  selector:
    matchLabels: {app.kubernetes.io/name: knockhouse}
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 25%}
  template:
    metadata:
      labels: {app.kubernetes.io/name: knockhouse}
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8000"
    spec:
      # The pause before stopping, the 20 seconds that requests get, and some to spare.
      terminationGracePeriodSeconds: 40
      automountServiceAccountToken: false
      # Otherwise each Service adds KNOCKHOUSE_* variables, and one may look like a mistyped setting.
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: knockhouse}
      containers:
        - name: knockhouse
          image: knockhouse
          args: [serve, --host, 0.0.0.0, --workers, "1"]
          ports:
            - {name: http, containerPort: 8000}
          envFrom:
            - configMapRef: {name: knockhouse-settings}
            # For KNOCKHOUSE_API_KEYS, or a Redis URL with a password. It wins over the above.
            - secretRef: {name: knockhouse-secrets, optional: true}
          resources:
            # A worker uses one core at most, so a CPU limit could only add pauses.
            requests: {cpu: "1", memory: 256Mi}
            limits: {memory: 768Mi}
          # None of these asks /readyz: losing Redis must not restart pods or stop the calculators.
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 1
            timeoutSeconds: 3
            failureThreshold: 60
          readinessProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 5
            timeoutSeconds: 3
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 6
          lifecycle:
            # Traffic keeps coming until every node has heard that this pod is going.
            preStop:
              exec:
                command: [sleep, "10"]
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: scratch, mountPath: /tmp}
      volumes:
        # The workers' metrics and heartbeats.
        - name: scratch
          emptyDir: {medium: Memory, sizeLimit: 64Mi}
