# The replicas fill this Secret with a CA and a serving certificate, and renew them.
apiVersion: v1
kind: Secret
metadata:
  name: upgradecheck-webhook-tls
  namespace: upgradecheck-webhook
