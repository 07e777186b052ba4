apiVersion: v1
kind: Namespace
metadata:
  name: upgradecheck-audit
  labels:
    pod-security.kubernetes.io/enforce: restricted
    pod-security.kubernetes.io/warn: restricted
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: audit
  namespace: upgradecheck-audit
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: upgradecheck-audit
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: upgradecheck-audit}
subjects:
  - {kind: ServiceAccount, name: audit, namespace: upgradecheck-audit}
