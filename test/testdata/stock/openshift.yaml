# Sources: the release branches 4.9 to 4.23 of openshift/machine-config-operator (the kubelet's templates, the
# daemon's manifest, and the default feature set that it vendors from openshift/api), of
# cluster-kube-apiserver-operator and of cluster-kube-controller-manager-operator (bindata).
platform: OpenShift
version: vVERSION+5c84e52
nodes:
  - name: ip-10-0-131-7.ec2.internal
    labels: {node-role.kubernetes.io/master: "", node-role.kubernetes.io/worker: "", node.openshift.io/os_id: rhcos}
    annotations:
      machineconfiguration.openshift.io/currentConfig: rendered-master-7c1d
      machineconfiguration.openshift.io/desiredConfig: rendered-master-7c1d
    osImage: Red Hat Enterprise Linux CoreOS 416.94.202501220853-0
    kernel: 4.18.0-372.52.1.el8_6.x86_64 #@ ..1.25
    kernel: 5.14.0-427.50.2.el9_4.x86_64 #@ 1.26..
    runtime: cri-o://VERSION-3.rhaos.el9
    cgroups: 1 #@ ..1.26
    command:
      - kubelet #@ ..1.24
      - /usr/bin/kubelet #@ 1.25..
      - --config=/etc/kubernetes/kubelet.conf --bootstrap-kubeconfig=/etc/kubernetes/kubeconfig --kubeconfig=/var/lib/kubelet/kubeconfig
      - --config-dir=/etc/openshift/kubelet.conf.d #@ 1.34..
      - --container-runtime=remote #@ ..1.25
      - --container-runtime-endpoint=/var/run/crio/crio.sock --runtime-cgroups=/system.slice/crio.service
      - --node-labels=node.openshift.io/os_id=rhcos --node-ip= --minimum-container-ttl-duration=6m0s
      - --volume-plugin-dir=/etc/kubernetes/kubelet-plugins/volume/exec --hostname-override= --provider-id=
      - --cloud-provider=aws #@ ..1.26
      - --cloud-provider=external #@ 1.27..
      - --pod-infra-container-image=registry.invalid/ocp/pod #@ ..1.34
      - --system-reserved=cpu=500m,memory=1Gi,ephemeral-storage=1Gi --v=2
    config:
      cgroupDriver: systemd
      cgroupRoot: /
      containerLogMaxSize: 50Mi
      enableSystemLogQuery: true #@ 1.29..
      failSwapOn: false #@ 1.34..
      memorySwap: {swapBehavior: NoSwap} #@ 1.34..
      rotateCertificates: true
      serverTLSBootstrap: true
      systemCgroups: /system.slice
      featureGates:
        # Its builds skip a gate that they do not know: these two of its own, and some that upstream has removed.
        AdminNetworkPolicy: true #@ 1.29..
        AlibabaPlatform: true #@ 1.29..
        APIPriorityAndFairness: true #@ ..1.26
        AdmissionWebhookMatchConditions: false #@ 1.27..1.27
        CBORServingAndStorage: false #@ 1.34..
        CSIMigrationAWS: false #@ 1.23..1.24
        CSIMigrationAzureDisk: false #@ 1.23..1.23
        CSIMigrationAzureFile: false #@ 1.23..1.25
        CSIMigrationGCE: false #@ 1.23..1.24
        CSIMigrationOpenStack: false #@ 1.23..1.23
        CSIMigrationvSphere: false #@ 1.23..1.25
        ClientsAllowCBOR: false #@ 1.34..
        ClientsPreferCBOR: false #@ 1.34..
        CloudDualStackNodeIPs: true #@ 1.27..1.32
        DRAPartitionableDevices: false #@ 1.35..1.35
        DisableKubeletCloudCredentialProviders: false #@ 1.28..1.28
        DisableKubeletCloudCredentialProviders: true #@ 1.29..1.32
        DownwardAPIHugePages: true #@ ..1.26
        DynamicResourceAllocation: false #@ 1.27..1.34
        EventedPLEG: false #@ 1.27..
        ImageVolume: false #@ 1.33..1.33
        ImageVolume: true #@ 1.34..1.34
        KMSv1: true #@ 1.29..
        LegacyNodeRoleBehavior: false #@ ..1.23
        MaxUnavailableStatefulSet: false #@ 1.27..
        MutableCSINodeAllocatableCount: false #@ 1.34..1.34
        MutableCSINodeAllocatableCount: true #@ 1.35..
        MutatingAdmissionPolicy: false #@ 1.33..1.35
        MutatingAdmissionPolicy: true #@ 1.36..
        NodeDisruptionExclusion: true #@ ..1.23
        NodeSwap: false #@ 1.27..1.33
        PDBUnhealthyPodEvictionPolicy: false #@ 1.27..1.27
        PodSecurity: true #@ 1.23..1.24
        ProcMountType: false #@ 1.31..1.32
        ProcMountType: true #@ 1.33..1.34
        RetroactiveDefaultStorageClass: false #@ 1.26..1.27
        RotateKubeletServerCertificate: true #@ ..1.26
        SELinuxChangePolicy: false #@ 1.32..1.32
        SELinuxMount: false #@ 1.32..
        ServiceAccountTokenNodeBinding: false #@ 1.29..1.32
        ServiceAccountTokenNodeBinding: true #@ 1.33..
        ServiceAccountTokenNodeBindingValidation: false #@ 1.29..1.29
        ServiceAccountTokenPodNodeInfo: false #@ 1.29..1.29
        ServiceNodeExclusion: true #@ ..1.23
        SupportPodPidsLimit: true #@ ..1.23
        TranslateStreamCloseWebsocketRequests: false #@ 1.29..1.34
        UserNamespacesPodSecurityStandards: false #@ 1.31..1.32
        UserNamespacesPodSecurityStandards: true #@ 1.33..1.35
        UserNamespacesSupport: false #@ 1.31..1.32
        UserNamespacesSupport: true #@ 1.33..1.35
        ValidatingAdmissionPolicy: false #@ 1.28..1.29
        ValidatingAdmissionPolicy: true #@ 1.30..1.32
        VolumeAttributesClass: false #@ 1.31..1.33
        VolumeAttributesClass: true #@ 1.34..1.34
        USER_GATE: true #@ user
