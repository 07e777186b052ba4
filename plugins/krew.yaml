# `make dist` writes dist/krew.yaml from this file, with the release's version and checksums.
apiVersion: krew.googlecontainertools.github.com/v1alpha2
kind: Plugin
metadata:
  name: upgradecheck
spec:
  version: v0.0.0
  homepage: https://github.com/upgradecheck/kubectl-upgradecheck
  shortDescription: Find what a cluster upgrade will break
  description: |
    Audits a live cluster, or manifests and node configuration files, before a
    Kubernetes upgrade. It reports the feature gates, flags and settings that
    the target release will refuse, where each comes from, and how to fix it.
    It only reads from the cluster.
  caveats: |
    Reading kubelets needs "get" on nodes/proxy. Without that right, pass
    --skip-kubelets.
    For tab completion, put the kubectl_complete-upgradecheck script from the
    plugin's folder on your PATH.
  platforms:
    - selector:
        matchLabels:
          os: linux
          arch: amd64
      uri: https://github.com/upgradecheck/kubectl-upgradecheck/releases/download/v0.0.0/kubectl-upgradecheck_v0.0.0_linux_amd64.tar.gz
      sha256: "0000000000000000000000000000000000000000000000000000000000000000"
      bin: kubectl-upgradecheck
    - selector:
        matchLabels:
          os: linux
          arch: arm64
      uri: https://github.com/upgradecheck/kubectl-upgradecheck/releases/download/v0.0.0/kubectl-upgradecheck_v0.0.0_linux_arm64.tar.gz
      sha256: "0000000000000000000000000000000000000000000000000000000000000000"
      bin: kubectl-upgradecheck
    - selector:
        matchLabels:
          os: darwin
          arch: amd64
      uri: https://github.com/upgradecheck/kubectl-upgradecheck/releases/download/v0.0.0/kubectl-upgradecheck_v0.0.0_darwin_amd64.tar.gz
      sha256: "0000000000000000000000000000000000000000000000000000000000000000"
      bin: kubectl-upgradecheck
    - selector:
        matchLabels:
          os: darwin
          arch: arm64
      uri: https://github.com/upgradecheck/kubectl-upgradecheck/releases/download/v0.0.0/kubectl-upgradecheck_v0.0.0_darwin_arm64.tar.gz
      sha256: "0000000000000000000000000000000000000000000000000000000000000000"
      bin: kubectl-upgradecheck
    - selector:
        matchLabels:
          os: windows
          arch: amd64
      uri: https://github.com/upgradecheck/kubectl-upgradecheck/releases/download/v0.0.0/kubectl-upgradecheck_v0.0.0_windows_amd64.zip
      sha256: "0000000000000000000000000000000000000000000000000000000000000000"
      bin: kubectl-upgradecheck.exe
    - selector:
        matchLabels:
          os: windows
          arch: arm64
      uri: https://github.com/upgradecheck/kubectl-upgradecheck/releases/download/v0.0.0/kubectl-upgradecheck_v0.0.0_windows_arm64.zip
      sha256: "0000000000000000000000000000000000000000000000000000000000000000"
      bin: kubectl-upgradecheck.exe
