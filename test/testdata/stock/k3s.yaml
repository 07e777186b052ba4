# Source: k3s-io/k3s, pkg/daemons/agent/agent_linux.go at several releases.
platform: k3s
version: vVERSION+k3s1
nodes:
  - name: server-1
    labels: {node-role.kubernetes.io/control-plane: "true", node-role.kubernetes.io/master: "true", node.kubernetes.io/instance-type: k3s}
    annotations:
      k3s.io/hostname: server-1
      k3s.io/node-args: >-
        ["server","--disable","traefik",
        "--kubelet-arg","feature-gates=USER_GATE=true", #@ user
        "--write-kubeconfig-mode","644"]
    osImage: Ubuntu 24.04.1 LTS
    kernel: 6.8.0-51-generic
    runtime: containerd://1.7.23-k3s2 #@ ..1.30
    runtime: containerd://2.0.4-k3s2 #@ 1.31..
    # The kubelet runs inside k3s.
    command: [/usr/local/bin/k3s server --disable traefik]
    config:
      allowedUnsafeSysctls: [net.ipv4.ip_forward, net.ipv6.conf.all.forwarding]
      cgroupDriver: systemd #@ 1.24..
      failSwapOn: false
      serializeImagePulls: false
      featureGates:
        CloudDualStackNodeIPs: true #@ 1.27..1.31
        # Where it finds a credential provider, and in a user namespace.
        KubeletCredentialProviders: true #@ ..1.27
        DevicePlugins: false #@ ..1.25
        USER_GATE: true #@ user
objects:
  - kind: ConfigMap
    metadata: {name: local-path-config}
    data:
      config.json: '{"nodePathMap": [{"node": "DEFAULT_PATH_FOR_NON_LISTED_NODES", "paths": ["/var/lib/rancher/k3s/storage"]}]}'
      setup: |
        #!/bin/sh
        mkdir -m 0777 -p "$VOL_DIR"
  - kind: Deployment
    metadata: {name: metrics-server}
    pod:
      containers:
        - name: metrics-server
          image: registry.invalid/mirrored-metrics-server:v0.7.2
          args: ["--kubelet-preferred-address-types=InternalIP,ExternalIP,Hostname", --kubelet-use-node-status-port]