objects:
  - apiVersion: machineconfiguration.openshift.io/v1
    kind: MachineConfig
    metadata:
      name: 01-master-kubelet
      annotations: &generated {machineconfiguration.openshift.io/generated-by-controller-version: 5c84e52}
    spec: &kubelet
      config:
        ignition: {version: 3.2.0}
        storage:
          files: [{path: /etc/kubernetes/kubelet.conf, contents: {source: CONFIG_URL}}]
  - apiVersion: machineconfiguration.openshift.io/v1
    kind: MachineConfig
    metadata: {name: 98-master-generated-kubelet, annotations: *generated}
    spec: *kubelet
  - apiVersion: machineconfiguration.openshift.io/v1
    kind: MachineConfig
    metadata: {name: rendered-master-7c1d, annotations: *generated}
    spec: *kubelet
  # Left over from the release that the cluster was installed with.
  - apiVersion: machineconfiguration.openshift.io/v1
    kind: MachineConfig
    metadata: {name: rendered-master-03af, annotations: *generated}
    spec:
      config:
        ignition: {version: 3.2.0}
        systemd:
          units:
            - name: kubelet.service
              contents: |
                [Service]
                ExecStart=/usr/bin/hyperkube kubelet --container-runtime=remote --feature-gates=SCTPSupport=true
  - apiVersion: config.openshift.io/v1
    kind: FeatureGate
    metadata: {name: cluster}
    spec: {}
  - kind: Pod
    metadata: {name: kube-apiserver-ip-10-0-131-7.ec2.internal, namespace: openshift-kube-apiserver, labels: {app: openshift-kube-apiserver, apiserver: "true"}}
    pod:
      containers:
        - name: kube-apiserver
          image: registry.invalid/ocp/hyperkube
          command: [/bin/bash, -ec]
          args:
            - >-
              exec watch-termination --graceful-termination-duration=135s -- hyperkube kube-apiserver
              --openshift-config=/etc/kubernetes/static-pod-resources/configmaps/config/config.yaml
              --advertise-address=${HOST_IP} -v=2 --permit-address-sharing
          securityContext: {privileged: true}
          volumeMounts: [{name: resources, mountPath: /etc/kubernetes/static-pod-resources}]
        - name: kube-apiserver-cert-syncer
          image: registry.invalid/ocp/cluster-kube-apiserver-operator
          command: [cluster-kube-apiserver-operator, cert-syncer]
          args: [--destination-dir=/etc/kubernetes/static-pod-certs]
      volumes: [{name: resources, hostPath: {path: /etc/kubernetes/static-pod-resources/kube-apiserver-pod-8}}]
  - kind: Pod
    metadata: {name: kube-controller-manager-ip-10-0-131-7.ec2.internal, namespace: openshift-kube-controller-manager, labels: {app: kube-controller-manager}}
    pod:
      containers:
        - name: kube-controller-manager
          image: registry.invalid/ocp/hyperkube
          command: [/bin/bash, -euxo, pipefail, -c]
          args:
            - >-
              exec hyperkube kube-controller-manager --openshift-config=/etc/kubernetes/static-pod-resources/configmaps/config/config.yaml
              --allocate-node-cidrs=false --controllers=* --controllers=-ttl --enable-dynamic-provisioning=true
              --cloud-provider=aws #@ ..1.26
              --cloud-provider=external #@ 1.27..
              --experimental-cluster-signing-duration=720h --port=0 #@ ..1.22
              --cluster-signing-duration=720h #@ 1.23..
              --feature-gates=APIPriorityAndFairness=true --feature-gates=DownwardAPIHugePages=true #@ ..1.26
              --feature-gates=CSIMigrationOpenStack=false #@ 1.23..1.23
              --feature-gates=AlibabaPlatform=true --feature-gates=NodeSwap=false #@ 1.29..1.33
              --leader-elect-resource-lock=configmaps #@ ..1.23
              --leader-elect-resource-lock=configmapsleases #@ 1.24..1.27
              --leader-elect-resource-lock=leases #@ 1.28..
              --flex-volume-plugin-dir=/etc/kubernetes/kubelet-plugins/volume/exec --secure-port=10257
  # Operators keep earlier revisions, with the settings of earlier releases.
  - kind: ConfigMap
    metadata: {name: config-3, namespace: openshift-kube-apiserver}
    data:
      config.yaml: >-
        {"apiVersion": "kubecontrolplane.config.openshift.io/v1", "kind": "KubeAPIServerConfig", "apiServerArguments":
        {"insecure-port": ["0"], "enable-swagger-ui": ["true"], "feature-gates": ["SCTPSupport=true"]}}
  - kind: ConfigMap
    metadata: {name: kube-controller-manager-pod-3, namespace: openshift-kube-controller-manager}
    data:
      pod.yaml: >-
        {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "kube-controller-manager"}, "spec": {"containers":
        [{"name": "kube-controller-manager", "command": ["/bin/bash", "-c"],
        "args": ["exec hyperkube kube-controller-manager --port=0 --feature-gates=SCTPSupport=true"]}]}}
  - kind: ConfigMap
    metadata: {name: config-3, namespace: openshift-kube-scheduler}
    data:
      config.yaml: '{"apiVersion": "kubescheduler.config.k8s.io/v1beta1", "kind": "KubeSchedulerConfiguration"}'
  - kind: DaemonSet
    metadata: {name: machine-config-daemon, namespace: openshift-machine-config-operator}
    pod:
      hostPID: true
      containers:
        - name: machine-config-daemon
          image: registry.invalid/ocp/machine-config-operator
          command: [/usr/bin/machine-config-daemon]
          args: [start]
          securityContext: {privileged: true}
          volumeMounts: [{name: root, mountPath: /rootfs}]
      volumes: [{name: root, hostPath: {path: /}}]
  - kind: DaemonSet
    metadata: {name: tuned, namespace: openshift-cluster-node-tuning-operator}
    pod:
      hostPID: true
      containers:
        - name: tuned
          image: registry.invalid/ocp/cluster-node-tuning-operator
          command: [/usr/bin/cluster-node-tuning-operator, ocp-tuned, --in-cluster]
          securityContext: {privileged: true}
          volumeMounts: [{name: root, mountPath: /host}, {name: kubernetes, mountPath: /etc/kubernetes, readOnly: true}]
      volumes: [{name: root, hostPath: {path: /}}, {name: kubernetes, hostPath: {path: /etc/kubernetes}}]
  - kind: DaemonSet
    metadata: {name: multus, namespace: openshift-multus}
    pod:
      hostPID: true
      containers:
        - name: kube-multus
          image: registry.invalid/ocp/multus-cni
          command: [/bin/bash, -ec, "cp -f /usr/src/multus-cni/bin/* /host/opt/cni/bin/; exec /usr/src/multus-cni/bin/multus-daemon"]
          securityContext: {privileged: true}
          volumeMounts:
            - {name: bin, mountPath: /host/opt/cni/bin}
            - {name: net, mountPath: /host/etc/cni/net.d}
            - {name: root, mountPath: /hostroot}
            - {name: kubelet, mountPath: /var/lib/kubelet}
      volumes:
        - {name: bin, hostPath: {path: /var/lib/cni/bin}}
        - {name: net, hostPath: {path: /etc/kubernetes/cni/net.d}}
        - {name: root, hostPath: {path: /}}
        - {name: kubelet, hostPath: {path: /var/lib/kubelet}}
