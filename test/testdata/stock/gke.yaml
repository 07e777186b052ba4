# GKE's node scripts are not public. Sources: cluster/gce/manifests/kube-proxy.manifest in kubernetes/kubernetes;
# a 1.34 kube-proxy pod in imroc/kubernetes-guide; kubelet command lines and config files that users have published.
platform: GKE
version: vVERSION-gke.1662000
nodes:
  - name: gke-prod-default-pool-e5de334e-i8hi
    labels: {cloud.google.com/gke-nodepool: default-pool, cloud.google.com/gke-os-distribution: cos}
    osImage: Container-Optimized OS from Google
    kernel: 6.6.72+
    runtime: containerd://1.7.24 #@ ..1.32
    runtime: containerd://2.0.6 #@ 1.33..
    cgroups: 1 #@ ..1.25
    command:
      - /home/kubernetes/bin/kubelet --v=2
      - --cloud-provider=gce #@ ..1.25
      - --cloud-provider=external #@ 1.26..
      - --experimental-check-node-capabilities-before-mount=true --cni-bin-dir=/home/kubernetes/bin #@ ..1.23
      - --image-pull-progress-deadline=5m --non-masquerade-cidr=0.0.0.0/0 --network-plugin=kubenet #@ ..1.23
      - --experimental-kernel-memcg-notification=true #@ ..1.23
      - --experimental-mounter-path=/home/kubernetes/containerized_mounter/mounter
      - --cert-dir=/var/lib/kubelet/pki/ --kubeconfig=/var/lib/kubelet/kubeconfig --max-pods=110
      - --volume-plugin-dir=/home/kubernetes/flexvolume --node-status-max-images=25 --registry-qps=10 --registry-burst=20
      - --container-runtime=remote #@ ..1.26
      - --container-runtime-endpoint=unix:///run/containerd/containerd.sock --runtime-cgroups=/system.slice/containerd.service
      - --config /home/kubernetes/kubelet-config.yaml
      # Only GKE's build has the first, and it takes a value for the second.
      - --pod-sysctls=net.core.somaxconn=1024,net.ipv4.ip_forward=1
      - --version=vVERSION-gke.1662000 #@ 1.34..
    config:
      cgroupDriver: systemd #@ 1.26..
      cgroupRoot: /
      kernelMemcgNotification: true
      serverTLSBootstrap: true
      featureGates:
        CSIMigrationGCE: true #@ ..1.27
        DisableKubeletCloudCredentialProviders: false #@ 1.23..1.30
        DynamicKubeletConfig: false #@ ..1.25
        ExecProbeTimeout: false #@ ..1.34
        InTreePluginAWSUnregister: true #@ ..1.30
        InTreePluginAzureDiskUnregister: true #@ ..1.30
        InTreePluginOpenStackUnregister: true #@ ..1.30
        InTreePluginvSphereUnregister: true #@ ..1.30
        RotateKubeletServerCertificate: true
        USER_GATE: true #@ user
objects:
  - kind: Pod
    metadata: {name: kube-proxy-gke-prod-default-pool-e5de334e-i8hi, labels: {component: kube-proxy, tier: node}}
    pod:
      containers:
        - name: kube-proxy
          image: registry.invalid/gke-release/kube-proxy-amd64:vVERSION-gke.1662000
          securityContext: {privileged: true}
          volumeMounts: [{name: log, mountPath: /var/log}, {name: kubeconfig, mountPath: /var/lib/kube-proxy/kubeconfig}]
          command:
            - /bin/sh
            - -c
            - >-
              exec kube-proxy --kubeconfig=/var/lib/kube-proxy/kubeconfig --cluster-cidr=10.44.0.0/14 --oom-score-adj=-998 --v=2
              --feature-gates=DynamicKubeletConfig=false,InTreePluginAWSUnregister=true,PodDeletionCost=true #@ ..1.25
              --feature-gates=RotateKubeletServerCertificate=true,ExecProbeTimeout=false #@ 1.26..1.34
              --iptables-sync-period=1m --ipvs-sync-period=1m --detect-local-mode=NodeCIDR 1>>/var/log/kube-proxy.log 2>&1
      volumes: [{name: log, hostPath: {path: /var/log}}, {name: kubeconfig, hostPath: {path: /var/lib/kube-proxy/kubeconfig}}]
  # It runs on no node, but every cluster has it.
  - kind: DaemonSet
    metadata: {name: kube-proxy, labels: {addonmanager.kubernetes.io/mode: Reconcile, k8s-app: kube-proxy}}
    pod:
      nodeSelector: {node.kubernetes.io/kube-proxy-ds-ready: "true"}
      containers:
        - name: kube-proxy
          image: registry.invalid/gke-release/kube-proxy-amd64:vVERSION-gke.1662000
          command:
            - /bin/sh
            - -c
            - >-
              kube-proxy --cluster-cidr=10.44.0.0/14 --oom-score-adj=-998 --v=2
              --feature-gates=DynamicKubeletConfig=false,InTreePluginAWSUnregister=true,PodDeletionCost=true #@ ..1.25
              --feature-gates=RotateKubeletServerCertificate=true,ExecProbeTimeout=false #@ 1.26..1.34
              1>>/var/log/kube-proxy.log 2>&1
  - kind: DaemonSet
    metadata: {name: pdcsi-node, labels: {addonmanager.kubernetes.io/mode: Reconcile}}
    pod:
      containers:
        - name: gce-pd-driver
          image: registry.invalid/gke-release/gcp-compute-persistent-disk-csi-driver:v1.15.4
          args: [--v=5, "--endpoint=unix:/csi/csi.sock", --run-controller-service=false]
          securityContext: {privileged: true}
          volumeMounts: [{name: kubelet, mountPath: /var/lib/kubelet, mountPropagation: Bidirectional}, {name: udev, mountPath: /etc/udev}]
      volumes: [{name: kubelet, hostPath: {path: /var/lib/kubelet}}, {name: udev, hostPath: {path: /etc/udev}}]
  - kind: DaemonSet
    metadata: {name: nvidia-gpu-device-plugin-small-cos, labels: {addonmanager.kubernetes.io/mode: Reconcile}}
    pod:
      hostPID: true
      containers:
        - name: installer
          image: cos-nvidia-installer:fixed
          command: [bash, -c, "/cos-gpu-installer install && chmod 755 /root/home/kubernetes/bin/nvidia"]
          securityContext: {privileged: true}
          volumeMounts: [{name: root, mountPath: /root}]
      volumes: [{name: root, hostPath: {path: /}}]
  - kind: ConfigMap
    metadata: {name: fluentbit-gke-config, labels: {addonmanager.kubernetes.io/mode: Reconcile}}
    data:
      fluent-bit.conf: |
        [INPUT]
            Name            systemd
            Tag             kubelet
            Systemd_Filter  _SYSTEMD_UNIT=kubelet.service
