# A weekly audit inside the cluster. The roles for kubelets and Helm are created but not bound.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - clusterrole.yaml
  - clusterrole-kubelets.yaml
  - clusterrole-helm.yaml
  - account.yaml
  - cronjob.yaml
