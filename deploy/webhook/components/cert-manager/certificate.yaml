# A long-lived CA signs the serving certificate, so that a renewal leaves the CA bundle valid.
apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  name: self-signed
  namespace: upgradecheck-webhook
spec:
  selfSigned: {}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: upgradecheck-webhook-ca
  namespace: upgradecheck-webhook
spec:
  isCA: true
  commonName: upgradecheck-webhook-ca
  duration: 87600h
  secretName: upgradecheck-webhook-ca
  issuerRef: {name: self-signed}
---
apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  name: upgradecheck-webhook-ca
  namespace: upgradecheck-webhook
spec:
  ca: {secretName: upgradecheck-webhook-ca}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: upgradecheck-webhook
  namespace: upgradecheck-webhook
spec:
  dnsNames: [upgradecheck-webhook.upgradecheck-webhook.svc]
  secretName: upgradecheck-webhook-serving
  issuerRef: {name: upgradecheck-webhook-ca}
