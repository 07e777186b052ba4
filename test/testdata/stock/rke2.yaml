# Sources: rancher/rke2 (pkg/cli/defaults and pkg/podexecutor at 1.23, 1.26 and 1.32), and k3s, whose flags it starts from.
platform: RKE2
version: vVERSION+rke2r1
nodes:
  - name: server-1
    labels: {node-role.kubernetes.io/control-plane: "true", node-role.kubernetes.io/etcd: "true", node.kubernetes.io/instance-type: rke2}
    annotations:
      rke2.io/node-args: >-
        ["server",
        "--kubelet-arg","feature-gates=USER_GATE=true", #@ user
        "--token","********"]
    osImage: Ubuntu 24.04.1 LTS
    kernel: 6.8.0-51-generic
    runtime: containerd://1.7.23-k3s2 #@ ..1.30
    runtime: containerd://2.0.4-k3s2 #@ 1.31..
    command:
      - kubelet --volume-plugin-dir=/var/lib/kubelet/volumeplugins --file-check-frequency=5s --sync-frequency=30s
      - --alsologtostderr=false --logtostderr=false --stderrthreshold=FATAL --log-file-max-size=50 #@ ..1.25
      - --log-file=/var/lib/rancher/rke2/agent/logs/kubelet.log #@ ..1.25
      - --container-runtime=remote #@ ..1.26
      - --cloud-provider=external --cgroup-driver=systemd --fail-swap-on=false --read-only-port=0
      - --container-runtime-endpoint=unix:///run/k3s/containerd/containerd.sock --containerd=/run/k3s/containerd/containerd.sock
      - --feature-gates=KubeletCredentialProviders=true #@ ..1.26
      - --feature-gates=CloudDualStackNodeIPs=true #@ 1.27..1.31
      - --feature-gates=USER_GATE=true #@ user
      - --pod-infra-container-image=registry.invalid/rancher/pause:3.6 #@ ..1.34
    config: {cgroupDriver: systemd, failSwapOn: false}
objects:
  - kind: Pod
    metadata: {name: kube-apiserver-server-1, labels: {component: kube-apiserver, tier: control-plane}}
    pod:
      containers:
        - name: kube-apiserver
          image: registry.invalid/rancher/hardened-kubernetes:vVERSION-rke2r1-build20250312
          command: [kube-apiserver]
          args:
            - --allow-privileged=true
            - --authorization-mode=Node,RBAC
            - --enable-admission-plugins=NodeRestriction,PodSecurityPolicy #@ ..1.24
            - --enable-admission-plugins=NodeRestriction #@ 1.25..
            - --etcd-servers=https://127.0.0.1:2379
            - --feature-gates=JobTrackingWithFinalizers=true #@ ..1.28
            - --insecure-port=0 #@ ..1.23
            - --service-account-issuer=https://kubernetes.default.svc.cluster.local
            - --service-account-signing-key-file=/var/lib/rancher/rke2/server/tls/service.key
  - kind: Pod
    metadata: {name: kube-controller-manager-server-1, labels: {component: kube-controller-manager, tier: control-plane}}
    pod:
      containers:
        - name: kube-controller-manager
          image: registry.invalid/rancher/hardened-kubernetes:vVERSION-rke2r1-build20250312
          command: [kube-controller-manager]
          args:
            - --permit-port-sharing=true
            - --flex-volume-plugin-dir=/var/lib/kubelet/volumeplugins
            - --terminated-pod-gc-threshold=1000
            - --feature-gates=JobTrackingWithFinalizers=true #@ ..1.28
  - kind: Pod
    metadata: {name: kube-proxy-server-1, labels: {component: kube-proxy, tier: control-plane}}
    pod:
      containers:
        - name: kube-proxy
          image: registry.invalid/rancher/hardened-kubernetes:vVERSION-rke2r1-build20250312
          command: [kube-proxy]
          args: [--conntrack-max-per-core=0, --healthz-bind-address=127.0.0.1, --proxy-mode=iptables]
