# What kubeadm writes, and so what `kubeadm upgrade` rewrites.
apiVersion: upgradecheck.io/v1
kind: Catalog
kubeadm:
  # From `kubeadm init phase control-plane` of each release binary. [] stands for a value that depends on the cluster.
  staticPodFlags:
    kube-apiserver:
      advertise-address: []
      allow-privileged: ["true"]
      authorization-mode: ["Node,RBAC"]
      client-ca-file: []
      enable-admission-plugins: ["NodeRestriction"]
      enable-bootstrap-token-auth: ["true"]
      etcd-cafile: []
      etcd-certfile: []
      etcd-keyfile: []
      etcd-servers: []
      insecure-port: ["0"]
      kubelet-client-certificate: []
      kubelet-client-key: []
      kubelet-preferred-address-types: ["InternalIP,ExternalIP,Hostname"]
      proxy-client-cert-file: []
      proxy-client-key-file: []
      requestheader-allowed-names: ["front-proxy-client"]
      requestheader-client-ca-file: []
      requestheader-extra-headers-prefix: ["X-Remote-Extra-"]
      requestheader-group-headers: ["X-Remote-Group"]
      requestheader-username-headers: ["X-Remote-User"]
      secure-port: []
      service-account-issuer: []
      service-account-key-file: []
      service-account-signing-key-file: []
      service-cluster-ip-range: []
      tls-cert-file: []
      tls-private-key-file: []
    kube-controller-manager:
      allocate-node-cidrs: ["true"]
      authentication-kubeconfig: ["/etc/kubernetes/controller-manager.conf"]
      authorization-kubeconfig: ["/etc/kubernetes/controller-manager.conf"]
      bind-address: ["127.0.0.1"]
      client-ca-file: []
      cluster-cidr: []
      cluster-name: []
      cluster-signing-cert-file: []
      cluster-signing-key-file: []
      controllers: ["*,bootstrapsigner,tokencleaner"]
      kubeconfig: ["/etc/kubernetes/controller-manager.conf"]
      leader-elect: ["true"]
      node-cidr-mask-size: []
      port: ["0"]
      requestheader-client-ca-file: []
      root-ca-file: []
      service-account-private-key-file: []
      service-cluster-ip-range: []
      use-service-account-credentials: ["true"]
    kube-scheduler:
      authentication-kubeconfig: ["/etc/kubernetes/scheduler.conf"]
      authorization-kubeconfig: ["/etc/kubernetes/scheduler.conf"]
      bind-address: ["127.0.0.1"]
      kubeconfig: ["/etc/kubernetes/scheduler.conf"]
      leader-elect: ["true"]
      port: ["0"]
  # From cmd/kubeadm/app/phases/upgrade/postupgrade.go, and kubernetes/kubernetes pull requests
  # 112000 and 133778. No release strips the dockershim flags.
  strippedFlags:
    container-runtime: "1.26"
    pod-infra-container-image: "1.35"
  systemdForNewClusters: "1.21"
  systemdForAll: "1.22"
  manifestTimeout: 5m
  nodeFields: [apiVersion, kind, containerRuntimeEndpoint, tlsCertFile, tlsPrivateKeyFile, resolvConf, podCIDR, providerID, cgroupDriver]
  flagFields:
    anonymous-auth: authentication.anonymous
    authentication-token-webhook: authentication.webhook.enabled
    authentication-token-webhook-cache-ttl: authentication.webhook.cacheTTL
    authorization-mode: authorization.mode
    authorization-webhook-cache-authorized-ttl: authorization.webhook.cacheAuthorizedTTL
    authorization-webhook-cache-unauthorized-ttl: authorization.webhook.cacheUnauthorizedTTL
    client-ca-file: authentication.x509
    contention-profiling: enableContentionProfiling
    event-qps: eventRecordQPS
    experimental-kernel-memcg-notification: kernelMemcgNotification
    image-gc-high-threshold: imageGCHighThresholdPercent
    image-gc-low-threshold: imageGCLowThresholdPercent
    kube-api-content-type: contentType
    log-flush-frequency: logging.flushFrequency
    log-json-info-buffer-size: logging.options
    log-json-split-stream: logging.options
    log-text-info-buffer-size: logging.options
    log-text-split-stream: logging.options
    logging-format: logging.format
    manifest-url: staticPodURL
    manifest-url-header: staticPodURLHeader
    minimum-image-ttl-duration: imageMinimumGCAge
    node-status-update-frequency: nodeStatus
    pod-manifest-path: staticPodPath
    pod-max-pids: podPidsLimit
    registry-qps: registryPullQPS
    reserved-cpus: reservedSystemCPUs
    rotate-server-certificates: serverTLSBootstrap
    v: logging.verbosity
    vmodule: logging.vmodule
  # From configz of each release's kubelet. Those that a test node must override, and those
  # that only a gate brings out, were not measured.
  kubeletDefaultsUntil: "1.34"
  kubeletDefaults:
    address: ["0.0.0.0"]
    authentication.webhook.cacheTTL: ["2m0s"]
    authentication.webhook.enabled: ["true"]
    authorization.mode: ["Webhook"]
    authorization.webhook.cacheAuthorizedTTL: ["5m0s"]
    authorization.webhook.cacheUnauthorizedTTL: ["30s"]
    cgroupsPerQOS: ["true"]
    configMapAndSecretChangeDetectionStrategy: ["Watch"]
    containerLogMaxFiles: ["5"]
    containerLogMaxSize: ["10Mi"]
    containerLogMaxWorkers: ["1"]
    containerLogMonitorInterval: ["10s"]
    contentType: ["application/vnd.kubernetes.protobuf"]
    cpuCFSQuota: ["true"]
    cpuCFSQuotaPeriod: ["100ms"]
    cpuManagerPolicy: ["none"]
    cpuManagerReconcilePeriod: ["10s"]
    crashLoopBackOff.maxContainerRestartPeriod: ["5m0s"]
    enableControllerAttachDetach: ["true"]
    enableDebugFlagsHandler: ["true"]
    enableDebuggingHandlers: ["true"]
    enableProfilingHandler: ["true"]
    enableServer: ["true"]
    enableSystemLogHandler: ["true"]
    "enforceNodeAllocatable[]": ["pods"]
    eventBurst: ["10", "100"]
    eventRecordQPS: ["5", "50"]
    evictionHard.imagefs.available: ["15%"]
    evictionHard.imagefs.inodesFree: ["5%"]
    evictionHard.memory.available: ["100Mi"]
    evictionHard.nodefs.available: ["10%"]
    evictionHard.nodefs.inodesFree: ["5%"]
    evictionPressureTransitionPeriod: ["5m0s"]
    failCgroupV1: ["false", "true"]
    failSwapOn: ["true"]
    fileCheckFrequency: ["20s"]
    hairpinMode: ["promiscuous-bridge"]
    healthzBindAddress: ["127.0.0.1"]
    healthzPort: ["10248"]
    httpCheckFrequency: ["20s"]
    imageGCHighThresholdPercent: ["85"]
    imageGCLowThresholdPercent: ["80"]
    imageMinimumGCAge: ["2m0s"]
    imagePullCredentialsVerificationPolicy: ["NeverVerifyPreloadedImages"]
    iptablesDropBit: ["15"]
    iptablesMasqueradeBit: ["14"]
    kubeAPIBurst: ["10", "100"]
    kubeAPIQPS: ["5", "50"]
    localStorageCapacityIsolation: ["true"]
    logging.flushFrequency: ["5s"]
    logging.format: ["text"]
    makeIPTablesUtilChains: ["true"]
    maxOpenFiles: ["1000000"]
    maxPods: ["110"]
    memoryManagerPolicy: ["None"]
    memoryThrottlingFactor: ["0.8", "0.9"]
    nodeLeaseDurationSeconds: ["40"]
    nodeStatusMaxImages: ["50"]
    nodeStatusReportFrequency: ["5m0s"]
    nodeStatusUpdateFrequency: ["10s"]
    oomScoreAdj: ["-999"]
    podLogsDir: ["/var/log/pods"]
    podPidsLimit: ["-1"]
    port: ["10250"]
    registerNode: ["true"]
    registryBurst: ["10"]
    registryPullQPS: ["5"]
    runtimeRequestTimeout: ["2m0s"]
    serializeImagePulls: ["true"]
    streamingConnectionIdleTimeout: ["4h0m0s"]
    syncFrequency: ["1m0s"]
    topologyManagerPolicy: ["none"]
    topologyManagerScope: ["container"]
    volumePluginDir: ["/usr/libexec/kubernetes/kubelet-plugins/volume/exec/"]
    volumeStatsAggPeriod: ["1m0s"]
