# For API servers before 1.28. Every ConfigMap then reaches the webhook, which filters them itself.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
  - target: {kind: ValidatingWebhookConfiguration, name: upgradecheck}
    patch: |-
      - {op: remove, path: /webhooks/0/matchConditions}
