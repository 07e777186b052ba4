# The rights below serve the certificate only. Judging a ConfigMap takes none.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: upgradecheck-webhook
  namespace: upgradecheck-webhook
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: upgradecheck-webhook
  namespace: upgradecheck-webhook
rules:
  # The certificate rotator watches its whole namespace, which holds no other Secret.
  - apiGroups: [""]
    resources: [secrets]
    verbs: [list, watch]
  - apiGroups: [""]
    resources: [secrets]
    resourceNames: [upgradecheck-webhook-tls]
    verbs: [get, update]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: upgradecheck-webhook
  namespace: upgradecheck-webhook
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: upgradecheck-webhook
subjects:
  - kind: ServiceAccount
    name: upgradecheck-webhook
    namespace: upgradecheck-webhook
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: upgradecheck-webhook
rules:
  - apiGroups: [admissionregistration.k8s.io]
    resources: [validatingwebhookconfigurations]
    resourceNames: [upgradecheck]
    verbs: [get, update]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: upgradecheck-webhook
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: upgradecheck-webhook
subjects:
  - kind: ServiceAccount
    name: upgradecheck-webhook
    namespace: upgradecheck-webhook
