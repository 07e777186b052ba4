# Sources: Azure/AgentBaker (kubelet.service and its drop-ins, pkg/agent/baker.go, the node configs under e2e/) from
# 2022 to 2026. The CSI gates come from the service itself; they are in /etc/default/kubelet files that users have published.
platform: AKS
version: vVERSION
nodes:
  - name: aks-system-58746885-vmss000000
    labels:
      agentpool: system
      kubernetes.azure.com/agentpool: system
      kubernetes.azure.com/cluster: MC_prod_prod_westeurope
      kubernetes.azure.com/mode: system
      kubernetes.azure.com/role: agent
    osImage: Ubuntu 18.04.6 LTS #@ ..1.24
    osImage: Ubuntu 22.04.5 LTS #@ 1.25..
    kernel: 5.15.0-1082-azure
    runtime: containerd://1.7.27-1 #@ ..1.34
    runtime: containerd://2.1.4 #@ 1.35..
    cgroups: 1 #@ ..1.24
    command:
      - /usr/local/bin/kubelet --enable-server --node-labels=agentpool=system --v=2 --volume-plugin-dir=/etc/kubernetes/volumeplugins
      - --kubeconfig /var/lib/kubelet/kubeconfig --bootstrap-kubeconfig /var/lib/kubelet/bootstrap-kubeconfig
      - --container-runtime=remote #@ ..1.26
      - --runtime-request-timeout=15m --container-runtime-endpoint=unix:///run/containerd/containerd.sock
      - --cgroup-driver=systemd #@ 1.25..
      - --address=0.0.0.0 --anonymous-auth=false --authentication-token-webhook=true --authorization-mode=Webhook
      - --azure-container-registry-config=/etc/kubernetes/azure.json #@ ..1.29
      - --cloud-provider=azure --cloud-config=/etc/kubernetes/azure.json #@ ..1.22
      - --cloud-provider=external #@ 1.23..
      - --cgroups-per-qos=true --cluster-dns=10.0.0.10 --container-log-max-size=50M --enforce-node-allocatable=pods --event-qps=0
      - --feature-gates=CSIMigration=true,CSIMigrationAzureDisk=true,CSIMigrationAzureFile=true,DelegateFSGroupToCSIDriver=true,DisableAcceleratorUsageMetrics=false,DynamicKubeletConfig=false #@ ..1.23
      - --feature-gates=CSIMigration=true,CSIMigrationAzureDisk=true,CSIMigrationAzureFile=true,DelegateFSGroupToCSIDriver=true,DisableAcceleratorUsageMetrics=false #@ 1.24..1.24
      - --feature-gates=CSIMigration=true,CSIMigrationAzureDisk=true,CSIMigrationAzureFile=true,DelegateFSGroupToCSIDriver=true #@ 1.25..1.26
      - --feature-gates=CSIMigrationAzureFile=true #@ 1.27..1.29
      - --feature-gates=RotateKubeletServerCertificate=true #@ 1.30..
      - --keep-terminated-pod-volumes=false #@ ..1.30
      - --pod-infra-container-image=registry.invalid/oss/kubernetes/pause:3.6 #@ ..1.34
      - --streaming-connection-idle-timeout=4h #@ ..1.33
      - --max-pods=110 --pod-manifest-path=/etc/kubernetes/manifests --protect-kernel-defaults=true --read-only-port=0 --rotate-certificates=true
    config:
      cgroupDriver: systemd #@ 1.25..
      featureGates: #@ user
        USER_GATE: true
  - name: akswin000000
    labels: {kubernetes.azure.com/agentpool: win, kubernetes.azure.com/mode: user}
    os: windows
    osImage: Windows Server 2022 Datacenter
    kernel: 10.0.20348.3328
    runtime: containerd://1.7.20+azure #@ ..1.34
    runtime: containerd://2.0.4+azure #@ 1.35..
    command:
      - c:\k\kubelet.exe --cgroups-per-qos=false --enforce-node-allocatable= --hairpin-mode=promiscuous-bridge
      - --azure-container-registry-config=c:\k\azure.json #@ ..1.29
      - --cloud-config=c:\k\azure.json #@ ..1.33
      - --cloud-provider=external --kubeconfig=c:\k\config --max-pods=30 --resolv-conf=
      - --feature-gates=DynamicKubeletConfig=false #@ ..1.23
      - --container-runtime=remote #@ ..1.26
      - --container-runtime-endpoint=npipe://./pipe/containerd-containerd --windows-priorityclass=ABOVE_NORMAL_PRIORITY_CLASS
    config: {cgroupsPerQOS: false, enforceNodeAllocatable: []}
objects:
  - kind: DaemonSet
    metadata: {name: kube-proxy, labels: {addonmanager.kubernetes.io/mode: Reconcile, component: kube-proxy}}
    pod:
      initContainers:
        - name: kube-proxy-bootstrap
          image: registry.invalid/oss/kubernetes/kube-proxy:vVERSION
          command: [/bin/sh, -c, "sysctl -w net.netfilter.nf_conntrack_max=$(( $(nproc) * 32768 ))"]
          securityContext: {privileged: true}
          volumeMounts: [{name: sysctls, mountPath: /etc/sysctl.d}]
      containers:
        - name: kube-proxy
          image: registry.invalid/oss/kubernetes/kube-proxy:vVERSION
          command: [kube-proxy, --conntrack-max-per-core=0, "--metrics-bind-address=0.0.0.0:10249", --cluster-cidr=10.244.0.0/16, --v=3]
      volumes: [{name: sysctls, hostPath: {path: /etc/sysctl.d}}]
  - kind: DaemonSet
    metadata: {name: csi-azuredisk-node, labels: {addonmanager.kubernetes.io/mode: Reconcile}}
    pod:
      containers:
        - name: azuredisk
          image: registry.invalid/oss/kubernetes-csi/azuredisk-csi:v1.31.5
          args: [--v=2, "--nodeid=$(KUBE_NODE_NAME)"]
          securityContext: {privileged: true}
          volumeMounts: [{name: kubelet, mountPath: /var/lib/kubelet/, mountPropagation: Bidirectional}, {name: cloud, mountPath: /etc/kubernetes/}]
      volumes: [{name: kubelet, hostPath: {path: /var/lib/kubelet/}}, {name: cloud, hostPath: {path: /etc/kubernetes/}}]
  - kind: DaemonSet
    metadata: {name: ama-logs, labels: {addonmanager.kubernetes.io/mode: Reconcile}}
    pod:
      containers:
        - name: ama-logs
          image: registry.invalid/azuremonitor/ciprod:3.1.26
          securityContext: {privileged: true}
          volumeMounts: [{name: root, mountPath: /hostfs, readOnly: true}, {name: cloud, mountPath: /etc/kubernetes/host}]
      volumes: [{name: root, hostPath: {path: /}}, {name: cloud, hostPath: {path: /etc/kubernetes}}]
