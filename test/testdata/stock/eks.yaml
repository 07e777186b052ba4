# Source: awslabs/amazon-eks-ami. Amazon Linux 2: kubelet.service, bootstrap.sh, kubelet-config.json and
# install-worker.sh, from 2022 to 2025. Amazon Linux 2023: nodeadm/internal/kubelet/config.go.
platform: EKS
version: vVERSION-eks-5e0fdde
nodes:
  - name: ip-10-0-1-5.ec2.internal #@ ..1.32
    labels: {eks.amazonaws.com/nodegroup: general, eks.amazonaws.com/capacityType: ON_DEMAND}
    osImage: Amazon Linux 2
    kernel: 5.10.234-225.910.amzn2.x86_64
    runtime: docker://20.10.17 #@ ..1.23
    runtime: containerd://1.7.27 #@ 1.24..
    cgroups: 1
    command:
      - /usr/bin/kubelet
      - --config /etc/kubernetes/kubelet/kubelet-config.json --kubeconfig /var/lib/kubelet/kubeconfig
      - --container-runtime docker --network-plugin cni #@ ..1.23
      - --container-runtime-endpoint unix:///run/containerd/containerd.sock #@ 1.24..
      - --container-runtime=remote #@ 1.24..1.26
      - --image-credential-provider-config /etc/eks/image-credential-provider/config.json
      - --image-credential-provider-bin-dir /etc/eks/image-credential-provider
      - --node-ip=10.0.1.5 --pod-infra-container-image=registry.invalid/eks/pause:3.5 --v=2
      - --cloud-provider=aws #@ ..1.26
      - --cloud-provider=external --hostname-override=ip-10-0-1-5.ec2.internal #@ 1.27..
      - --node-labels=eks.amazonaws.com/nodegroup=general --max-pods=29
      - --feature-gates=USER_GATE=true #@ user
    config:
      cgroupDriver: systemd #@ 1.24..
      cgroupRoot: /
      hairpinMode: hairpin-veth
      protectKernelDefaults: true
      serverTLSBootstrap: true
      featureGates:
        RotateKubeletServerCertificate: true
        KubeletCredentialProviders: true #@ ..1.27
  # Self-managed, as Karpenter's nodes are: only its version says EKS.
  - name: ip-10-0-2-9.ec2.internal #@ 1.25..
    labels: {karpenter.sh/nodepool: default}
    osImage: Amazon Linux 2023.6.20250303
    kernel: 6.1.129-138.220.amzn2023.x86_64
    runtime: containerd://1.7.27 #@ ..1.32
    runtime: containerd://2.1.4 #@ 1.33..
    command:
      - /usr/bin/kubelet
      - --config=/etc/kubernetes/kubelet/config.json --kubeconfig=/var/lib/kubelet/kubeconfig
      - --config-dir=/etc/kubernetes/kubelet/config.json.d #@ 1.30..
      - --cloud-provider=external --hostname-override=ip-10-0-2-9.ec2.internal --node-ip=10.0.2.9
      - --container-runtime=remote --container-runtime-endpoint=unix:///run/containerd/containerd.sock #@ ..1.26
      - --pod-infra-container-image=localhost/kubernetes/pause #@ ..1.28
      - --runtime-cgroups=/runtime.slice/containerd.service
    config:
      cgroupDriver: systemd
      cgroupRoot: /
      containerRuntimeEndpoint: unix:///run/containerd/containerd.sock #@ 1.27..
      kubeReservedCgroup: /runtime
      systemReservedCgroup: /system
      serverTLSBootstrap: true
      featureGates:
        RotateKubeletServerCertificate: true
        KubeletCredentialProviders: true #@ ..1.27
        DynamicResourceAllocation: true #@ 1.33..
        MutableCSINodeAllocatableCount: true #@ 1.34..
        USER_GATE: true #@ user
objects:
  - kind: ConfigMap
    metadata: {name: kube-proxy-config, labels: {eks.amazonaws.com/component: kube-proxy}}
    data:
      config: |
        apiVersion: kubeproxy.config.k8s.io/v1alpha1
        kind: KubeProxyConfiguration
        clientConnection: {kubeconfig: /var/lib/kube-proxy/kubeconfig, qps: 5}
        conntrack: {maxPerCore: 32768, min: 131072}
        metricsBindAddress: 0.0.0.0:10249
        mode: iptables
        oomScoreAdj: -998
        portRange: ""
        udpIdleTimeout: 250ms #@ ..1.25
  - kind: ConfigMap
    metadata: {name: aws-auth}
    data:
      mapRoles: |
        - rolearn: arn:aws:iam::111122223333:role/nodes
          username: system:node:{{EC2PrivateDNSName}}
          groups: [system:bootstrappers, system:nodes]
  - kind: DaemonSet
    metadata: {name: kube-proxy, labels: {eks.amazonaws.com/component: kube-proxy}}
    pod:
      containers:
        - name: kube-proxy
          image: registry.invalid/eks/kube-proxy:vVERSION-minimal-eksbuild.2
          command: [kube-proxy, --v=2, --config=/var/lib/kube-proxy-config/config, "--hostname-override=$(NODE_NAME)"]
          securityContext: {privileged: true}
          volumeMounts: [{name: log, mountPath: /var/log}, {name: config, mountPath: /var/lib/kube-proxy-config/}]
      volumes: [{name: log, hostPath: {path: /var/log}}, {name: config, configMap: {name: kube-proxy-config}}]
  - kind: DaemonSet
    metadata: {name: aws-node}
    pod:
      hostNetwork: true
      containers:
        - name: aws-node
          image: registry.invalid/amazon-k8s-cni:v1.19.2
          volumeMounts: [{name: bin, mountPath: /host/opt/cni/bin}, {name: net, mountPath: /host/etc/cni/net.d}]
      volumes: [{name: bin, hostPath: {path: /opt/cni/bin}}, {name: net, hostPath: {path: /etc/cni/net.d}}]
  - kind: DaemonSet
    metadata: {name: ebs-csi-node}
    pod:
      containers:
        - name: ebs-plugin
          image: registry.invalid/aws-ebs-csi-driver:v1.40.0
          args: [node, "--endpoint=unix:/csi/csi.sock", --logging-format=text, --v=2]
          securityContext: {privileged: true}
          volumeMounts: [{name: kubelet, mountPath: /var/lib/kubelet, mountPropagation: Bidirectional}]
        - name: node-driver-registrar
          image: registry.invalid/csi-node-driver-registrar:v2.13.0
          args: [--kubelet-registration-path=/var/lib/kubelet/plugins/ebs.csi.aws.com/csi.sock]
      volumes: [{name: kubelet, hostPath: {path: /var/lib/kubelet}}]
  - kind: Deployment
    metadata: {name: ebs-csi-controller}
    pod:
      containers:
        - {name: csi-provisioner, image: "registry.invalid/csi-provisioner:v5.2.0", args: ["--feature-gates=Topology=true"]}
