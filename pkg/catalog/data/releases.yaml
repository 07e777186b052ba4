apiVersion: upgradecheck.io/v1
kind: Catalog
releases:
  - version: 1.18.8
    source: binary
    changes:
      admission-plugins:
        AlwaysAdmit: present
        AlwaysDeny: present
        AlwaysPullImages: present
        CertificateApproval: present
        CertificateSigning: present
        CertificateSubjectRestriction: present
        DefaultIngressClass: present
        DefaultStorageClass: present
        DefaultTolerationSeconds: present
        DenyEscalatingExec: present
        DenyExecOnPrivileged: present
        EventRateLimit: present
        ExtendedResourceToleration: present
        ImagePolicyWebhook: present
        LimitPodHardAntiAffinityTopology: present
        LimitRanger: present
        MutatingAdmissionWebhook: present
        NamespaceAutoProvision: present
        NamespaceExists: present
        NamespaceLifecycle: present
        NodeRestriction: present
        OwnerReferencesPermissionEnforcement: present
        PersistentVolumeClaimResize: present
        PersistentVolumeLabel: present
        PodNodeSelector: present
        PodPreset: present
        PodSecurityPolicy: present
        PodTolerationRestriction: present
        Priority: present
        ResourceQuota: present
        RuntimeClass: present
        SecurityContextDeny: present
        ServiceAccount: present
        StorageObjectInUseProtection: present
        TaintNodesByCondition: present
        ValidatingAdmissionWebhook: present
      gates:
        APIListChunking: beta default=true
        APIPriorityAndFairness: alpha default=false
        APIResponseCompression: beta default=true
        AdvancedAuditing: ga default=true
        AllAlpha: alpha default=false
        AllBeta: beta default=false
        AllowInsecureBackendProxy: beta default=true
        AnyVolumeDataSource: alpha default=false
        AppArmor: beta default=true
        AttachVolumeLimit: ga default=true locked
        BalanceAttachedNodeVolumes: alpha default=false
        BlockVolume: ga default=true locked
        BoundServiceAccountTokenVolume: alpha default=false
        CPUManager: beta default=true
        CRIContainerLogRotation: beta default=true
        CSIBlockVolume: ga default=true locked
        CSIDriverRegistry: ga default=true locked
        CSIInlineVolume: beta default=true
        CSIMigration: beta default=true
        CSIMigrationAWS: beta default=false
        CSIMigrationAWSComplete: alpha default=false
        CSIMigrationAzureDisk: alpha default=false
        CSIMigrationAzureDiskComplete: alpha default=false
        CSIMigrationAzureFile: alpha default=false
        CSIMigrationAzureFileComplete: alpha default=false
        CSIMigrationGCE: beta default=false
        CSIMigrationGCEComplete: alpha default=false
        CSIMigrationOpenStack: beta default=false
        CSIMigrationOpenStackComplete: alpha default=false
        CSINodeInfo: ga default=true locked
        ConfigurableFSGroupPolicy: alpha default=false
        CustomCPUCFSQuotaPeriod: alpha default=false
        DefaultIngressClass: beta default=true
        DevicePlugins: beta default=true
        DryRun: beta default=true
        DynamicAuditing: alpha default=false
        DynamicKubeletConfig: beta default=true
        EndpointSlice: beta default=true
        EndpointSliceProxying: alpha default=false
        EphemeralContainers: alpha default=false
        EvenPodsSpread: beta default=true
        ExpandCSIVolumes: beta default=true
        ExpandInUsePersistentVolumes: beta default=true
        ExpandPersistentVolumes: beta default=true
        ExperimentalHostUserNamespaceDefaulting: beta default=false
        ExternalPolicyForExternalIP: ga default=false
        HPAScaleToZero: alpha default=false
        HugePageStorageMediumSize: alpha default=false
        HyperVContainer: alpha default=false
        IPv6DualStack: alpha default=false
        ImmutableEphemeralVolumes: alpha default=false
        KubeletPodResources: beta default=true
        LegacyNodeRoleBehavior: alpha default=true
        LocalStorageCapacityIsolation: beta default=true
        LocalStorageCapacityIsolationFSQuotaMonitoring: alpha default=false
        NodeDisruptionExclusion: alpha default=false
        NodeLease: ga default=true locked
        NonPreemptingPriority: alpha default=false
        PodDisruptionBudget: beta default=true
        PodOverhead: beta default=true
        PodShareProcessNamespace: ga default=true locked
        ProcMountType: alpha default=false
        QOSReserved: alpha default=false
        RemainingItemCount: beta default=true
        RemoveSelfLink: alpha default=false
        ResourceLimitsPriorityFunction: alpha default=false
        RotateKubeletClientCertificate: beta default=true
        RotateKubeletServerCertificate: beta default=true
        RunAsGroup: beta default=true
        RuntimeClass: beta default=true
        SCTPSupport: alpha default=false
        SelectorIndex: alpha default=false
        ServerSideApply: beta default=true
        ServiceAccountIssuerDiscovery: alpha default=false
        ServiceAppProtocol: alpha default=false
        ServiceLoadBalancerFinalizer: ga default=true locked
        ServiceNodeExclusion: alpha default=false
        ServiceTopology: alpha default=false
        StartupProbe: beta default=true
        StorageObjectInUseProtection: ga default=true
        StorageVersionHash: beta default=true
        StreamingProxyRedirects: deprecated default=true
        SupportIPVSProxyMode: ga default=true
        SupportNodePidsLimit: beta default=true
        SupportPodPidsLimit: beta default=true
        Sysctls: beta default=true
        TTLAfterFinished: alpha default=false
        TaintBasedEvictions: ga default=true locked
        TokenRequest: beta default=true
        TokenRequestProjection: beta default=true
        TopologyManager: beta default=true
        ValidateProxyRedirects: beta default=true
        VolumePVCDataSource: ga default=true locked
        VolumeSnapshotDataSource: beta default=true
        VolumeSubpath: ga default=true
        VolumeSubpathEnvExpansion: ga default=true locked
        WatchBookmark: ga default=true locked
        WinDSR: alpha default=false
        WinOverlay: alpha default=false
        WindowsGMSA: ga default=true locked
        WindowsRunAsUserName: ga default=true locked
      kube-apiserver-flags:
        add-dir-header: boolean
        address: present
        admission-control: present
        admission-control-config-file: present
        advertise-address: present
        allow-privileged: boolean
        alsologtostderr: boolean
        anonymous-auth: boolean
        api-audiences: present
        apiserver-count: present
        audit-dynamic-configuration: boolean
        audit-log-batch-buffer-size: present
        audit-log-batch-max-size: present
        audit-log-batch-max-wait: present
        audit-log-batch-throttle-burst: present
        audit-log-batch-throttle-enable: boolean
        audit-log-batch-throttle-qps: present
        audit-log-format: present
        audit-log-maxage: present
        audit-log-maxbackup: present
        audit-log-maxsize: present
        audit-log-mode: present
        audit-log-path: present
        audit-log-truncate-enabled: boolean
        audit-log-truncate-max-batch-size: present
        audit-log-truncate-max-event-size: present
        audit-log-version: present
        audit-policy-file: present
        audit-webhook-batch-buffer-size: present
        audit-webhook-batch-initial-backoff: present
        audit-webhook-batch-max-size: present
        audit-webhook-batch-max-wait: present
        audit-webhook-batch-throttle-burst: present
        audit-webhook-batch-throttle-enable: boolean
        audit-webhook-batch-throttle-qps: present
        audit-webhook-config-file: present
        audit-webhook-initial-backoff: present
        audit-webhook-mode: present
        audit-webhook-truncate-enabled: boolean
        audit-webhook-truncate-max-batch-size: present
        audit-webhook-truncate-max-event-size: present
        audit-webhook-version: present
        authentication-token-webhook-cache-ttl: present
        authentication-token-webhook-config-file: present
        authentication-token-webhook-version: present
        authorization-mode: present
        authorization-policy-file: present
        authorization-webhook-cache-authorized-ttl: present
        authorization-webhook-cache-unauthorized-ttl: present
        authorization-webhook-config-file: present
        authorization-webhook-version: present
        basic-auth-file: present
        bind-address: present
        cert-dir: present
        client-ca-file: present
        cloud-config: present
        cloud-provider: present
        cloud-provider-gce-l7lb-src-cidrs: present
        cloud-provider-gce-lb-src-cidrs: present
        contention-profiling: boolean
        cors-allowed-origins: present
        default-not-ready-toleration-seconds: present
        default-unreachable-toleration-seconds: present
        default-watch-cache-size: present
        delete-collection-workers: present
        deserialization-cache-size: present
        disable-admission-plugins: present
        egress-selector-config-file: present
        enable-admission-plugins: present
        enable-aggregator-routing: boolean
        enable-bootstrap-token-auth: boolean
        enable-garbage-collector: boolean
        enable-logs-handler: boolean
        enable-priority-and-fairness: boolean
        enable-swagger-ui: boolean
        encryption-provider-config: present
        endpoint-reconciler-type: present
        etcd-cafile: present
        etcd-certfile: present
        etcd-compaction-interval: present
        etcd-count-metric-poll-period: present
        etcd-keyfile: present
        etcd-prefix: present
        etcd-servers: present
        etcd-servers-overrides: present
        event-ttl: present
        experimental-encryption-provider-config: present
        external-hostname: present
        feature-gates: present
        goaway-chance: present
        help: boolean
        http2-max-streams-per-connection: present
        insecure-bind-address: present
        insecure-port: present
        kubelet-certificate-authority: present
        kubelet-client-certificate: present
        kubelet-client-key: present
        kubelet-https: boolean
        kubelet-port: present
        kubelet-preferred-address-types: present
        kubelet-read-only-port: present
        kubelet-timeout: present
        kubernetes-service-node-port: present
        livez-grace-period: present
        log-backtrace-at: present
        log-dir: present
        log-file: present
        log-file-max-size: present
        log-flush-frequency: present
        logtostderr: boolean
        master-service-namespace: present
        max-connection-bytes-per-sec: present
        max-mutating-requests-inflight: present
        max-requests-inflight: present
        min-request-timeout: present
        oidc-ca-file: present
        oidc-client-id: present
        oidc-groups-claim: present
        oidc-groups-prefix: present
        oidc-issuer-url: present
        oidc-required-claim: present
        oidc-signing-algs: present
        oidc-username-claim: present
        oidc-username-prefix: present
        port: present
        profiling: boolean
        proxy-client-cert-file: present
        proxy-client-key-file: present
        request-timeout: present
        requestheader-allowed-names: present
        requestheader-client-ca-file: present
        requestheader-extra-headers-prefix: present
        requestheader-group-headers: present
        requestheader-username-headers: present
        runtime-config: present
        secure-port: present
        service-account-api-audiences: present
        service-account-issuer: present
        service-account-jwks-uri: present
        service-account-key-file: present
        service-account-lookup: boolean
        service-account-max-token-expiration: present
        service-account-signing-key-file: present
        service-cluster-ip-range: present
        service-node-port-range: present
        show-hidden-metrics-for-version: present
        shutdown-delay-duration: present
        skip-headers: boolean
        skip-log-headers: boolean
        ssh-keyfile: present
        ssh-user: present
        stderrthreshold: present
        storage-backend: present
        storage-media-type: present
        target-ram-mb: present
        tls-cert-file: present
        tls-cipher-suites: present
        tls-min-version: present
        tls-private-key-file: present
        tls-sni-cert-key: present
        token-auth-file: present
        v: present
        version: boolean
        vmodule: present
        watch-cache: boolean
        watch-cache-sizes: present
      kube-controller-manager-flags:
        add-dir-header: boolean
        address: present
        allocate-node-cidrs: boolean
        allow-untagged-cloud: boolean
        alsologtostderr: boolean
        attach-detach-reconcile-sync-period: present
        authentication-kubeconfig: present
        authentication-skip-lookup: boolean
        authentication-token-webhook-cache-ttl: present
        authentication-tolerate-lookup-failure: boolean
        authorization-always-allow-paths: present
        authorization-kubeconfig: present
        authorization-webhook-cache-authorized-ttl: present
        authorization-webhook-cache-unauthorized-ttl: present
        bind-address: present
        cert-dir: present
        cidr-allocator-type: present
        client-ca-file: present
        cloud-config: present
        cloud-provider: present
        cloud-provider-gce-lb-src-cidrs: present
        cluster-cidr: present
        cluster-name: present
        cluster-signing-cert-file: present
        cluster-signing-key-file: present
        concurrent-deployment-syncs: present
        concurrent-endpoint-syncs: present
        concurrent-gc-syncs: present
        concurrent-namespace-syncs: present
        concurrent-rc-syncs: present
        concurrent-replicaset-syncs: present
        concurrent-resource-quota-syncs: present
        concurrent-service-endpoint-syncs: present
        concurrent-service-syncs: present
        concurrent-serviceaccount-token-syncs: present
        concurrent-statefulset-syncs: present
        concurrent-ttl-after-finished-syncs: present
        configure-cloud-routes: boolean
        contention-profiling: boolean
        controller-start-interval: present
        controllers: present
        deleting-pods-burst: present
        deleting-pods-qps: present
        deployment-controller-sync-period: present
        disable-attach-detach-reconcile-sync: boolean
        enable-dynamic-provisioning: boolean
        enable-garbage-collector: boolean
        enable-hostpath-provisioner: boolean
        enable-taint-manager: boolean
        endpoint-updates-batch-period: present
        endpointslice-updates-batch-period: present
        experimental-cluster-signing-duration: present
        external-cloud-volume-plugin: present
        feature-gates: present
        flex-volume-plugin-dir: present
        help: boolean
        horizontal-pod-autoscaler-cpu-initialization-period: present
        horizontal-pod-autoscaler-downscale-delay: present
        horizontal-pod-autoscaler-downscale-stabilization: present
        horizontal-pod-autoscaler-initial-readiness-delay: present
        horizontal-pod-autoscaler-sync-period: present
        horizontal-pod-autoscaler-tolerance: present
        horizontal-pod-autoscaler-upscale-delay: present
        horizontal-pod-autoscaler-use-rest-clients: boolean
        http2-max-streams-per-connection: present
        kube-api-burst: present
        kube-api-content-type: present
        kube-api-qps: present
        kubeconfig: present
        large-cluster-size-threshold: present
        leader-elect: boolean
        leader-elect-lease-duration: present
        leader-elect-renew-deadline: present
        leader-elect-resource-lock: present
        leader-elect-resource-name: present
        leader-elect-resource-namespace: present
        leader-elect-retry-period: present
        log-backtrace-at: present
        log-dir: present
        log-file: present
        log-file-max-size: present
        log-flush-frequency: present
        logtostderr: boolean
        master: present
        max-endpoints-per-slice: present
        min-resync-period: present
        namespace-sync-period: present
        node-cidr-mask-size: present
        node-cidr-mask-size-ipv4: present
        node-cidr-mask-size-ipv6: present
        node-eviction-rate: present
        node-monitor-grace-period: present
        node-monitor-period: present
        node-startup-grace-period: present
        node-sync-period: present
        pod-eviction-timeout: present
        port: present
        profiling: boolean
        pv-recycler-increment-timeout-nfs: present
        pv-recycler-minimum-timeout-hostpath: present
        pv-recycler-minimum-timeout-nfs: present
        pv-recycler-pod-template-filepath-hostpath: present
        pv-recycler-pod-template-filepath-nfs: present
        pv-recycler-timeout-increment-hostpath: present
        pvclaimbinder-sync-period: present
        register-retry-count: present
        requestheader-allowed-names: present
        requestheader-client-ca-file: present
        requestheader-extra-headers-prefix: present
        requestheader-group-headers: present
        requestheader-username-headers: present
        resource-quota-sync-period: present
        root-ca-file: present
        route-reconciliation-period: present
        secondary-node-eviction-rate: present
        secure-port: present
        service-account-private-key-file: present
        service-cluster-ip-range: present
        show-hidden-metrics-for-version: present
        skip-headers: boolean
        skip-log-headers: boolean
        stderrthreshold: present
        terminated-pod-gc-threshold: present
        tls-cert-file: present
        tls-cipher-suites: present
        tls-min-version: present
        tls-private-key-file: present
        tls-sni-cert-key: present
        unhealthy-zone-threshold: present
        use-service-account-credentials: boolean
        v: present
        version: boolean
        vmodule: present
      kube-proxy-flags:
        add-dir-header: boolean
        alsologtostderr: boolean
        bind-address: present
        cleanup: boolean
        cleanup-ipvs: boolean
        cluster-cidr: present
        config: present
        config-sync-period: present
        conntrack-max-per-core: present
        conntrack-min: present
        conntrack-tcp-timeout-close-wait: present
        conntrack-tcp-timeout-established: present
        detect-local-mode: present
        feature-gates: present
        healthz-bind-address: present
        healthz-port: present
        help: boolean
        hostname-override: present
        iptables-masquerade-bit: present
        iptables-min-sync-period: present
        iptables-sync-period: present
        ipvs-exclude-cidrs: present
        ipvs-min-sync-period: present
        ipvs-scheduler: present
        ipvs-strict-arp: boolean
        ipvs-sync-period: present
        ipvs-tcp-timeout: present
        ipvs-tcpfin-timeout: present
        ipvs-udp-timeout: present
        kube-api-burst: present
        kube-api-content-type: present
        kube-api-qps: present
        kubeconfig: present
        log-backtrace-at: present
        log-dir: present
        log-file: present
        log-file-max-size: present
        log-flush-frequency: present
        logtostderr: boolean
        masquerade-all: boolean
        master: present
        metrics-bind-address: present
        metrics-port: present
        nodeport-addresses: present
        oom-score-adj: present
        profiling: boolean
        proxy-mode: present
        proxy-port-range: present
        show-hidden-metrics-for-version: present
        skip-headers: boolean
        skip-log-headers: boolean
        stderrthreshold: present
        udp-timeout: present
        v: present
        version: boolean
        vmodule: present
        write-config-to: present
      kube-scheduler-flags:
        add-dir-header: boolean
        address: present
        algorithm-provider: present
        alsologtostderr: boolean
        authentication-kubeconfig: present
        authentication-skip-lookup: boolean
        authentication-token-webhook-cache-ttl: present
        authentication-tolerate-lookup-failure: boolean
        authorization-always-allow-paths: present
        authorization-kubeconfig: present
        authorization-webhook-cache-authorized-ttl: present
        authorization-webhook-cache-unauthorized-ttl: present
        bind-address: present
        cert-dir: present
        client-ca-file: present
        config: present
        contention-profiling: boolean
        feature-gates: present
        hard-pod-affinity-symmetric-weight: present
        help: boolean
        http2-max-streams-per-connection: present
        kube-api-burst: present
        kube-api-content-type: present
        kube-api-qps: present
        kubeconfig: present
        leader-elect: boolean
        leader-elect-lease-duration: present
        leader-elect-renew-deadline: present
        leader-elect-resource-lock: present
        leader-elect-resource-name: present
        leader-elect-resource-namespace: present
        leader-elect-retry-period: present
        lock-object-name: present
        lock-object-namespace: present
        log-backtrace-at: present
        log-dir: present
        log-file: present
        log-file-max-size: present
        log-flush-frequency: present
        logtostderr: boolean
        master: present
        policy-config-file: present
        policy-configmap: present
        policy-configmap-namespace: present
        port: present
        profiling: boolean
        requestheader-allowed-names: present
        requestheader-client-ca-file: present
        requestheader-extra-headers-prefix: present
        requestheader-group-headers: present
        requestheader-username-headers: present
        scheduler-name: present
        secure-port: present
        show-hidden-metrics-for-version: present
        skip-headers: boolean
        skip-log-headers: boolean
        stderrthreshold: present
        tls-cert-file: present
        tls-cipher-suites: present
        tls-min-version: present
        tls-private-key-file: present
        tls-sni-cert-key: present
        use-legacy-policy-config: boolean
        v: present
        version: boolean
        vmodule: present
        write-config-to: present
      kubeadm-gates:
        IPv6DualStack: present
        PublicKeysECDSA: present
      kubelet-fields:
        address: present
        allowedUnsafeSysctls: present
        apiVersion: present
        authentication: present
        authentication.anonymous: present
        authentication.anonymous.enabled: present
        authentication.webhook: present
        authentication.webhook.cacheTTL: present
        authentication.webhook.enabled: present
        authentication.x509: present
        authentication.x509.clientCAFile: present
        authorization: present
        authorization.mode: present
        authorization.webhook: present
        authorization.webhook.cacheAuthorizedTTL: present
        authorization.webhook.cacheUnauthorizedTTL: present
        cgroupDriver: present
        cgroupRoot: present
        cgroupsPerQOS: present
        clusterDNS: present
        clusterDomain: present
        configMapAndSecretChangeDetectionStrategy: present
        containerLogMaxFiles: present
        containerLogMaxSize: present
        contentType: present
        cpuCFSQuota: present
        cpuCFSQuotaPeriod: present
        cpuManagerPolicy: present
        cpuManagerReconcilePeriod: present
        enableContentionProfiling: present
        enableControllerAttachDetach: present
        enableDebuggingHandlers: present
        enforceNodeAllocatable: present
        eventBurst: present
        eventRecordQPS: present
        evictionHard: present
        evictionMaxPodGracePeriod: present
        evictionMinimumReclaim: present
        evictionPressureTransitionPeriod: present
        evictionSoft: present
        evictionSoftGracePeriod: present
        failSwapOn: present
        featureGates: present
        fileCheckFrequency: present
        hairpinMode: present
        healthzBindAddress: present
        healthzPort: present
        httpCheckFrequency: present
        imageGCHighThresholdPercent: present
        imageGCLowThresholdPercent: present
        imageMinimumGCAge: present
        iptablesDropBit: present
        iptablesMasqueradeBit: present
        kind: present
        kubeAPIBurst: present
        kubeAPIQPS: present
        kubeReserved: present
        kubeReservedCgroup: present
        kubeletCgroups: present
        makeIPTablesUtilChains: present
        maxOpenFiles: present
        maxPods: present
        nodeLeaseDurationSeconds: present
        nodeStatusReportFrequency: present
        nodeStatusUpdateFrequency: present
        oomScoreAdj: present
        podCIDR: present
        podPidsLimit: present
        podsPerCore: present
        port: present
        protectKernelDefaults: present
        qosReserved: present
        readOnlyPort: present
        registryBurst: present
        registryPullQPS: present
        reservedSystemCPUs: present
        resolvConf: present
        rotateCertificates: present
        runtimeRequestTimeout: present
        serializeImagePulls: present
        serverTLSBootstrap: present
        showHiddenMetricsForVersion: present
        staticPodPath: present
        staticPodURL: present
        staticPodURLHeader: present
        streamingConnectionIdleTimeout: present
        syncFrequency: present
        systemCgroups: present
        systemReserved: present
        systemReservedCgroup: present
        tlsCertFile: present
        tlsCipherSuites: present
        tlsMinVersion: present
        tlsPrivateKeyFile: present
        topologyManagerPolicy: present
        volumeStatsAggPeriod: present
      kubelet-flags:
        add-dir-header: boolean
        address: present
        allowed-unsafe-sysctls: present
        alsologtostderr: boolean
        anonymous-auth: boolean
        application-metrics-count-limit: present
        authentication-token-webhook: boolean
        authentication-token-webhook-cache-ttl: present
        authorization-mode: present
        authorization-webhook-cache-authorized-ttl: present
        authorization-webhook-cache-unauthorized-ttl: present
        azure-container-registry-config: present
        boot-id-file: present
        bootstrap-checkpoint-path: present
        bootstrap-kubeconfig: present
        cert-dir: present
        cgroup-driver: present
        cgroup-root: present
        cgroups-per-qos: boolean
        chaos-chance: present
        client-ca-file: present
        cloud-config: present
        cloud-provider: present
        cluster-dns: present
        cluster-domain: present
        cni-bin-dir: present
        cni-cache-dir: present
        cni-conf-dir: present
        config: present
        container-hints: present
        container-log-max-files: present
        container-log-max-size: present
        container-runtime: present
        container-runtime-endpoint: present
        containerd: present
        contention-profiling: boolean
        cpu-cfs-quota: boolean
        cpu-cfs-quota-period: present
        cpu-manager-policy: present
        cpu-manager-reconcile-period: present
        docker: present
        docker-endpoint: present
        docker-env-metadata-whitelist: present
        docker-only: boolean
        docker-root: present
        docker-tls: boolean
        docker-tls-ca: present
        docker-tls-cert: present
        docker-tls-key: present
        dynamic-config-dir: present
        enable-cadvisor-json-endpoints: boolean
        enable-controller-attach-detach: boolean
        enable-debugging-handlers: boolean
        enable-load-reader: boolean
        enable-server: boolean
        enforce-node-allocatable: present
        event-burst: present
        event-qps: present
        event-storage-age-limit: present
        event-storage-event-limit: present
        eviction-hard: present
        eviction-max-pod-grace-period: present
        eviction-minimum-reclaim: present
        eviction-pressure-transition-period: present
        eviction-soft: present
        eviction-soft-grace-period: present
        exit-on-lock-contention: boolean
        experimental-allocatable-ignore-eviction: boolean
        experimental-bootstrap-kubeconfig: present
        experimental-check-node-capabilities-before-mount: boolean
        experimental-dockershim: boolean
        experimental-dockershim-root-directory: present
        experimental-kernel-memcg-notification: boolean
        experimental-mounter-path: present
        fail-swap-on: boolean
        feature-gates: present
        file-check-frequency: present
        global-housekeeping-interval: present
        hairpin-mode: present
        healthz-bind-address: present
        healthz-port: present
        help: boolean
        hostname-override: present
        housekeeping-interval: present
        http-check-frequency: present
        image-gc-high-threshold: present
        image-gc-low-threshold: present
        image-pull-progress-deadline: present
        image-service-endpoint: present
        iptables-drop-bit: present
        iptables-masquerade-bit: present
        keep-terminated-pod-volumes: boolean
        kube-api-burst: present
        kube-api-content-type: present
        kube-api-qps: present
        kube-reserved: present
        kube-reserved-cgroup: present
        kubeconfig: present
        kubelet-cgroups: present
        lock-file: present
        log-backtrace-at: present
        log-cadvisor-usage: boolean
        log-dir: present
        log-file: present
        log-file-max-size: present
        log-flush-frequency: present
        logtostderr: boolean
        machine-id-file: present
        make-iptables-util-chains: boolean
        manifest-url: present
        manifest-url-header: present
        master-service-namespace: present
        max-open-files: present
        max-pods: present
        maximum-dead-containers: present
        maximum-dead-containers-per-container: present
        minimum-container-ttl-duration: present
        minimum-image-ttl-duration: present
        network-plugin: present
        network-plugin-mtu: present
        node-ip: present
        node-labels: present
        node-status-max-images: present
        node-status-update-frequency: present
        non-masquerade-cidr: present
        oom-score-adj: present
        pod-cidr: present
        pod-infra-container-image: present
        pod-manifest-path: present
        pod-max-pids: present
        pods-per-core: present
        port: present
        protect-kernel-defaults: boolean
        provider-id: present
        qos-reserved: present
        read-only-port: present
        really-crash-for-testing: boolean
        redirect-container-streaming: boolean
        register-node: boolean
        register-schedulable: boolean
        register-with-taints: present
        registry-burst: present
        registry-qps: present
        reserved-cpus: present
        resolv-conf: present
        root-dir: present
        rotate-certificates: boolean
        rotate-server-certificates: boolean
        runonce: boolean
        runtime-cgroups: present
        runtime-request-timeout: present
        seccomp-profile-root: present
        serialize-image-pulls: boolean
        skip-headers: boolean
        skip-log-headers: boolean
        stderrthreshold: present
        storage-driver-buffer-duration: present
        storage-driver-db: present
        storage-driver-host: present
        storage-driver-password: present
        storage-driver-secure: boolean
        storage-driver-table: present
        storage-driver-user: present
        streaming-connection-idle-timeout: present
        sync-frequency: present
        system-cgroups: present
        system-reserved: present
        system-reserved-cgroup: present
        tls-cert-file: present
        tls-cipher-suites: present
        tls-min-version: present
        tls-private-key-file: present
        topology-manager-policy: present
        v: present
        version: boolean
        vmodule: present
        volume-plugin-dir: present
        volume-stats-agg-period: present
    patches:
      - table: kube-apiserver-flags
        name: lease-reuse-duration-seconds
        lastBefore: 17
        firstAfter: 18
        before: absent
        after: present
        source: upstream
  - version: "1.19"
    source: upstream
    changes:
      gates:
        CSIMigrationAzureDisk: beta default=false
        CSIMigrationvSphere: beta default=false
        CSIMigrationvSphereComplete: beta default=false
        CSIStorageCapacity: alpha default=false
        CSIVolumeFSGroupPolicy: alpha default=false
        DefaultIngressClass: ga default=true locked
        DefaultPodTopologySpread: alpha default=false
        DisableAcceleratorUsageMetrics: alpha default=false
        DryRun: ga default=true
        DynamicAuditing: absent
        EndpointSliceProxying: beta default=true
        EvenPodsSpread: ga default=true locked
        ExternalPolicyForExternalIP: ga default=true
        GenericEphemeralVolume: alpha default=false
        HugePageStorageMediumSize: beta default=true
        ImmutableEphemeralVolumes: beta default=true
        LegacyNodeRoleBehavior: beta default=true
        NodeDisruptionExclusion: beta default=true
        NonPreemptingPriority: beta default=true
        PodShareProcessNamespace: absent
        ResourceLimitsPriorityFunction: absent
        RotateKubeletClientCertificate: ga default=true locked
        SCTPSupport: beta default=true
        SelectorIndex: beta default=true
        ServiceAppProtocol: beta default=true
        ServiceNodeExclusion: beta default=true
        SetHostnameAsFQDN: alpha default=false
        VolumeSubpathEnvExpansion: absent
        WarningHeaders: beta default=true
        WindowsEndpointSliceProxying: alpha default=false
      kube-apiserver-flags:
        audit-dynamic-configuration: absent
        basic-auth-file: absent
        etcd-db-metric-poll-interval: present
        logging-format: present
        permit-port-sharing: boolean
        service-account-extend-token-expiration: boolean
      kube-controller-manager-flags:
        cluster-signing-duration: present
        cluster-signing-kube-apiserver-client-cert-file: present
        cluster-signing-kube-apiserver-client-key-file: present
        cluster-signing-kubelet-client-cert-file: present
        cluster-signing-kubelet-client-key-file: present
        cluster-signing-kubelet-serving-cert-file: present
        cluster-signing-kubelet-serving-key-file: present
        cluster-signing-legacy-unknown-cert-file: present
        cluster-signing-legacy-unknown-key-file: present
        logging-format: present
        mirroring-concurrent-service-endpoint-syncs: present
        mirroring-endpointslice-updates-batch-period: present
        mirroring-max-endpoints-per-subset: present
        permit-port-sharing: boolean
      kube-proxy-flags:
        bind-address-hard-fail: boolean
      kube-scheduler-flags:
        logging-format: present
        permit-port-sharing: boolean
      kubelet-fields:
        enableServer: present
        enableSystemLogHandler: present
        kernelMemcgNotification: present
        logging: present
        logging.format: present
        nodeStatusMaxImages: present
        providerID: present
        runOnce: present
        volumePluginDir: present
      kubelet-flags:
        bootstrap-checkpoint-path: absent
        experimental-dockershim: absent
        kernel-memcg-notification: boolean
        logging-format: present
    patches:
      - table: kube-apiserver-flags
        name: lease-reuse-duration-seconds
        lastBefore: 9
        firstAfter: 10
        before: absent
        after: present
        source: upstream
  - version: 1.20.3
    source: binary
    changes:
      admission-plugins:
        PodPreset: absent
      gates:
        APIPriorityAndFairness: beta default=true
        APIServerIdentity: alpha default=false
        CSIServiceAccountToken: alpha default=false
        CSIVolumeFSGroupPolicy: beta default=true
        ConfigurableFSGroupPolicy: beta default=true
        CronJobControllerV2: alpha default=false
        DefaultIngressClass: absent
        DefaultPodTopologySpread: beta default=true
        DisableAcceleratorUsageMetrics: beta default=true
        DownwardAPIHugePages: alpha default=false
        EfficientWatchResumption: alpha default=false
        EndpointSliceNodeName: alpha default=false
        EndpointSliceTerminatingCondition: alpha default=false
        ExecProbeTimeout: ga default=true
        ExternalPolicyForExternalIP: ga default=true locked
        GracefulNodeShutdown: alpha default=false
        HPAContainerMetrics: alpha default=false
        HyperVContainer: deprecated default=false
        KubeletCredentialProviders: alpha default=false
        MixedProtocolLBService: alpha default=false
        RemoveSelfLink: beta default=true
        RootCAConfigMap: beta default=true
        RuntimeClass: ga default=true locked
        SCTPSupport: ga default=true locked
        SelectorIndex: ga default=true locked
        ServiceAccountIssuerDiscovery: beta default=true
        ServiceAppProtocol: ga default=true locked
        ServiceLBNodePortControl: alpha default=false
        ServiceLoadBalancerFinalizer: absent
        SetHostnameAsFQDN: beta default=true
        SizeMemoryBackedVolumes: alpha default=false
        StartupProbe: ga default=true locked
        StorageVersionAPI: alpha default=false
        SupportIPVSProxyMode: absent
        SupportNodePidsLimit: ga default=true locked
        SupportPodPidsLimit: ga default=true locked
        TaintBasedEvictions: absent
        TokenRequest: ga default=true locked
        TokenRequestProjection: ga default=true locked
        VolumeSnapshotDataSource: ga default=true locked
        WinOverlay: beta default=true
      kube-apiserver-flags:
        audit-log-compress: boolean
        etcd-healthcheck-timeout: present
        experimental-logging-sanitization: boolean
        identity-lease-duration-seconds: present
        identity-lease-renew-interval-seconds: present
        one-output: boolean
      kube-controller-manager-flags:
        experimental-logging-sanitization: boolean
        one-output: boolean
        volume-host-allow-local-loopback: boolean
        volume-host-cidr-denylist: present
      kube-proxy-flags:
        one-output: boolean
      kube-scheduler-flags:
        experimental-logging-sanitization: boolean
        one-output: boolean
      kubelet-fields:
        logging.sanitization: present
        shutdownGracePeriod: present
        shutdownGracePeriodCriticalPods: present
        topologyManagerScope: present
      kubelet-flags:
        containerd-namespace: present
        experimental-logging-sanitization: boolean
        image-credential-provider-bin-dir: present
        image-credential-provider-config: present
        one-output: boolean
        topology-manager-scope: present
    patches:
      - table: kube-apiserver-flags
        name: lease-reuse-duration-seconds
        lastBefore: 5
        firstAfter: 6
        before: absent
        after: present
        source: upstream
  - version: 1.21.2
    source: binary
    changes:
      admission-plugins:
        DenyEscalatingExec: absent
        DenyExecOnPrivileged: absent
        DenyServiceExternalIPs: present
      gates:
        AllowInsecureBackendProxy: ga default=true locked
        AttachVolumeLimit: absent
        BlockVolume: absent
        BoundServiceAccountTokenVolume: beta default=true
        CRIContainerLogRotation: ga default=true locked
        CSIBlockVolume: absent
        CSIDriverRegistry: absent
        CSIMigrationAWSComplete: absent
        CSIMigrationAzureDiskComplete: absent
        CSIMigrationAzureFile: beta default=false
        CSIMigrationAzureFileComplete: absent
        CSIMigrationGCEComplete: absent
        CSIMigrationOpenStack: beta default=true
        CSIMigrationOpenStackComplete: absent
        CSINodeInfo: absent
        CSIServiceAccountToken: beta default=true
        CSIStorageCapacity: beta default=true
        CSIVolumeHealth: alpha default=false
        ControllerManagerLeaderMigration: alpha default=false only=kube-controller-manager
        CronJobControllerV2: beta default=true
        DaemonSetUpdateSurge: alpha default=false
        DownwardAPIHugePages: beta default=false
        EfficientWatchResumption: beta default=true
        EndpointSlice: ga default=true locked
        EndpointSliceNodeName: ga default=true locked
        EvenPodsSpread: absent
        GenericEphemeralVolume: beta default=true
        GracefulNodeShutdown: beta default=true
        HyperVContainer: absent
        IPv6DualStack: beta default=true
        ImmutableEphemeralVolumes: ga default=true locked
        InTreePluginAWSUnregister: alpha default=false
        InTreePluginAzureDiskUnregister: alpha default=false
        InTreePluginAzureFileUnregister: alpha default=false
        InTreePluginGCEUnregister: alpha default=false
        InTreePluginOpenStackUnregister: alpha default=false
        InTreePluginvSphereUnregister: alpha default=false
        IndexedJob: alpha default=false
        IngressClassNamespacedParams: alpha default=false
        KubeletPodResourcesGetAllocatable: alpha default=false
        LegacyNodeRoleBehavior: ga default=false locked
        LogarithmicScaleDown: alpha default=false
        MemoryManager: alpha default=false
        NamespaceDefaultLabelName: beta default=true
        NetworkPolicyEndPort: alpha default=false
        NodeDisruptionExclusion: ga default=true locked
        PodAffinityNamespaceSelector: alpha default=false
        PodDeletionCost: alpha default=false
        PodDisruptionBudget: ga default=true locked
        PreferNominatedNode: alpha default=false
        ProbeTerminationGracePeriod: alpha default=false
        RootCAConfigMap: ga default=true locked
        RotateKubeletClientCertificate: absent
        RunAsGroup: ga default=true locked
        ServiceAccountIssuerDiscovery: ga default=true locked
        ServiceInternalTrafficPolicy: alpha default=false
        ServiceLoadBalancerClass: alpha default=false
        ServiceNodeExclusion: ga default=true locked
        SuspendJob: alpha default=false
        Sysctls: ga default=true locked
        TTLAfterFinished: beta default=true
        TokenRequest: absent
        TokenRequestProjection: absent
        TopologyAwareHints: alpha default=false
        VolumeCapacityPriority: alpha default=false
        VolumePVCDataSource: absent
        WindowsEndpointSliceProxying: beta default=true
        WindowsGMSA: absent
        WindowsRunAsUserName: absent
      kube-apiserver-flags:
        allow-metric-labels: present
        disabled-metrics: present
        lease-reuse-duration-seconds: present
        permit-address-sharing: boolean
        strict-transport-security-directives: present
      kube-controller-manager-flags:
        allow-metric-labels: present
        disabled-metrics: present
        enable-leader-migration: boolean
        leader-migration-config: present
        permit-address-sharing: boolean
      kube-proxy-flags:
        boot-id-file: present
        cleanup-ipvs: absent
        machine-id-file: present
      kube-scheduler-flags:
        allow-metric-labels: present
        disabled-metrics: present
        permit-address-sharing: boolean
      kubelet-fields:
        enableDebugFlagsHandler: present
        enableProfilingHandler: present
        memoryManagerPolicy: present
        reservedMemory: present
        reservedMemory[].limits: present
        reservedMemory[].numaNode: present
      kubelet-flags:
        enable-cadvisor-json-endpoints: absent
        memory-manager-policy: present
        reserved-memory: present
  - version: 1.22.4
    source: binary
    changes:
      admission-plugins:
        PodSecurity: present
      gates:
        APIServerTracing: alpha default=false
        BalanceAttachedNodeVolumes: absent
        BoundServiceAccountTokenVolume: ga default=true locked
        CPUManagerPolicyOptions: alpha default=false
        CRIContainerLogRotation: absent
        CSIMigrationvSphereComplete: absent
        CSIServiceAccountToken: ga default=true locked
        CSRDuration: beta default=true
        ControllerManagerLeaderMigration: beta default=true
        CronJobControllerV2: ga default=true locked
        DaemonSetUpdateSurge: beta default=true
        DelegateFSGroupToCSIDriver: alpha default=false
        DisableCloudProviders: alpha default=false
        DynamicKubeletConfig: deprecated default=false
        EndpointSliceProxying: ga default=true locked
        EndpointSliceTerminatingCondition: beta default=true
        ExpandedDNSConfig: alpha default=false
        ExternalPolicyForExternalIP: absent
        HugePageStorageMediumSize: ga default=true locked
        IndexedJob: beta default=true
        IngressClassNamespacedParams: beta default=true
        JobTrackingWithFinalizers: alpha default=false
        KubeletInUserNamespace: alpha default=false
        LegacyNodeRoleBehavior: absent
        LogarithmicScaleDown: beta default=true
        MemoryManager: beta default=true
        MemoryQoS: alpha default=false
        NamespaceDefaultLabelName: ga default=true locked
        NetworkPolicyEndPort: beta default=true
        NodeDisruptionExclusion: absent
        NodeSwap: alpha default=false
        PodAffinityNamespaceSelector: beta default=true
        PodDeletionCost: beta default=true
        PodSecurity: alpha default=false
        PreferNominatedNode: beta default=true
        ProbeTerminationGracePeriod: beta default=false
        ProxyTerminatingEndpoints: alpha default=false
        ReadWriteOncePod: alpha default=false
        RootCAConfigMap: absent
        RunAsGroup: absent
        SCTPSupport: absent
        SeccompDefault: alpha default=false
        ServerSideApply: ga default=true
        ServiceAppProtocol: absent
        ServiceInternalTrafficPolicy: beta default=true
        ServiceLBNodePortControl: beta default=true
        ServiceLoadBalancerClass: beta default=true
        ServiceNodeExclusion: absent
        ServiceTopology: absent
        SetHostnameAsFQDN: ga default=true locked
        SizeMemoryBackedVolumes: beta default=true
        StatefulSetMinReadySeconds: alpha default=false
        StreamingProxyRedirects: deprecated default=false
        SuspendJob: beta default=true
        ValidateProxyRedirects: deprecated default=true
        VolumeSnapshotDataSource: absent
        WarningHeaders: ga default=true locked
        WindowsEndpointSliceProxying: ga default=true locked
        WindowsHostProcessContainers: alpha default=false
      kube-apiserver-flags:
        kubelet-https: absent
        ssh-keyfile: absent
        ssh-user: absent
        tracing-config-file: present
      kube-controller-manager-flags:
        horizontal-pod-autoscaler-use-rest-clients: absent
      kube-scheduler-flags:
        algorithm-provider: absent
        hard-pod-affinity-symmetric-weight: absent
        scheduler-name: absent
      kubeadm-gates:
        RootlessControlPlane: present
      kubelet-fields:
        cpuManagerPolicyOptions: present
        memorySwap: present
        memorySwap.swapBehavior: present
        memoryThrottlingFactor: present
        seccompDefault: present
      kubelet-flags:
        chaos-chance: absent
        cpu-manager-policy-options: present
        redirect-container-streaming: absent
        seccomp-default: boolean
    patches:
      - table: kube-apiserver-flags
        name: aggregator-reject-forwarding-redirect
        lastBefore: 13
        firstAfter: 14
        before: absent
        after: boolean
        source: upstream
  - version: 1.23.6
    source: binary
    changes:
      gates:
        AllowInsecureBackendProxy: absent
        BoundServiceAccountTokenVolume: absent
        CPUManagerPolicyAlphaOptions: alpha default=false
        CPUManagerPolicyBetaOptions: beta default=true
        CPUManagerPolicyOptions: beta default=true
        CSIMigrationAWS: beta default=true
        CSIMigrationAzureDisk: beta default=true
        CSIMigrationGCE: beta default=true
        CSIMigrationPortworx: alpha default=false
        CSIVolumeFSGroupPolicy: ga default=true locked
        ConfigurableFSGroupPolicy: ga default=true locked
        CronJobControllerV2: absent
        CustomResourceValidationExpressions: alpha default=false
        DelegateFSGroupToCSIDriver: beta default=true
        DisableKubeletCloudCredentialProviders: alpha default=false
        DownwardAPIHugePages: beta default=true
        EphemeralContainers: beta default=true
        GRPCContainerProbe: alpha default=false
        GenericEphemeralVolume: ga default=true locked
        GracefulNodeShutdownBasedOnPodPriority: alpha default=false
        HonorPVReclaimPolicy: alpha default=false
        IPv6DualStack: ga default=true locked
        IdentifyPodOS: alpha default=false
        InTreePluginPortworxUnregister: alpha default=false
        InTreePluginRBDUnregister: alpha default=false
        IngressClassNamespacedParams: ga default=true locked
        JobMutableNodeSchedulingDirectives: beta default=true
        JobReadyPods: alpha default=false
        JobTrackingWithFinalizers: beta default=true
        KubeletPodResourcesGetAllocatable: beta default=true
        NodeLease: absent
        OpenAPIEnums: alpha default=false
        OpenAPIV3: alpha default=false
        PodAndContainerStatsFromCRI: alpha default=false
        PodSecurity: beta default=true
        RecoverVolumeExpansionFailure: alpha default=false
        ServerSideFieldValidation: alpha default=false
        ServiceAccountIssuerDiscovery: absent
        StartupProbe: absent
        StatefulSetAutoDeletePVC: alpha default=false
        StatefulSetMinReadySeconds: beta default=true
        StorageObjectInUseProtection: ga default=true locked
        SupportNodePidsLimit: absent
        SupportPodPidsLimit: absent
        Sysctls: absent
        TTLAfterFinished: ga default=true locked
        TopologyAwareHints: beta default=false
        VolumeSubpath: ga default=true locked
        WindowsHostProcessContainers: beta default=true
        csiMigrationRBD: alpha default=false
      kube-apiserver-flags:
        log-json-info-buffer-size: present
        log-json-split-stream: boolean
        shutdown-send-retry-after: boolean
      kube-controller-manager-flags:
        concurrent-ephemeralvolume-syncs: present
        log-json-info-buffer-size: present
        log-json-split-stream: boolean
      kube-scheduler-flags:
        log-json-info-buffer-size: present
        log-json-split-stream: boolean
        policy-config-file: absent
        policy-configmap: absent
        policy-configmap-namespace: absent
        use-legacy-policy-config: absent
      kubeadm-gates:
        UnversionedKubeletConfigMap: present
      kubelet-fields:
        logging.flushFrequency: present
        logging.options: present
        logging.options.json: present
        logging.options.json.infoBufferSize: present
        logging.options.json.splitStream: present
        logging.verbosity: present
        logging.vmodule: present
        registerNode: present
        registerWithTaints: present
        registerWithTaints[].effect: present
        registerWithTaints[].key: present
        registerWithTaints[].timeAdded: present
        registerWithTaints[].value: present
        shutdownGracePeriodByPodPriority: present
        shutdownGracePeriodByPodPriority[].priority: present
        shutdownGracePeriodByPodPriority[].shutdownGracePeriodSeconds: present
      kubelet-flags:
        experimental-bootstrap-kubeconfig: absent
        log-json-info-buffer-size: present
        log-json-split-stream: boolean
        seccomp-profile-root: absent
    patches:
      - table: kube-apiserver-flags
        name: aggregator-reject-forwarding-redirect
        lastBefore: 10
        firstAfter: 11
        before: absent
        after: boolean
        source: upstream
      - table: gates
        name: JobTrackingWithFinalizers
        lastBefore: 6
        firstAfter: 9
        before: beta default=true
        after: beta default=false
        source: upstream
  - version: 1.24.3
    source: binary
    changes:
      gates:
        AnyVolumeDataSource: beta default=true
        CSIMigrationAzureDisk: ga default=true
        CSIMigrationAzureFile: beta default=true
        CSIMigrationOpenStack: ga default=true locked
        CSIMigrationRBD: alpha default=false
        CSIStorageCapacity: ga default=true locked
        CSRDuration: ga default=true locked
        ContextualLogging: alpha default=false only=kube-apiserver,kube-controller-manager,kube-scheduler,kubelet
        ControllerManagerLeaderMigration: ga default=true locked
        CronJobTimeZone: alpha default=false
        DefaultPodTopologySpread: ga default=true locked
        DynamicKubeletConfig: deprecated default=false locked locked-in=kubelet
        EfficientWatchResumption: ga default=true locked
        ExpandCSIVolumes: ga default=true
        ExpandInUsePersistentVolumes: ga default=true
        ExpandPersistentVolumes: ga default=true
        GRPCContainerProbe: beta default=true
        GracefulNodeShutdownBasedOnPodPriority: beta default=true
        HugePageStorageMediumSize: absent
        IdentifyPodOS: beta default=true
        ImmutableEphemeralVolumes: absent
        IndexedJob: ga default=true locked
        JobReadyPods: beta default=true
        JobTrackingWithFinalizers: beta default=false
        KubeletCredentialProviders: beta default=true
        LegacyServiceAccountTokenNoAutoGeneration: beta default=true
        MaxUnavailableStatefulSet: alpha default=false
        MinDomainsInPodTopologySpread: alpha default=false
        MixedProtocolLBService: beta default=true
        NamespaceDefaultLabelName: absent
        NetworkPolicyStatus: alpha default=false
        NodeOutOfServiceVolumeDetach: alpha default=false
        NonPreemptingPriority: ga default=true locked
        OpenAPIEnums: beta default=true
        OpenAPIV3: beta default=true
        PodAffinityNamespaceSelector: ga default=true locked
        PodOverhead: ga default=true locked
        PreferNominatedNode: ga default=true locked
        RemoveSelfLink: ga default=true locked
        RuntimeClass: absent
        ServiceIPStaticSubrange: alpha default=false
        ServiceLBNodePortControl: ga default=true locked
        ServiceLoadBalancerClass: ga default=true locked
        SetHostnameAsFQDN: absent
        StreamingProxyRedirects: absent
        SuspendJob: ga default=true locked
        TopologyAwareHints: beta default=true
        ValidateProxyRedirects: absent
        WarningHeaders: absent
        csiMigrationRBD: absent
      kube-apiserver-flags:
        address: absent
        deserialization-cache-size: absent
        enable-swagger-ui: absent
        experimental-encryption-provider-config: absent
        experimental-logging-sanitization: absent
        insecure-bind-address: absent
        insecure-port: absent
        port: absent
        target-ram-mb: absent
      kube-controller-manager-flags:
        address: absent
        deployment-controller-sync-period: absent
        experimental-logging-sanitization: absent
        port: absent
      kube-proxy-flags:
        pod-bridge-interface: present
        pod-interface-name-prefix: present
      kube-scheduler-flags:
        address: absent
        experimental-logging-sanitization: absent
        pod-max-in-unschedulable-pods-duration: present
        port: absent
      kubeadm-gates:
        IPv6DualStack: absent
      kubelet-fields:
        logging.sanitization: absent
      kubelet-flags:
        cni-bin-dir: absent
        cni-cache-dir: absent
        cni-conf-dir: absent
        docker: absent
        docker-endpoint: absent
        docker-env-metadata-whitelist: absent
        docker-only: absent
        docker-root: absent
        docker-tls: absent
        docker-tls-ca: absent
        docker-tls-cert: absent
        docker-tls-key: absent
        dynamic-config-dir: absent
        experimental-check-node-capabilities-before-mount: absent
        experimental-dockershim-root-directory: absent
        experimental-logging-sanitization: absent
        image-pull-progress-deadline: absent
        network-plugin: absent
        network-plugin-mtu: absent
        non-masquerade-cidr: absent
        really-crash-for-testing: absent
    patches:
      - table: kube-apiserver-flags
        name: aggregator-reject-forwarding-redirect
        lastBefore: 4
        firstAfter: 5
        before: absent
        after: boolean
        source: upstream
  - version: 1.25.3
    source: binary
    changes:
      admission-plugins:
        PodSecurityPolicy: absent
      gates:
        CSIInlineVolume: ga default=true locked
        CSIMigration: ga default=true locked
        CSIMigrationAWS: ga default=true locked
        CSIMigrationAzureDisk: ga default=true locked
        CSIMigrationGCE: ga default=true locked
        CSIMigrationPortworx: beta default=false
        CSIMigrationvSphere: beta default=true
        CSINodeExpandSecret: alpha default=false
        CSIServiceAccountToken: absent
        CSIVolumeFSGroupPolicy: absent
        ConfigurableFSGroupPolicy: absent
        ContainerCheckpoint: alpha default=false
        CronJobTimeZone: beta default=true
        CustomResourceValidationExpressions: beta default=true
        DaemonSetUpdateSurge: ga default=true locked
        DisableAcceleratorUsageMetrics: ga default=true locked
        EndpointSlice: absent
        EndpointSliceNodeName: absent
        EndpointSliceProxying: absent
        EphemeralContainers: ga default=true locked
        GenericEphemeralVolume: absent
        IPTablesOwnershipCleanup: alpha default=false
        IPv6DualStack: ga default=true locked only=kube-controller-manager
        IdentifyPodOS: ga default=true locked
        IngressClassNamespacedParams: absent
        JobPodFailurePolicy: alpha default=false
        JobTrackingWithFinalizers: beta default=true
        KMSv2: alpha default=false
        KubeletTracing: alpha default=false
        LocalStorageCapacityIsolation: ga default=true locked
        LoggingAlphaOptions: alpha default=false only=kube-apiserver,kube-controller-manager,kube-scheduler,kubelet
        LoggingBetaOptions: beta default=true only=kube-apiserver,kube-controller-manager,kube-scheduler,kubelet
        MatchLabelKeysInPodTopologySpread: alpha default=false
        MinDomainsInPodTopologySpread: beta default=false
        MultiCIDRRangeAllocator: alpha default=false
        NetworkPolicyEndPort: ga default=true locked
        NodeInclusionPolicyInPodTopologySpread: alpha default=false
        PodDisruptionBudget: absent
        PodDisruptionConditions: alpha default=false
        PodHasNetworkCondition: alpha default=false
        PodSecurity: ga default=true locked
        ProbeTerminationGracePeriod: beta default=true
        RetroactiveDefaultStorageClass: alpha default=false
        SELinuxMountReadWriteOncePod: alpha default=false
        SeccompDefault: beta default=true
        SelectorIndex: absent
        ServerSideFieldValidation: beta default=true
        ServiceIPStaticSubrange: beta default=true
        StatefulSetMinReadySeconds: ga default=true locked
        StorageObjectInUseProtection: absent
        TTLAfterFinished: absent
        UserNamespacesStatelessPodsSupport: alpha default=false
        VolumeSubpath: absent
        WindowsEndpointSliceProxying: absent
      kube-apiserver-flags:
        aggregator-reject-forwarding-redirect: boolean
        etcd-readycheck-timeout: present
        service-account-api-audiences: absent
      kube-controller-manager-flags:
        deleting-pods-burst: absent
        deleting-pods-qps: absent
        experimental-cluster-signing-duration: absent
        register-retry-count: absent
      kubelet-fields:
        localStorageCapacityIsolation: present
        tracing: present
        tracing.endpoint: present
        tracing.samplingRatePerMillion: present
      kubelet-flags:
        experimental-kernel-memcg-notification: absent
        local-storage-capacity-isolation: boolean
    patches:
      - table: kube-apiserver-flags
        name: aggregator-reject-forwarding-redirect
        lastBefore: 0
        firstAfter: 1
        before: absent
        after: boolean
        source: upstream
      - table: gates
        name: LocalStorageCapacityIsolationFSQuotaMonitoring
        lastBefore: 0
        firstAfter: 3
        before: beta default=true
        after: alpha default=false
        source: upstream
      - table: gates
        name: UnauthenticatedHTTP2DOSMitigation
        lastBefore: 14
        firstAfter: 15
        before: absent
        after: beta default=false
        source: upstream
  - version: "1.26"
    source: upstream
    changes:
      admission-plugins:
        ValidatingAdmissionPolicy: present
      gates:
        APISelfSubjectReview: alpha default=false
        APIServerIdentity: beta default=true
        AggregatedDiscoveryEndpoint: alpha default=false
        CPUManager: ga default=true locked
        CSIMigrationAzureFile: ga default=true
        CSIMigrationOpenStack: absent
        CSIMigrationvSphere: ga default=true
        CSRDuration: absent
        ComponentSLIs: alpha default=false
        ConsistentHTTPGetHandlers: ga default=true
        CrossNamespaceVolumeDataSource: alpha default=false
        DefaultPodTopologySpread: absent
        DelegateFSGroupToCSIDriver: ga default=true locked
        DevicePlugins: ga default=true locked
        DryRun: ga default=true locked
        DynamicKubeletConfig: absent
        DynamicResourceAllocation: alpha default=false
        EndpointSliceTerminatingCondition: ga default=true locked
        EventedPLEG: alpha default=false
        ExpandedDNSConfig: beta default=true
        IndexedJob: absent
        JobPodFailurePolicy: beta default=true
        JobTrackingWithFinalizers: ga default=true locked
        KubeletCredentialProviders: ga default=true locked
        LegacyServiceAccountTokenNoAutoGeneration: ga default=true
        LegacyServiceAccountTokenTracking: alpha default=false
        MinimizeIPTablesRestore: alpha default=false
        MixedProtocolLBService: ga default=true locked
        NodeInclusionPolicyInPodTopologySpread: beta default=true
        NodeOutOfServiceVolumeDetach: beta default=true
        NonPreemptingPriority: absent
        PDBUnhealthyPodEvictionPolicy: alpha default=false
        PodAffinityNamespaceSelector: absent
        PodDisruptionConditions: beta default=true
        PodOverhead: absent
        PodSchedulingReadiness: alpha default=false
        PreferNominatedNode: absent
        ProxyTerminatingEndpoints: beta default=true
        RetroactiveDefaultStorageClass: beta default=true
        ServerSideApply: ga default=true locked
        ServiceIPStaticSubrange: ga default=true locked
        ServiceInternalTrafficPolicy: ga default=true locked
        ServiceLBNodePortControl: absent
        ServiceLoadBalancerClass: absent
        StatefulSetStartOrdinal: alpha default=false
        SuspendJob: absent
        TopologyManagerPolicyAlphaOptions: alpha default=false
        TopologyManagerPolicyBetaOptions: beta default=false
        TopologyManagerPolicyOptions: alpha default=false
        UnauthenticatedHTTP2DOSMitigation: beta default=false
        ValidatingAdmissionPolicy: alpha default=false
        WindowsHostNetwork: alpha default=true
        WindowsHostProcessContainers: ga default=true locked
      kube-apiserver-flags:
        add-dir-header: absent
        alsologtostderr: absent
        encryption-provider-config-automatic-reload: boolean
        identity-lease-duration-seconds: absent
        identity-lease-renew-interval-seconds: absent
        log-backtrace-at: absent
        log-dir: absent
        log-file: absent
        log-file-max-size: absent
        logtostderr: absent
        one-output: absent
        skip-headers: absent
        skip-log-headers: absent
        stderrthreshold: absent
      kube-controller-manager-flags:
        add-dir-header: absent
        alsologtostderr: absent
        concurrent-horizontal-pod-autoscaler-syncs: present
        log-backtrace-at: absent
        log-dir: absent
        log-file: absent
        log-file-max-size: absent
        logtostderr: absent
        one-output: absent
        skip-headers: absent
        skip-log-headers: absent
        stderrthreshold: absent
      kube-proxy-flags:
        add-dir-header: absent
        alsologtostderr: absent
        iptables-localhost-nodeports: boolean
        log-backtrace-at: absent
        log-dir: absent
        log-file: absent
        log-file-max-size: absent
        logtostderr: absent
        one-output: absent
        skip-headers: absent
        skip-log-headers: absent
        stderrthreshold: absent
        udp-timeout: absent
      kube-scheduler-flags:
        add-dir-header: absent
        alsologtostderr: absent
        log-backtrace-at: absent
        log-dir: absent
        log-file: absent
        log-file-max-size: absent
        logtostderr: absent
        one-output: absent
        skip-headers: absent
        skip-log-headers: absent
        stderrthreshold: absent
      kubeadm-gates:
        UnversionedKubeletConfigMap: absent
      kubelet-fields:
        topologyManagerPolicyOptions: present
      kubelet-flags:
        add-dir-header: absent
        alsologtostderr: absent
        log-backtrace-at: absent
        log-dir: absent
        log-file: absent
        log-file-max-size: absent
        logtostderr: absent
        one-output: absent
        skip-headers: absent
        skip-log-headers: absent
        stderrthreshold: absent
        topology-manager-policy-options: present
    patches:
      - table: gates
        name: CSIMigrationvSphere
        lastBefore: 2
        firstAfter: 7
        before: ga default=true locked
        after: ga default=true
        source: upstream
      - table: gates
        name: UnauthenticatedHTTP2DOSMitigation
        lastBefore: 9
        firstAfter: 10
        before: absent
        after: beta default=false
        source: upstream
  - version: "1.27"
    source: upstream
    changes:
      admission-plugins:
        ClusterTrustBundleAttest: present
      gates:
        APISelfSubjectReview: beta default=true
        APIServerTracing: beta default=true
        AdmissionWebhookMatchConditions: alpha default=false
        AdvancedAuditing: ga default=true locked
        AggregatedDiscoveryEndpoint: beta default=true
        CSIInlineVolume: absent
        CSIMigration: absent
        CSIMigrationAWS: absent
        CSIMigrationAzureDisk: absent
        CSIMigrationAzureFile: ga default=true locked
        CSIMigrationvSphere: ga default=true locked
        CSINodeExpandSecret: beta default=true
        CloudControllerManagerWebhook: alpha default=false
        CloudDualStackNodeIPs: alpha default=false
        ClusterTrustBundle: alpha default=false
        ComponentSLIs: beta default=true
        ContextualLogging: alpha default=false
        ControllerManagerLeaderMigration: absent
        CronJobTimeZone: ga default=true locked
        DaemonSetUpdateSurge: absent
        DownwardAPIHugePages: ga default=true locked
        ElasticIndexedJob: beta default=true
        EphemeralContainers: absent
        ExpandCSIVolumes: absent
        ExpandInUsePersistentVolumes: absent
        ExpandPersistentVolumes: absent
        GRPCContainerProbe: ga default=true locked
        HPAContainerMetrics: beta default=true
        IPTablesOwnershipCleanup: beta default=true
        IPv6DualStack: absent
        IdentifyPodOS: absent
        InPlacePodVerticalScaling: alpha default=false
        JobMutableNodeSchedulingDirectives: ga default=true locked
        KMSv2: beta default=true
        KubeletPodResourcesDynamicResources: alpha default=false
        KubeletPodResourcesGet: alpha default=false
        KubeletTracing: beta default=true
        LegacyServiceAccountTokenNoAutoGeneration: ga default=true locked
        LegacyServiceAccountTokenTracking: beta default=true
        LocalStorageCapacityIsolation: absent
        LoggingAlphaOptions: alpha default=false
        LoggingBetaOptions: beta default=true
        MatchLabelKeysInPodTopologySpread: beta default=true
        MinDomainsInPodTopologySpread: beta default=true
        MinimizeIPTablesRestore: beta default=true
        MultiCIDRServiceAllocator: alpha default=false
        NetworkPolicyEndPort: absent
        NewVolumeManagerReconstruction: beta default=false
        NodeLogQuery: alpha default=false
        OpenAPIV3: ga default=true locked
        PDBUnhealthyPodEvictionPolicy: beta default=true
        PodSchedulingReadiness: beta default=true
        ReadWriteOncePod: beta default=true
        SELinuxMountReadWriteOncePod: beta default=false
        SeccompDefault: ga default=true locked
        SecurityContextDeny: alpha default=false
        ServerSideFieldValidation: ga default=true locked
        ServiceNodePortStaticSubrange: alpha default=false
        StableLoadBalancerNodeSet: beta default=true
        StatefulSetAutoDeletePVC: beta default=true
        StatefulSetMinReadySeconds: absent
        StatefulSetStartOrdinal: beta default=true
        TopologyManager: ga default=true locked
        WatchFromStorageWithoutResourceVersion: beta default=false
        WatchList: alpha default=false
      kube-apiserver-flags:
        debug-socket-path: present
        master-service-namespace: absent
        shutdown-watch-termination-grace-period: present
      kube-controller-manager-flags:
        enable-taint-manager: absent
        pod-eviction-timeout: absent
      kubeadm-gates:
        EtcdLearnerMode: present
      kubelet-fields:
        containerRuntimeEndpoint: present
        enableSystemLogQuery: present
        imageServiceEndpoint: present
        maxParallelImagePulls: present
      kubelet-flags:
        container-runtime: absent
        master-service-namespace: absent
    patches:
      - table: gates
        name: EventedPLEG
        lastBefore: 7
        firstAfter: 10
        before: beta default=false
        after: alpha default=false
        source: upstream
      - table: gates
        name: NewVolumeManagerReconstruction
        lastBefore: 1
        firstAfter: 2
        before: beta default=true
        after: beta default=false
        source: upstream
      - table: gates
        name: SELinuxMountReadWriteOncePod
        lastBefore: 1
        firstAfter: 2
        before: beta default=true
        after: beta default=false
        source: upstream
      - table: gates
        name: UnauthenticatedHTTP2DOSMitigation
        lastBefore: 6
        firstAfter: 7
        before: absent
        after: beta default=false
        source: upstream
      - table: gates
        name: WatchFromStorageWithoutResourceVersion
        lastBefore: 12
        firstAfter: 13
        before: absent
        after: beta default=false
        source: upstream
  - version: "1.28"
    source: upstream
    changes:
      gates:
        APISelfSubjectReview: ga default=true locked
        AdmissionWebhookMatchConditions: beta default=true
        AdvancedAuditing: absent
        CRDValidationRatcheting: alpha default=false
        CSIMigrationGCE: absent
        CSIMigrationRBD: deprecated default=false
        CSIStorageCapacity: absent
        ConsistentListFromCache: alpha default=false
        CronJobsScheduledAnnotation: beta default=true
        DefaultHostNetworkHostPortsInPodTemplates: deprecated default=false
        DelegateFSGroupToCSIDriver: absent
        DevicePluginCDIDevices: alpha default=false
        DevicePlugins: absent
        DisableAcceleratorUsageMetrics: absent
        DryRun: absent
        EndpointSliceTerminatingCondition: absent
        ExpandedDNSConfig: ga default=true locked
        ExperimentalHostUserNamespaceDefaulting: deprecated default=false locked
        IPTablesOwnershipCleanup: ga default=true locked
        InTreePluginRBDUnregister: deprecated default=false
        JobBackoffLimitPerIndex: alpha default=false
        JobPodReplacementPolicy: alpha default=false
        KMSv1: deprecated default=true
        KMSv2KDF: beta default=false
        KubeProxyDrainingTerminatingNodes: alpha default=false
        KubeletCgroupDriverFromCRI: alpha default=false
        KubeletCredentialProviders: absent
        KubeletPodResources: ga default=true locked
        KubeletPodResourcesGetAllocatable: ga default=true locked
        LegacyServiceAccountTokenCleanUp: alpha default=false
        LegacyServiceAccountTokenTracking: ga default=true locked
        MinimizeIPTablesRestore: ga default=true locked
        MixedProtocolLBService: absent
        NetworkPolicyStatus: absent
        NewVolumeManagerReconstruction: beta default=true
        NodeOutOfServiceVolumeDetach: ga default=true locked
        NodeSwap: beta default=false
        PersistentVolumeLastPhaseTransitionTime: alpha default=false
        PodHasNetworkCondition: absent
        PodHostIPs: alpha default=false
        PodIndexLabel: beta default=true
        PodReadyToStartContainersCondition: alpha default=false
        PodSecurity: absent
        ProbeTerminationGracePeriod: ga default=true locked
        ProxyTerminatingEndpoints: ga default=true locked
        RetroactiveDefaultStorageClass: ga default=true locked
        SELinuxMountReadWriteOncePod: beta default=true
        SchedulerQueueingHints: beta default=false
        SeparateCacheWatchRPC: beta default=true
        ServiceIPStaticSubrange: absent
        ServiceInternalTrafficPolicy: absent
        ServiceNodePortStaticSubrange: beta default=true
        SidecarContainers: alpha default=false
        SkipReadOnlyValidationGCE: alpha default=false
        TopologyManagerPolicyBetaOptions: beta default=true
        TopologyManagerPolicyOptions: beta default=true
        UnknownVersionInteroperabilityProxy: alpha default=false
        UserNamespacesStatelessPodsSupport: absent
        UserNamespacesSupport: alpha default=false
        ValidatingAdmissionPolicy: beta default=false
        WindowsHostProcessContainers: absent
      kube-apiserver-flags:
        peer-advertise-ip: present
        peer-advertise-port: present
        peer-ca-file: present
      kube-controller-manager-flags:
        concurrent-cron-job-syncs: present
        concurrent-job-syncs: present
        concurrent-validating-admission-policy-status-syncs: present
        legacy-service-account-token-clean-up-period: present
      kube-proxy-flags:
        log-json-info-buffer-size: present
        log-json-split-stream: boolean
        logging-format: present
      kube-scheduler-flags:
        lock-object-name: absent
        lock-object-namespace: absent
      kubeadm-gates:
        UpgradeAddonsBeforeControlPlane: present
      kubelet-flags:
        config-dir: present
    patches:
      - table: gates
        name: EventedPLEG
        lastBefore: 4
        firstAfter: 8
        before: beta default=false
        after: alpha default=false
        source: upstream
      - table: gates
        name: SchedulerQueueingHints
        lastBefore: 4
        firstAfter: 8
        before: beta default=true
        after: beta default=false
        source: upstream
      - table: gates
        name: SeparateCacheWatchRPC
        lastBefore: 7
        firstAfter: 8
        before: absent
        after: beta default=true
        source: upstream
      - table: gates
        name: UnauthenticatedHTTP2DOSMitigation
        lastBefore: 2
        firstAfter: 3
        before: absent
        after: beta default=false
        source: upstream
      - table: gates
        name: WatchFromStorageWithoutResourceVersion
        lastBefore: 8
        firstAfter: 9
        before: absent
        after: beta default=false
        source: upstream
  - version: 1.29.4
    source: binary
    changes:
      gates:
        APIListChunking: ga default=true locked
        APIPriorityAndFairness: ga default=true locked
        AllowServiceLBStatusOnNonLB: deprecated default=false
        CSIMigrationvSphere: absent
        CSINodeExpandSecret: ga default=true locked
        CloudDualStackNodeIPs: beta default=true
        ClusterTrustBundleProjection: alpha default=false
        CronJobTimeZone: absent
        CustomResourceValidationExpressions: ga default=true locked
        DevicePluginCDIDevices: beta default=true
        DisableCloudProviders: beta default=true
        DisableKubeletCloudCredentialProviders: beta default=true
        DisableNodeKubeProxyVersion: alpha default=false
        DownwardAPIHugePages: absent
        GRPCContainerProbe: absent
        ImageMaximumGCAge: alpha default=false
        JobBackoffLimitPerIndex: beta default=true
        JobMutableNodeSchedulingDirectives: absent
        JobPodReplacementPolicy: beta default=true
        JobReadyPods: ga default=true locked
        JobTrackingWithFinalizers: absent
        KMSv1: deprecated default=false
        KMSv2: ga default=true locked
        KMSv2KDF: ga default=true locked
        KubeletSeparateDiskGC: alpha default=false
        LegacyServiceAccountTokenCleanUp: beta default=true
        LegacyServiceAccountTokenNoAutoGeneration: absent
        LoadBalancerIPMode: alpha default=false
        MatchLabelKeysInPodAffinity: alpha default=false
        MultiCIDRRangeAllocator: absent
        NFTablesProxyMode: alpha default=false
        OpenAPIV3: absent
        PersistentVolumeLastPhaseTransitionTime: beta default=true
        PodHostIPs: beta default=true
        PodLifecycleSleepAction: alpha default=false
        PodReadyToStartContainersCondition: beta default=true
        ProbeTerminationGracePeriod: absent
        ReadWriteOncePod: ga default=true locked
        RemainingItemCount: ga default=true locked
        RetroactiveDefaultStorageClass: absent
        RuntimeClassInImageCriApi: alpha default=false
        SeccompDefault: absent
        SeparateTaintEvictionController: beta default=true
        ServiceAccountTokenJTI: alpha default=false
        ServiceAccountTokenNodeBinding: alpha default=false
        ServiceAccountTokenNodeBindingValidation: alpha default=false
        ServiceAccountTokenPodNodeInfo: alpha default=false
        ServiceNodePortStaticSubrange: ga default=true locked
        SidecarContainers: beta default=true
        SkipReadOnlyValidationGCE: deprecated default=true
        StructuredAuthenticationConfiguration: alpha default=false
        StructuredAuthorizationConfiguration: alpha default=false
        TopologyManager: absent
        TranslateStreamCloseWebsocketRequests: alpha default=false
        UnauthenticatedHTTP2DOSMitigation: beta default=true
        UserNamespacesPodSecurityStandards: alpha default=false
        VolumeAttributesClass: alpha default=false
        ZeroLimitedNominalConcurrencyShares: beta default=false
      kube-apiserver-flags:
        allow-metric-labels-manifest: present
        authentication-config: present
        authorization-config: present
      kube-controller-manager-flags:
        allow-metric-labels-manifest: present
      kube-proxy-flags:
        conntrack-tcp-be-liberal: boolean
        conntrack-udp-timeout: present
        conntrack-udp-timeout-stream: present
        init-only: boolean
      kube-scheduler-flags:
        allow-metric-labels-manifest: present
      kubelet-fields:
        imageMaximumGCAge: present
    patches:
      - table: gates
        name: EventedPLEG
        lastBefore: 0
        firstAfter: 1
        before: beta default=false
        after: alpha default=false
        source: upstream
      - table: gates
        name: SeparateCacheWatchRPC
        lastBefore: 2
        firstAfter: 3
        before: absent
        after: beta default=true
        source: upstream
      - table: gates
        name: WatchFromStorageWithoutResourceVersion
        lastBefore: 3
        firstAfter: 4
        before: absent
        after: beta default=false
        source: upstream
  - version: 1.30.3
    source: binary
    changes:
      admission-plugins:
        SecurityContextDeny: absent
      gates:
        APISelfSubjectReview: absent
        APIServingWithRoutine: beta default=true
        AdmissionWebhookMatchConditions: ga default=true locked
        AggregatedDiscoveryEndpoint: ga default=true locked
        AppArmorFields: beta default=true
        CRDValidationRatcheting: beta default=true
        CSIMigrationAzureFile: absent
        CloudDualStackNodeIPs: ga default=true locked
        ConsistentHTTPGetHandlers: ga default=true locked
        ContainerCheckpoint: beta default=true
        ContextualLogging: beta default=true
        CustomResourceFieldSelectors: alpha default=false
        ExpandedDNSConfig: absent
        ExperimentalHostUserNamespaceDefaulting: absent
        HPAContainerMetrics: ga default=true locked
        IPTablesOwnershipCleanup: absent
        ImageMaximumGCAge: beta default=true
        InformerResourceVersion: alpha default=false
        JobManagedBy: alpha default=false
        JobSuccessPolicy: alpha default=false
        KubeProxyDrainingTerminatingNodes: beta default=true
        KubeletPodResources: absent
        KubeletPodResourcesGetAllocatable: absent
        LegacyServiceAccountTokenCleanUp: ga default=true locked
        LegacyServiceAccountTokenTracking: absent
        LoadBalancerIPMode: beta default=true
        MinDomainsInPodTopologySpread: ga default=true locked
        MinimizeIPTablesRestore: absent
        MutatingAdmissionPolicy: alpha default=false
        NewVolumeManagerReconstruction: ga default=true locked
        NodeLogQuery: beta default=false
        NodeSwap: beta default=true
        PodHostIPs: ga default=true locked
        PodLifecycleSleepAction: beta default=true
        PodSchedulingReadiness: ga default=true locked
        PortForwardWebsockets: alpha default=false
        ProxyTerminatingEndpoints: absent
        RecursiveReadOnlyMounts: alpha default=false
        RelaxedEnvironmentVariableValidation: alpha default=false
        RemoveSelfLink: absent
        RetryGenerateName: alpha default=false
        SELinuxMount: alpha default=false
        SecurityContextDeny: absent
        ServiceAccountTokenJTI: beta default=true
        ServiceAccountTokenNodeBindingValidation: beta default=true
        ServiceAccountTokenPodNodeInfo: beta default=true
        ServiceTrafficDistribution: alpha default=false
        StableLoadBalancerNodeSet: ga default=true locked
        StorageNamespaceIndex: beta default=true
        StorageVersionMigrator: alpha default=false
        StrictCostEnforcementForVAP: beta default=false
        StrictCostEnforcementForWebhooks: beta default=false
        StructuredAuthenticationConfiguration: beta default=true
        StructuredAuthorizationConfiguration: beta default=true
        TranslateStreamCloseWebsocketRequests: beta default=true
        UserNamespacesSupport: beta default=false
        ValidatingAdmissionPolicy: ga default=true locked
        WatchListClient: beta default=false
        ZeroLimitedNominalConcurrencyShares: ga default=true locked
      kube-apiserver-flags:
        log-text-info-buffer-size: present
        log-text-split-stream: boolean
      kube-controller-manager-flags:
        disable-force-detach-on-timeout: boolean
        log-text-info-buffer-size: present
        log-text-split-stream: boolean
      kube-proxy-flags:
        log-text-info-buffer-size: present
        log-text-split-stream: boolean
      kube-scheduler-flags:
        log-text-info-buffer-size: present
        log-text-split-stream: boolean
      kubeadm-gates:
        WaitForAllControlPlaneComponents: present
      kubelet-fields:
        containerLogMaxWorkers: present
        containerLogMonitorInterval: present
        logging.options.text: present
        logging.options.text.infoBufferSize: present
        logging.options.text.splitStream: present
        podLogsDir: present
      kubelet-flags:
        azure-container-registry-config: absent
        log-text-info-buffer-size: present
        log-text-split-stream: boolean
    patches:
      - table: gates
        name: APIServingWithRoutine
        lastBefore: 3
        firstAfter: 4
        before: beta default=true
        after: alpha default=false
        source: upstream
      - table: gates
        name: OrderedNamespaceDeletion
        lastBefore: 10
        firstAfter: 11
        before: absent
        after: beta default=false
        source: upstream
      - table: gates
        name: StrictCostEnforcementForVAP
        lastBefore: 1
        firstAfter: 2
        before: absent
        after: beta default=false
        source: upstream
      - table: gates
        name: StrictCostEnforcementForWebhooks
        lastBefore: 1
        firstAfter: 2
        before: absent
        after: beta default=false
        source: upstream
  - version: 1.31.4
    source: binary
    changes:
      admission-plugins:
        PersistentVolumeLabel: absent
      gates:
        APIPriorityAndFairness: absent
        APIServingWithRoutine: alpha default=false
        AllowDNSOnlyNodeCSR: deprecated default=false
        AllowInsecureKubeletCertificateSigningRequests: deprecated default=false
        AnonymousAuthConfigurableEndpoints: alpha default=false
        AppArmor: ga default=true locked
        AppArmorFields: ga default=true locked
        AuthorizeNodeWithSelectors: alpha default=false
        AuthorizeWithSelectors: alpha default=false
        CSIMigrationPortworx: beta default=true
        CSIMigrationRBD: absent
        CSINodeExpandSecret: absent
        ConcurrentWatchObjectDecode: beta default=false
        ConsistentHTTPGetHandlers: absent
        ConsistentListFromCache: beta default=true
        CoordinatedLeaderElection: alpha default=false
        CustomResourceFieldSelectors: beta default=true
        CustomResourceValidationExpressions: absent
        DRAControlPlaneController: alpha default=false
        DefaultHostNetworkHostPortsInPodTemplates: absent
        DevicePluginCDIDevices: ga default=true locked
        DisableAllocatorDualWrite: alpha default=false
        DisableCloudProviders: ga default=true locked
        DisableKubeletCloudCredentialProviders: ga default=true locked
        DisableNodeKubeProxyVersion: deprecated default=false
        ElasticIndexedJob: ga default=true locked
        HonorPVReclaimPolicy: beta default=true
        ImageVolume: alpha default=false
        InTreePluginAWSUnregister: absent
        InTreePluginAzureDiskUnregister: absent
        InTreePluginAzureFileUnregister: absent
        InTreePluginGCEUnregister: absent
        InTreePluginOpenStackUnregister: absent
        InTreePluginRBDUnregister: absent
        InTreePluginvSphereUnregister: absent
        JobPodFailurePolicy: ga default=true locked
        JobReadyPods: absent
        JobSuccessPolicy: beta default=true
        KubeProxyDrainingTerminatingNodes: ga default=true locked
        KubeletCgroupDriverFromCRI: beta default=true
        KubeletSeparateDiskGC: beta default=true
        LocalStorageCapacityIsolationFSQuotaMonitoring: beta default=false
        LogarithmicScaleDown: ga default=true locked
        MatchLabelKeysInPodAffinity: beta default=true
        MultiCIDRServiceAllocator: beta default=false
        NFTablesProxyMode: beta default=true
        PDBUnhealthyPodEvictionPolicy: ga default=true locked
        PersistentVolumeLastPhaseTransitionTime: ga default=true locked
        PodDisruptionConditions: ga default=true locked
        PortForwardWebsockets: beta default=true
        ProcMountType: beta default=false
        ReadWriteOncePod: absent
        RecursiveReadOnlyMounts: beta default=true
        ReloadKubeletServerCertificateFile: beta default=true
        ResilientWatchCacheInitialization: beta default=true
        ResourceHealthStatus: alpha default=false
        RetryGenerateName: beta default=true
        ServiceAccountTokenNodeBinding: beta default=true
        ServiceNodePortStaticSubrange: absent
        ServiceTrafficDistribution: beta default=true
        SkipReadOnlyValidationGCE: absent
        StatefulSetStartOrdinal: ga default=true locked
        SupplementalGroupsPolicy: alpha default=false
        VolumeAttributesClass: beta default=false
        WatchCacheInitializationPostStartHook: beta default=false
      kube-apiserver-flags:
        cloud-provider-gce-l7lb-src-cidrs: absent
        cloud-provider-gce-lb-src-cidrs: absent
        disable-http2-serving: boolean
        emulated-version: present
        storage-initialization-timeout: present
      kube-controller-manager-flags:
        cloud-provider-gce-lb-src-cidrs: absent
        disable-http2-serving: boolean
        emulated-version: present
        horizontal-pod-autoscaler-downscale-delay: absent
        horizontal-pod-autoscaler-upscale-delay: absent
        volume-host-allow-local-loopback: absent
        volume-host-cidr-denylist: absent
      kube-proxy-flags:
        proxy-port-range: absent
      kube-scheduler-flags:
        disable-http2-serving: boolean
        emulated-version: present
      kubeadm-gates:
        ControlPlaneKubeletLocalMode: present
        UpgradeAddonsBeforeControlPlane: absent
      kubelet-fields:
        failCgroupV1: present
      kubelet-flags:
        fail-cgroupv1: boolean
        iptables-drop-bit: absent
        iptables-masquerade-bit: absent
        keep-terminated-pod-volumes: absent
    patches:
      - table: gates
        name: DisableNodeKubeProxyVersion
        lastBefore: 0
        firstAfter: 1
        before: beta default=true
        after: deprecated default=false
        source: upstream
      - table: gates
        name: OrderedNamespaceDeletion
        lastBefore: 6
        firstAfter: 7
        before: absent
        after: beta default=false
        source: upstream
  - version: 1.32.3
    source: binary
    changes:
      admission-plugins:
        MutatingAdmissionPolicy: present
      gates:
        AllowOverwriteTerminationGracePeriodSeconds: deprecated default=false
        AllowServiceLBStatusOnNonLB: deprecated default=false locked
        AllowUnsafeMalformedObjectDeletion: alpha default=false
        AnonymousAuthConfigurableEndpoints: beta default=true
        AuthorizeNodeWithSelectors: beta default=true
        AuthorizeWithSelectors: beta default=true
        BtreeWatchCache: beta default=true
        CBORServingAndStorage: alpha default=false
        ClientsAllowCBOR: alpha default=false
        ClientsPreferCBOR: alpha default=false
        CloudDualStackNodeIPs: absent
        ComponentFlagz: alpha default=false
        ComponentSLIs: ga default=true locked
        ComponentStatusz: alpha default=false
        CronJobsScheduledAnnotation: ga default=true locked
        CustomResourceFieldSelectors: ga default=true locked
        DRAAdminAccess: alpha default=false
        DRAControlPlaneController: absent
        DRAResourceClaimDeviceStatus: alpha default=false
        DynamicResourceAllocation: beta default=false
        ExternalServiceAccountTokenSigner: alpha default=false
        HPAContainerMetrics: absent
        InPlacePodVerticalScalingAllocatedStatus: alpha default=false
        InPlacePodVerticalScalingExclusiveCPUs: alpha default=false
        JobManagedBy: beta default=true
        KMSv2: absent
        KMSv2KDF: absent
        KubeletCrashLoopBackOffMax: alpha default=false
        KubeletFineGrainedAuthz: alpha default=false
        KubeletRegistrationGetOnExistsOnly: deprecated default=false
        LegacyServiceAccountTokenCleanUp: absent
        LoadBalancerIPMode: ga default=true locked
        MemoryManager: ga default=true locked
        MinDomainsInPodTopologySpread: absent
        NewVolumeManagerReconstruction: absent
        NodeOutOfServiceVolumeDetach: absent
        OrderedNamespaceDeletion: beta default=false
        PodHostIPs: absent
        PodIndexLabel: ga default=true locked
        PodLevelResources: alpha default=false
        PodLifecycleSleepActionAllowZero: alpha default=false
        PodLogsQuerySplitStreams: alpha default=false
        RecoverVolumeExpansionFailure: beta default=true
        RelaxedDNSSearchValidation: alpha default=false
        RelaxedEnvironmentVariableValidation: beta default=true
        RemoteRequestHeaderUID: alpha default=false
        RetryGenerateName: ga default=true locked
        SELinuxChangePolicy: alpha default=false
        SchedulerAsyncPreemption: alpha default=false
        SchedulerQueueingHints: beta default=true
        ServerSideApply: absent
        ServerSideFieldValidation: absent
        ServiceAccountNodeAudienceRestriction: beta default=false
        ServiceAccountTokenJTI: ga default=true locked
        ServiceAccountTokenNodeBindingValidation: ga default=true locked
        ServiceAccountTokenPodNodeInfo: ga default=true locked
        SizeMemoryBackedVolumes: ga default=true locked
        StableLoadBalancerNodeSet: absent
        StatefulSetAutoDeletePVC: ga default=true locked
        StrictCostEnforcementForVAP: ga default=true locked
        StrictCostEnforcementForWebhooks: ga default=true locked
        StructuredAuthorizationConfiguration: ga default=true locked
        SystemdWatchdog: beta default=true
        TopologyManagerPolicyOptions: ga default=true
        ValidatingAdmissionPolicy: absent
        WatchList: beta default=true
        WindowsCPUAndMemoryAffinity: alpha default=false
        WindowsGracefulNodeShutdown: alpha default=false
        ZeroLimitedNominalConcurrencyShares: absent
      kube-apiserver-flags:
        requestheader-uid-headers: present
        service-account-signing-endpoint: present
      kube-controller-manager-flags:
        concurrent-daemonset-syncs: present
        requestheader-uid-headers: present
      kube-scheduler-flags:
        requestheader-uid-headers: present
      kubeadm-gates:
        NodeLocalCRISocket: present
      kubelet-fields:
        crashLoopBackOff: present
        crashLoopBackOff.maxContainerRestartPeriod: present
        singleProcessOOMKill: present
    patches:
      - table: gates
        name: OrderedNamespaceDeletion
        lastBefore: 2
        firstAfter: 3
        before: absent
        after: beta default=false
        source: upstream
  - version: 1.33.4
    source: binary
    changes:
      admission-plugins:
        PodTopologyLabels: present
      gates:
        APIListChunking: absent
        AdmissionWebhookMatchConditions: absent
        AggregatedDiscoveryEndpoint: absent
        AggregatedDiscoveryRemoveBetaType: deprecated default=true
        AllowParsingUserUIDFromCertAuth: beta default=true
        AnyVolumeDataSource: ga default=true locked
        AppArmor: absent
        AppArmorFields: absent
        BtreeWatchCache: ga default=true locked
        CPUManager: absent
        CPUManagerPolicyOptions: ga default=true locked
        CRDValidationRatcheting: ga default=true locked
        CSIMigrationPortworx: ga default=true locked
        ClusterTrustBundle: beta default=false
        ClusterTrustBundleProjection: beta default=false
        ContainerStopSignals: alpha default=false
        CoordinatedLeaderElection: beta default=false
        DRADeviceTaints: alpha default=false
        DRAPartitionableDevices: alpha default=false
        DRAPrioritizedList: alpha default=false
        DRAResourceClaimDeviceStatus: beta default=true
        DeclarativeValidation: beta default=true
        DeclarativeValidationTakeover: beta default=false
        DeploymentReplicaSetTerminatingReplicas: alpha default=false
        DisableAllocatorDualWrite: beta default=false
        DisableCPUQuotaWithExclusiveCPUs: beta default=true
        DisableCloudProviders: absent
        DisableKubeletCloudCredentialProviders: absent
        DisableNodeKubeProxyVersion: deprecated default=true
        EfficientWatchResumption: absent
        GitRepoVolumeDriver: deprecated default=false
        HPAConfigurableTolerance: alpha default=false
        HonorPVReclaimPolicy: ga default=true locked
        ImageVolume: beta default=false
        InOrderInformers: beta default=true
        InPlacePodVerticalScaling: beta default=true
        InPlacePodVerticalScalingAllocatedStatus: deprecated default=false
        JobBackoffLimitPerIndex: ga default=true locked
        JobPodFailurePolicy: absent
        JobSuccessPolicy: ga default=true locked
        KubeProxyDrainingTerminatingNodes: absent
        KubeletEnsureSecretPulledImages: alpha default=false
        KubeletFineGrainedAuthz: beta default=true
        KubeletPSI: alpha default=false
        KubeletServiceAccountTokenForCredentialProviders: alpha default=false
        LegacySidecarContainers: deprecated default=false
        ListFromCacheSnapshot: alpha default=false
        MatchLabelKeysInPodAffinity: ga default=true locked
        MultiCIDRServiceAllocator: ga default=true
        MutableCSINodeAllocatableCount: alpha default=false
        NFTablesProxyMode: ga default=true locked
        NodeInclusionPolicyInPodTopologySpread: ga default=true locked
        OrderedNamespaceDeletion: beta default=true
        PDBUnhealthyPodEvictionPolicy: absent
        PersistentVolumeLastPhaseTransitionTime: absent
        PodLifecycleSleepActionAllowZero: beta default=true
        PodObservedGenerationTracking: alpha default=false
        PodTopologyLabelsAdmission: alpha default=false
        PreferSameTrafficDistribution: alpha default=false
        ProcMountType: beta default=true
        RecursiveReadOnlyMounts: ga default=true locked
        ReduceDefaultCrashLoopBackOffDecay: alpha default=false
        RelaxedDNSSearchValidation: beta default=true
        RemainingItemCount: absent
        RemoteRequestHeaderUID: beta default=true
        SELinuxChangePolicy: beta default=true
        SELinuxMount: beta default=false
        SchedulerAsyncPreemption: beta default=true
        SchedulerPopFromBackoffQ: beta default=true
        SeparateCacheWatchRPC: deprecated default=false
        ServiceAccountNodeAudienceRestriction: beta default=true
        ServiceAccountTokenNodeBinding: ga default=true locked
        ServiceTrafficDistribution: ga default=true locked
        SidecarContainers: ga default=true locked
        StorageCapacityScoring: alpha default=false
        StorageNamespaceIndex: deprecated default=true
        StreamingCollectionEncodingToJSON: beta default=true
        StreamingCollectionEncodingToProtobuf: beta default=true
        StrictIPCIDRValidation: alpha default=false
        SupplementalGroupsPolicy: beta default=true
        TopologyAwareHints: ga default=true locked
        UserNamespacesSupport: beta default=true
        VolumeCapacityPriority: absent
        WatchBookmark: absent
        WatchFromStorageWithoutResourceVersion: deprecated default=false locked
        WatchList: beta default=false
        WinDSR: beta default=true
        WindowsHostNetwork: deprecated default=false
      kube-apiserver-flags:
        cloud-config: absent
        cloud-provider: absent
        emulation-forward-compatible: boolean
        runtime-config-emulation-forward-compatible: boolean
      kubeadm-gates:
        EtcdLearnerMode: absent
      kubelet-fields:
        imagePullCredentialsVerificationPolicy: present
        mergeDefaultEvictionSettings: present
        preloadedImagesVerificationAllowlist: present
        userNamespaces: present
        userNamespaces.idsPerPod: present
  - version: 1.34.3
    source: binary
    changes:
      gates:
        APIServerTracing: ga default=true locked
        AnonymousAuthConfigurableEndpoints: ga default=true locked
        AuthorizeNodeWithSelectors: ga default=true locked
        AuthorizeWithSelectors: ga default=true locked
        ClearingNominatedNodeNameAfterBinding: alpha default=false
        ConsistentListFromCache: ga default=true locked
        ContainerRestartRules: alpha default=false
        DRAAdminAccess: beta default=true
        DRAConsumableCapacity: alpha default=false
        DRADeviceBindingConditions: alpha default=false
        DRAExtendedResource: alpha default=false
        DRAPrioritizedList: beta default=true
        DRASchedulerFilterTimeout: beta default=true
        DetectCacheInconsistency: beta default=true
        DevicePluginCDIDevices: absent
        DisableAllocatorDualWrite: ga default=true
        DynamicResourceAllocation: ga default=true
        ElasticIndexedJob: absent
        EnvFiles: alpha default=false
        ExternalServiceAccountTokenSigner: beta default=true
        HostnameOverride: alpha default=false
        InPlacePodVerticalScalingExclusiveMemory: alpha default=false
        JobPodReplacementPolicy: ga default=true locked
        KubeletCgroupDriverFromCRI: ga default=true locked
        KubeletPSI: beta default=true
        KubeletPodResourcesDynamicResources: beta default=true
        KubeletPodResourcesGet: beta default=true
        KubeletPodResourcesListUseActivePods: deprecated default=true
        KubeletServiceAccountTokenForCredentialProviders: beta default=true
        KubeletTracing: ga default=true locked
        LegacySidecarContainers: absent
        ListFromCacheSnapshot: beta default=true
        MatchLabelKeysInPodTopologySpreadSelectorMerge: beta default=true
        MultiCIDRServiceAllocator: ga default=true locked
        MutableCSINodeAllocatableCount: beta default=false
        MutatingAdmissionPolicy: beta default=false
        NodeSwap: ga default=true locked
        NominatedNodeNameForExpectation: alpha default=false
        OrderedNamespaceDeletion: ga default=true locked
        PodCertificateRequest: alpha default=false
        PodDisruptionConditions: absent
        PodLevelResources: beta default=true
        PodLifecycleSleepAction: ga default=true locked
        PodLifecycleSleepActionAllowZero: ga default=true locked
        PodObservedGenerationTracking: beta default=true
        PreferSameTrafficDistribution: beta default=true
        PreventStaticPodAPIReferences: beta default=true
        ProbeHostPodSecurityStandards: ga default=true locked
        RecoverVolumeExpansionFailure: ga default=true locked
        RelaxedDNSSearchValidation: ga default=true locked
        RelaxedEnvironmentVariableValidation: ga default=true locked
        RelaxedServiceNameValidation: alpha default=false
        ResilientWatchCacheInitialization: ga default=true locked
        SchedulerAsyncAPICalls: beta default=false
        SchedulerQueueingHints: ga default=true locked
        SeparateTaintEvictionController: ga default=true locked
        SizeBasedListCostEstimate: beta default=true
        StatefulSetSemanticRevisionComparison: beta default=true
        StatefulSetStartOrdinal: absent
        StreamingCollectionEncodingToJSON: ga default=true locked
        StreamingCollectionEncodingToProtobuf: ga default=true locked
        StructuredAuthenticationConfiguration: ga default=true locked
        StructuredAuthenticationConfigurationEgressSelector: beta default=true
        TokenRequestServiceAccountUIDValidation: beta default=true
        VolumeAttributesClass: ga default=true
        WatchList: beta default=true
        WinDSR: ga default=true locked
        WinOverlay: ga default=true locked
        WindowsGracefulNodeShutdown: beta default=true
      kube-apiserver-flags:
        coordinated-leadership-lease-duration: present
        coordinated-leadership-renew-deadline: present
        coordinated-leadership-retry-period: present
      kubelet-flags:
        cloud-config: absent
        register-schedulable: absent
    patches:
      - table: gates
        name: SchedulerAsyncAPICalls
        lastBefore: 1
        firstAfter: 2
        before: beta default=true
        after: beta default=false
        source: upstream
      - table: gates
        name: StatefulSetSemanticRevisionComparison
        lastBefore: 1
        firstAfter: 3
        before: absent
        after: beta default=true
        source: upstream
  - version: "1.35"
    source: upstream
    changes:
      admission-plugins:
        NodeDeclaredFeatureValidator: present
      gates:
        AggregatedDiscoveryRemoveBetaType: deprecated default=true locked
        AllowOverwriteTerminationGracePeriodSeconds: deprecated default=false locked
        AllowServiceLBStatusOnNonLB: absent
        AuthorizeNodeWithSelectors: ga default=true locked requires=AuthorizeWithSelectors
        AuthorizePodWebsocketUpgradeCreatePermission: beta default=true
        CRDObservedGenerationTracking: beta default=false
        CSIServiceAccountTokenSecrets: beta default=true
        ChangeContainerStatusOnKubeletRestart: deprecated default=false
        ClearingNominatedNodeNameAfterBinding: beta default=true
        CloudControllerManagerWatchBasedRoutesReconciliation: alpha default=false
        ClusterTrustBundleProjection: beta default=false requires=ClusterTrustBundle
        ComponentSLIs: absent
        ConstrainedImpersonation: alpha default=false
        ContainerRestartRules: beta default=true
        CronJobsScheduledAnnotation: absent
        DRAAdminAccess: beta default=true requires=DynamicResourceAllocation
        DRAConsumableCapacity: alpha default=false requires=DynamicResourceAllocation
        DRADeviceBindingConditions: alpha default=false requires=DRAResourceClaimDeviceStatus,DynamicResourceAllocation
        DRADeviceTaintRules: alpha default=false requires=DRADeviceTaints
        DRADeviceTaints: alpha default=false requires=DynamicResourceAllocation
        DRAExtendedResource: alpha default=false requires=DynamicResourceAllocation
        DRAPartitionableDevices: alpha default=false requires=DynamicResourceAllocation
        DRAPrioritizedList: beta default=true requires=DynamicResourceAllocation
        DRASchedulerFilterTimeout: beta default=true requires=DynamicResourceAllocation
        DeclarativeValidationTakeover: beta default=false requires=DeclarativeValidation
        DeploymentReplicaSetTerminatingReplicas: beta default=true
        DisableAllocatorDualWrite: ga default=true locked requires=MultiCIDRServiceAllocator
        DynamicResourceAllocation: ga default=true locked
        EnvFiles: beta default=true
        ExecProbeTimeout: ga default=true locked
        GangScheduling: alpha default=false requires=GenericWorkload
        GenericWorkload: alpha default=false
        GracefulNodeShutdownBasedOnPodPriority: beta default=true requires=GracefulNodeShutdown
        HPAConfigurableTolerance: beta default=true
        HostnameOverride: beta default=true
        ImageMaximumGCAge: ga default=true locked
        ImageVolume: beta default=true
        InOrderInformersBatchProcess: beta default=true
        InPlacePodLevelResourcesVerticalScaling: alpha default=false requires=InPlacePodVerticalScaling,NodeDeclaredFeatures,PodLevelResources
        InPlacePodVerticalScaling: ga default=true locked
        InPlacePodVerticalScalingAllocatedStatus: deprecated default=false requires=InPlacePodVerticalScaling
        InPlacePodVerticalScalingExclusiveCPUs: alpha default=false requires=InPlacePodVerticalScaling
        InPlacePodVerticalScalingExclusiveMemory: alpha default=false requires=InPlacePodVerticalScaling,MemoryManager
        InformerResourceVersion: ga default=true
        JobManagedBy: ga default=true locked
        KubeletCrashLoopBackOffMax: beta default=true
        KubeletEnsureSecretPulledImages: beta default=true
        LoadBalancerIPMode: absent
        MatchLabelKeysInPodTopologySpreadSelectorMerge: beta default=true requires=MatchLabelKeysInPodTopologySpread
        MaxUnavailableStatefulSet: beta default=false
        MutableCSINodeAllocatableCount: beta default=true
        MutablePVNodeAffinity: alpha default=false
        MutablePodResourcesForSuspendedJobs: alpha default=false
        MutableSchedulingDirectivesForSuspendedJobs: alpha default=false
        NodeDeclaredFeatures: alpha default=false
        NominatedNodeNameForExpectation: beta default=true
        OpportunisticBatching: beta default=true
        PodCertificateRequest: beta default=false requires=AuthorizeNodeWithSelectors
        PodIndexLabel: absent
        PodLifecycleSleepActionAllowZero: ga default=true locked requires=PodLifecycleSleepAction
        PodObservedGenerationTracking: ga default=true locked
        PodTopologyLabelsAdmission: beta default=true
        PreferSameTrafficDistribution: ga default=true locked
        ProbeHostPodSecurityStandards: absent
        ProcMountType: beta default=true requires=UserNamespacesSupport
        ResourceHealthStatus: alpha default=false requires=DynamicResourceAllocation
        RestartAllContainersOnContainerExits: alpha default=false requires=ContainerRestartRules,NodeDeclaredFeatures
        ServiceAccountTokenNodeBinding: ga default=true locked requires=ServiceAccountTokenNodeBindingValidation
        SizeMemoryBackedVolumes: absent
        StatefulSetAutoDeletePVC: absent
        StorageVersionAPI: alpha default=false requires=APIServerIdentity
        StorageVersionMigrator: beta default=false
        StrictCostEnforcementForVAP: absent
        StrictCostEnforcementForWebhooks: absent
        StructuredAuthenticationConfigurationEgressSelector: beta default=true requires=StructuredAuthenticationConfiguration
        StructuredAuthenticationConfigurationJWKSMetrics: beta default=true requires=StructuredAuthenticationConfiguration
        SupplementalGroupsPolicy: ga default=true locked
        SystemdWatchdog: ga default=true locked
        TaintTolerationComparisonOperators: alpha default=false
        UnknownVersionInteroperabilityProxy: alpha default=false requires=APIServerIdentity
        UserNamespacesHostNetworkSupport: alpha default=false requires=UserNamespacesSupport
        UserNamespacesPodSecurityStandards: absent
        VolumeLimitScaling: alpha default=false
        WatchListClient: beta default=true
        WindowsCPUAndMemoryAffinity: alpha default=false requires=MemoryManager
        WindowsGracefulNodeShutdown: beta default=true requires=GracefulNodeShutdown
      kube-apiserver-flags:
        min-compatibility-version: present
      kube-controller-manager-flags:
        concurrent-device-taint-eviction-syncs: present
        controller-shutdown-timeout: present
        min-compatibility-version: present
      kube-scheduler-flags:
        min-compatibility-version: present
      kubeadm-gates:
        WaitForAllControlPlaneComponents: absent
      kubelet-flags:
        pod-infra-container-image: absent
  - version: "1.36"
    source: upstream
    changes:
      admission-plugins:
        JobValidation: present
        PodGroupProtection: present
        PodGroupWorkloadExists: present
        PodResizeValidator: present
      gates:
        AllowServiceExternalIPs: ga default=true
        AtomicFIFO: beta default=true
        CRDObservedGenerationTracking: beta default=true
        CRIListStreaming: alpha default=false
        CSIMigrationPortworx: absent
        CSIServiceAccountTokenSecrets: ga default=true locked
        ClientsAllowCARotation: beta default=true
        ClientsAllowTLSCacheGC: beta default=true
        ComponentFlagz: beta default=true
        ComponentStatusz: beta default=true
        ConstrainedImpersonation: beta default=true
        ControllerManagerReleaseLeaderElectionLockOnExit: alpha default=false only=kube-apiserver,kube-controller-manager,kube-proxy,kubelet
        CustomCPUCFSQuotaPeriod: ga default=true
        DRAAdminAccess: ga default=true locked requires=DynamicResourceAllocation
        DRAConsumableCapacity: beta default=true requires=DynamicResourceAllocation
        DRADeviceBindingConditions: beta default=true requires=DRAResourceClaimDeviceStatus,DynamicResourceAllocation
        DRADeviceTaintRules: beta default=false requires=DRADeviceTaints
        DRADeviceTaints: beta default=true requires=DynamicResourceAllocation
        DRAExtendedResource: beta default=true requires=DynamicResourceAllocation
        DRAListTypeAttributes: alpha default=false requires=DynamicResourceAllocation
        DRANodeAllocatableResources: alpha default=false requires=DynamicResourceAllocation
        DRAPartitionableDevices: beta default=true requires=DynamicResourceAllocation
        DRAPrioritizedList: ga default=true requires=DynamicResourceAllocation
        DRAResourceClaimGranularStatusAuthorization: beta default=true requires=DRAResourceClaimDeviceStatus,DynamicResourceAllocation
        DRAResourcePoolStatus: alpha default=false requires=DynamicResourceAllocation
        DRAWorkloadResourceClaims: alpha default=false requires=DynamicResourceAllocation,GenericWorkload
        DeclarativeValidation: ga default=true locked
        DeclarativeValidationBeta: beta default=true requires=DeclarativeValidation
        DeclarativeValidationTakeover: deprecated default=false requires=DeclarativeValidation
        DisableCPUQuotaWithExclusiveCPUs: deprecated default=true
        DisableNodeKubeProxyVersion: deprecated default=true locked
        ExtendWebSocketsToKubelet: beta default=true requires=NodeDeclaredFeatures
        ExternalServiceAccountTokenSigner: ga default=true locked
        GitRepoVolumeDriver: deprecated default=false locked
        HonorPVReclaimPolicy: absent
        ImageVolume: ga default=true locked
        ImageVolumeWithDigest: alpha default=false requires=ImageVolume
        InOrderInformers: ga default=true locked
        InPlacePodLevelResourcesVerticalScaling: beta default=true requires=InPlacePodVerticalScaling,NodeDeclaredFeatures,PodLevelResources
        InPlacePodVerticalScalingAllocatedStatus: absent
        InPlacePodVerticalScalingExclusiveMemory: alpha default=false requires=InPlacePodVerticalScaling
        InPlacePodVerticalScalingInitContainers: beta default=true requires=InPlacePodVerticalScaling,NodeDeclaredFeatures
        InTreePluginPortworxUnregister: absent
        KubeletFineGrainedAuthz: ga default=true locked
        KubeletPSI: ga default=true locked
        KubeletPodResourcesDynamicResources: ga default=true locked
        KubeletPodResourcesGet: ga default=true locked
        ManifestBasedAdmissionControlConfig: alpha default=false
        MemoryManager: absent
        MutableCSINodeAllocatableCount: ga default=true locked
        MutablePodResourcesForSuspendedJobs: beta default=true
        MutableSchedulingDirectivesForSuspendedJobs: beta default=true
        MutatingAdmissionPolicy: ga default=true
        NativeHistograms: alpha default=false
        NodeDeclaredFeatures: beta default=true
        NodeLogQuery: ga default=true locked
        PLEGOnDemandRelist: beta default=true
        PersistentVolumeClaimUnusedSinceTime: alpha default=false
        PodLevelResourceManagers: alpha default=false requires=PodLevelResources
        PodsAPI: alpha default=false
        ProcMountType: ga default=true locked requires=UserNamespacesSupport
        RelaxedServiceNameValidation: beta default=true
        ReloadKubeletClientCAFile: beta default=true
        ResourceHealthStatus: beta default=true requires=DynamicResourceAllocation
        ResourceHealthStatusMessage: beta default=true requires=ResourceHealthStatus
        RestartAllContainersOnContainerExits: beta default=true requires=ContainerRestartRules,NodeDeclaredFeatures
        SELinuxChangePolicy: ga default=true locked
        SELinuxMountReadWriteOncePod: ga default=true locked
        SeparateCacheWatchRPC: deprecated default=false locked
        ServiceCIDRStatusFieldWiping: deprecated default=true
        ServiceTrafficDistribution: absent
        ShardedListAndWatch: alpha default=false
        StaleControllerConsistencyDaemonSet: beta default=true requires=AtomicFIFO
        StaleControllerConsistencyJob: beta default=true requires=AtomicFIFO
        StaleControllerConsistencyReplicaSet: beta default=true requires=AtomicFIFO
        StaleControllerConsistencyStatefulSet: beta default=true requires=AtomicFIFO
        StrictIPCIDRValidation: beta default=true
        StructuredAuthorizationConfiguration: absent
        TopologyAwareHints: absent
        TopologyAwareWorkloadScheduling: alpha default=false requires=GenericWorkload
        TopologyManagerPolicyOptions: ga default=true locked
        UnknownVersionInteroperabilityProxy: beta default=true requires=APIServerIdentity
        UnlockWhileProcessingFIFO: beta default=true
        UserNamespacesHostNetworkSupport: alpha default=false requires=NodeDeclaredFeatures,UserNamespacesSupport
        UserNamespacesSupport: ga default=true locked
        VolumeAttributesClass: ga default=true locked
        WatchCacheInitializationPostStartHook: beta default=true
        WatchFromStorageWithoutResourceVersion: absent
        WindowsCPUAndMemoryAffinity: alpha default=false
        WorkloadAwarePreemption: alpha default=false requires=GangScheduling
        WorkloadWithJob: alpha default=false requires=GenericWorkload
      kube-apiserver-flags:
        tls-curve-preferences: present
      kube-controller-manager-flags:
        concurrent-resourceclaim-syncs: present
        tls-curve-preferences: present
      kube-scheduler-flags:
        tls-curve-preferences: present
      kubeadm-gates:
        ControlPlaneKubeletLocalMode: absent
      kubelet-fields:
        memoryReservationPolicy: present
        tlsCurvePreferences: present
  - version: "1.37"
    source: upstream
    changes:
      admission-plugins:
        JobValidation: absent
        PodGroupWorkloadExists: absent
      gates:
        APIServerTracing: absent
        APIServerWebhookAuthenticationToken: alpha default=false
        AllowUnsafeMalformedObjectDeletion: beta default=true
        AnonymousAuthConfigurableEndpoints: absent
        AnyVolumeDataSource: absent
        AtomicWriteVolumeUserFields: alpha default=false
        AuthorizeNodeWithSelectors: absent
        AuthorizeWithSelectors: absent
        BtreeWatchCache: absent
        ClusterTrustBundle: ga default=true
        ClusterTrustBundleProjection: ga default=true requires=ClusterTrustBundle
        CompositePodGroup: alpha default=false requires=GenericWorkload,TopologyAwareWorkloadScheduling
        ConcurrentWatchObjectDecode: beta default=true
        ConsistentListFromCache: absent
        ConsistentListFromCacheSkipTimeoutFallback: alpha default=false
        ControllerManagerReleaseLeaderElectionLockOnExit: alpha default=false only=kube-apiserver,kube-controller-manager,kube-proxy,kubelet inferred
        DRADerivedAttributes: alpha default=false requires=DynamicResourceAllocation
        DRADeviceCompatibilityGroups: alpha default=false requires=DRAPartitionableDevices,DynamicResourceAllocation
        DRADeviceTaintRules: ga default=true requires=DRADeviceTaints
        DRADeviceTaints: ga default=true requires=DynamicResourceAllocation
        DRAExtendedResource: ga default=true locked requires=DynamicResourceAllocation
        DRAFractionalCapacityRange: beta default=false requires=DRAConsumableCapacity
        DRAOptionalNodeOperations: alpha default=false requires=DynamicResourceAllocation,NodeDeclaredFeatures
        DRAPartitionableDevicesType: alpha default=false requires=DRAPartitionableDevices,DRAResourcePoolStatus,DynamicResourceAllocation
        DRAPrioritizedList: ga default=true locked requires=DynamicResourceAllocation
        DRAResourceClaimDeviceStatus: ga default=true locked
        DRAWorkloadResourceClaims: beta default=false requires=DynamicResourceAllocation,GenericWorkload
        DeclarativeValidationTakeover: deprecated default=false locked requires=DeclarativeValidation
        DefaultPodSysctls: alpha default=false
        DisableCPUQuotaWithExclusiveCPUs: deprecated default=true locked
        EmptyDirVolumeMode: alpha default=false
        EtcdRangeStream: beta default=true
        EventedPLEG: alpha default=false requires=PLEGOnDemandRelist
        EvictionRequestAPI: alpha default=false
        ExcludeAdmissionWebhookVirtualResources: beta default=true
        GRPCContainerProbeTLS: alpha default=false
        GangScheduling: absent
        GenericWorkload: beta default=false
        H2CContainerProbe: alpha default=false requires=NodeDeclaredFeatures
        HPAConfigurableTolerance: ga default=true locked
        HPAGeneration: beta default=true
        HPAOptimizedSelectorStore: beta default=true
        HPAScaleToZero: beta default=true
        HostnameOverride: ga default=true locked
        HugepageAwareEviction: beta default=true
        InPlacePodVerticalScalingInitContainers: ga default=true locked requires=InPlacePodVerticalScaling,NodeDeclaredFeatures
        InPlacePodVerticalScalingMemoryBackedVolumes: alpha default=false requires=InPlacePodVerticalScaling,NodeDeclaredFeatures
        InPlacePodVerticalScalingSchedulerPreemption: alpha default=false requires=InPlacePodVerticalScaling
        InterPodAffinityHostnameFastPath: alpha default=false
        JobBackoffLimitPerIndex: absent
        JobPodReplacementPolicy: absent
        JobSuccessPolicy: absent
        KubeProxyIPVS: deprecated default=true
        KubeProxyNFTablesLocalhostNodePorts: alpha default=false
        KubeletAllocatedPodsEndpoint: alpha default=false requires=InPlacePodVerticalScaling
        KubeletInUserNamespace: beta default=true
        LogarithmicScaleDown: absent
        ManifestBasedAdmissionControlConfig: beta default=true
        MaxUnavailableStatefulSet: beta default=true
        MemoryQoS: beta default=true
        NFTablesNetlink: beta default=true
        NativeHistograms: beta default=true
        NodeControllerLeaseCircuitBreaker: beta default=true requires=AtomicFIFO
        NodeDeclaredFeatures: ga default=true locked
        NodeLifecycleConditions: alpha default=false
        OrderedNamespaceDeletion: absent
        PLEGOnDemandRelist: ga default=true locked
        PersistentVolumeClaimUnusedSinceTime: beta default=true
        PodAndContainerStatsFromCRI: beta default=false
        PodCertificateRequest: ga default=true
        PodGroupPreemptionPolicy: alpha default=false requires=GenericWorkload
        PodLevelResourceManagers: beta default=false requires=PodLevelResources
        PodLevelResourcesFixDefaulting: beta default=true requires=PodLevelResources
        PodLevelResourcesFixKubeletQOSClass: beta default=true requires=PodLevelResources
        PodLifecycleSleepAction: absent
        PodLifecycleSleepActionAllowZero: absent
        PodReadyToStartContainersCondition: ga default=true locked
        PodsAPI: beta default=true
        PreventStaticPodAPIReferences: absent
        RelaxedDNSSearchValidation: absent
        RelaxedServiceNameValidation: ga default=true locked
        ResilientWatchCacheInitialization: absent
        RetryGenerateName: absent
        SELinuxMount: ga default=true
        SchedulerPreQueueingHints: alpha default=false
        SchedulerQueueingHints: absent
        SidecarContainers: absent
        StaleControllerConsistencyHPA: beta default=true requires=AtomicFIFO
        StatefulSetRecreateStrategy: alpha default=false
        StorageCapacityScoring: beta default=true
        StorageVersionMigrator: ga default=true
        StreamingCollectionEncodingToJSON: absent
        StreamingCollectionEncodingToProtobuf: absent
        StructuredAuthenticationConfiguration: absent
        StructuredAuthenticationConfigurationEgressSelector: beta default=true
        StructuredAuthenticationConfigurationJWKSMetrics: beta default=true
        VolumeBindMountOptions: alpha default=false
        VolumeLimitScaling: beta default=true
        WatchCacheInitializationPostStartHook: ga default=true locked
        WatchListCompression: beta default=true
        WebhookRoundTripLoadBalancing: beta default=true
        WorkloadAwarePreemption: absent
      kube-apiserver-flags:
        apiserver-count: present inferred
        kubelet-port: present inferred
        kubelet-read-only-port: present inferred
      kube-controller-manager-flags:
        allow-untagged-cloud: boolean inferred
        concurrent-disruption-syncs: present
        concurrent-service-syncs: absent
        node-sync-period: present inferred
      kube-proxy-flags:
        boot-id-file: absent inferred
        healthz-port: present inferred
        machine-id-file: absent inferred
        metrics-port: present inferred
      kubeadm-gates:
        NodeLocalCRISocket: absent
        PublicKeysECDSA: absent
      kubelet-fields:
        defaultPodSysctls: present
      kubelet-flags:
        application-metrics-count-limit: absent
        boot-id-file: absent
        container-hints: absent
        containerd: absent
        containerd-namespace: absent
        enable-load-reader: absent
        event-storage-age-limit: absent
        event-storage-event-limit: absent
        global-housekeeping-interval: absent
        log-cadvisor-usage: absent
        machine-id-file: absent
        storage-driver-buffer-duration: absent
        storage-driver-db: absent
        storage-driver-host: absent
        storage-driver-password: absent
        storage-driver-secure: absent
        storage-driver-table: absent
        storage-driver-user: absent
