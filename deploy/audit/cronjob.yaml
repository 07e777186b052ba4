# The Job fails unless the cluster is ready for its next minor, and the report is its log.
apiVersion: batch/v1
kind: CronJob
metadata:
  name: audit
  namespace: upgradecheck-audit
spec:
  schedule: "17 6 * * 1"
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      backoffLimit: 0
      activeDeadlineSeconds: 900
      template:
        spec:
          serviceAccountName: audit
          restartPolicy: Never
          nodeSelector: {kubernetes.io/os: linux}
          securityContext:
            runAsNonRoot: true
            seccompProfile: {type: RuntimeDefault}
          containers:
            - name: audit
              image: localhost/upgradecheck:dev
              command: [/kubectl-upgradecheck]
              # Remove this once upgradecheck-audit-kubelets is bound to the service account.
              args: [--skip-kubelets]
              resources:
                requests: {cpu: 100m, memory: 128Mi}
                limits: {memory: 512Mi}
              securityContext:
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
                capabilities: {drop: [ALL]}
