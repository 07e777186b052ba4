# Defaults that a kubelet fills into configz, of the fields that gates and start-up rules bear on.
cgroupDriver: cgroupfs
cgroupsPerQOS: true
containerLogMaxFiles: 5
containerLogMaxSize: 10Mi
containerLogMaxWorkers: 1 #@ 1.30..
containerLogMonitorInterval: 10s #@ 1.30..
cpuCFSQuota: true
cpuCFSQuotaPeriod: 100ms
cpuManagerPolicy: none
crashLoopBackOff: {} #@ 1.32..1.34
enableDebuggingHandlers: true
enableProfilingHandler: true
enableSystemLogHandler: true
enableSystemLogQuery: false #@ 1.27..
enforceNodeAllocatable: [pods]
failCgroupV1: false #@ 1.31..1.34
failCgroupV1: true #@ 1.35..
failSwapOn: true
hairpinMode: promiscuous-bridge
imageMaximumGCAge: 0s #@ 1.29..
imageMinimumGCAge: 2m0s
iptablesDropBit: 15
iptablesMasqueradeBit: 14
localStorageCapacityIsolation: true #@ 1.25..
logging:
  format: text
  flushFrequency: 5000000000 #@ 1.23..1.27
  flushFrequency: 5s #@ 1.28..
  options: #@ 1.23..
    json: {infoBufferSize: "0"}
    text: {infoBufferSize: "0"} #@ 1.30..
  verbosity: 0 #@ 1.23..
memoryManagerPolicy: None
memorySwap: {}
memoryThrottlingFactor: 0.8 #@ ..1.26
memoryThrottlingFactor: 0.9 #@ 1.27..1.36
mergeDefaultEvictionSettings: false #@ 1.33..
podPidsLimit: -1
seccompDefault: false
shutdownGracePeriod: 0s
shutdownGracePeriodCriticalPods: 0s
streamingConnectionIdleTimeout: 4h0m0s
topologyManagerPolicy: none
topologyManagerScope: container
