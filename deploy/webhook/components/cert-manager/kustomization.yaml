# cert-manager issues the certificate and injects the CA, so the webhook needs no rights at all.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - certificate.yaml
patches:
  - target: {kind: ValidatingWebhookConfiguration, name: upgradecheck}
    patch: |-
      - {op: add, path: /metadata/annotations/cert-manager.io~1inject-ca-from, value: upgradecheck-webhook/upgradecheck-webhook}
  - target: {kind: Deployment, name: upgradecheck-webhook}
    patch: |-
      - {op: test, path: /spec/template/spec/containers/0/args/2, value: --cert-secret=upgradecheck-webhook/upgradecheck-webhook-tls}
      - {op: remove, path: /spec/template/spec/containers/0/args/2}
      - {op: replace, path: /spec/template/spec/volumes/0, value: {name: certs, secret: {secretName: upgradecheck-webhook-serving}}}
  - patch: |-
      $patch: delete
      apiVersion: v1
      kind: Secret
      metadata: {name: upgradecheck-webhook-tls, namespace: upgradecheck-webhook}
  - patch: |-
      $patch: delete
      apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata: {name: upgradecheck-webhook, namespace: upgradecheck-webhook}
  - patch: |-
      $patch: delete
      apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata: {name: upgradecheck-webhook, namespace: upgradecheck-webhook}
  - patch: |-
      $patch: delete
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: {name: upgradecheck-webhook}
  - patch: |-
      $patch: delete
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      metadata: {name: upgradecheck-webhook}
