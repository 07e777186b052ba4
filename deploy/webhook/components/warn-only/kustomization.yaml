# Every denial becomes a warning.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
  - target: {kind: Deployment, name: upgradecheck-webhook}
    patch: |-
      - {op: add, path: /spec/template/spec/containers/0/args/-, value: --mode=warn}
