# While the webhook is down, the ConfigMaps that it would have seen are refused.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
  - target: {kind: ValidatingWebhookConfiguration, name: upgradecheck}
    patch: |-
      - {op: replace, path: /webhooks/0/failurePolicy, value: Fail}
