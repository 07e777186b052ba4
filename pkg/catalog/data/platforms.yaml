# Distributions that rewrite their nodes' files in an upgrade, in the order in which they are tried.
apiVersion: upgradecheck.io/v1
kind: Catalog
platforms:
  - name: EKS
    version: '-eks-'
    labels: [eks.amazonaws.com/nodegroup, eks.amazonaws.com/compute-type]
    shipsRuntime: true
    userConfig: the node group's launch template or user data, eksctl's config, or Karpenter's EC2NodeClass
  - name: GKE
    version: '-gke\.'
    labels: [cloud.google.com/gke-nodepool]
    shipsRuntime: true
    shipsProxy: true
    userConfig: the node pool's system config, or a DaemonSet that edits the node
  - name: AKS
    labels: [kubernetes.azure.com/mode, kubernetes.azure.com/node-image-version, kubernetes.azure.com/agentpool]
    shipsRuntime: true
    shipsProxy: true
    userConfig: the node pool's custom kubelet config, or a DaemonSet that edits the node
  - name: OpenShift
    labels: [node.openshift.io/os_id]
    annotations: [machineconfiguration.openshift.io/currentConfig]
    osImage: '^Red Hat Enterprise Linux CoreOS'
    shipsRuntime: true
    shipsProxy: true
    ownGates: true
    userConfig: KubeletConfig, FeatureGate and MachineConfig objects, or a DaemonSet that edits the node
  - name: k3s
    version: '\+k3s'
    annotations: [k3s.io/node-args]
    shipsRuntime: true
    userConfig: /etc/rancher/k3s/config.yaml, its config.yaml.d, or the service's arguments
  - name: RKE2
    version: '\+rke2'
    annotations: [rke2.io/node-args]
    shipsRuntime: true
    userConfig: /etc/rancher/rke2/config.yaml, its config.yaml.d, or the service's arguments
  - name: Talos
    osImage: '^Talos'
    shipsProxy: true
    userConfig: the machine config's extraArgs and extraConfig
