package hostwrite_test

import "testing"

func TestControlFlow(t *testing.T) { checkScripts(t, controlFlow) }

var controlFlow = []example{
	{"both branches", `if [ -f /host/etc/eks/release ]; then f=$J; else f=$C; fi; cp /files/config.json $f`, "replaces J gate:Fine=true gate:Old=false maxPods=50; replaces C " + storedSettings},
	{"branches keep their own values", `if x; then from=config.yaml to=$C; else from=gates to=/host/etc/motd; fi; cp /files/$from $to`, copied},
	{"a branch that is ruled out", `if [ "$PODS" -gt 100 ]; then cp /files/config.yaml $C; fi`, ""},
	{"a switch that is off", `[[ "${ENABLE:-false}" == true ]] && cp /files/config.yaml $C`, ""},
	{"a switch that is not set", `if [ -n "$ENABLE" ]; then cp /files/config.yaml $C; fi`, ""},
	{"a switch from a Secret", `if [ "$TOKEN" = yes ]; then cp /files/config.yaml $C; fi`, copied},
	{"a switch from a sourced file", `. /host/etc/os-release; if [ "${ID:-x}" = ubuntu ]; then cp /files/config.yaml $C; fi`, copied},
	{"case", `case $NODE in gpu-*) g=Aa;; *) g=Bb;; esac; echo "  $g: true" >>$C`, "edits C gate:Aa=true gate:Bb=true"},
	{"case that is decided", `case $GATE in From*) g=Aa;; *) g=Bb;; esac; echo "  $g: true" >>$C`, "edits C gate:Aa=true"},
	{"after an endless sleep", `sleep infinity; cp /files/config.yaml $C`, ""},
	{"beside an endless sleep", `sleep infinity & cp /files/config.yaml $C; wait`, copied},
	{"after exit", `exit 0; cp /files/config.yaml $C`, ""},
	{"a function that is never called", `f() { cp /files/config.yaml $C; }`, ""},
	{"a function's result", `target() { local d=/host/var/lib; echo "$d/kubelet/$1"; }; cp /files/config.yaml "$(target config.yaml)"`, copied},
	{"locals end with their function", `f=$C; g() { local f=/tmp/x; return; }; g; cp /files/config.yaml $f`, copied},
	{"a subshell keeps its variables", `f=/tmp/x; (f=$C; cd /host); cp /files/config.yaml $f`, ""},
	{"a new shell sees only exports", `f=$C; sh -c 'cp /files/config.yaml $f'`, ""},
	{"source", `. /files/lib.sh; install_config /files/config.yaml`, copied},
	{"eval", `cmd="cp /files/config.yaml"; eval "$cmd $C"`, copied},
	{"a command in a variable", `on="nsenter -t 1 -m --"; $on tee /var/lib/kubelet/config.yaml </files/config.yaml`, copied},
	{"a wrapping function", `host() { chroot /host "$@"; }; host sed -i "/featureGates/a\  Aa: true" /var/lib/kubelet/config.yaml`, "edits C gate:Aa=true"},
	{"cd", `cd /host/var/lib && pushd kubelet && cp /files/config.yaml .`, copied},
	{"a loop that polls", `while true; do cmp -s /files/config.yaml $C || cp /files/config.yaml $C; sleep 60; done`, copied},
	{"a loop that retries", `i=0; until [ $i -ge 5000 ]; do ready && break; i=$((i+1)); done; cp /files/config.yaml $C`, copied},
	{"for", `for g in Aa Bb; do yq -i ".featureGates.$g = true" $C; done`, "edits C gate:Aa=true gate:Bb=true"},
	{"counting for", `g=(Aa Bb); for ((i=0; i<${#g[@]}; i++)); do echo "  ${g[i]}: true" >>$C; done`, "edits C gate:Aa=true gate:Bb=true"},
	{"while read", `while IFS== read -r k v; do case $k in \#*|"") continue;; esac; echo "  $k: $v" >>$C; done </files/gates`, "edits C gate:One=true gate:Two=false"},
	{"a list in a pipe", `g=$(grep -v "^#" /files/gates | paste -sd, -); echo "KUBELET_EXTRA_ARGS=--feature-gates=$g" >$E`, "replaces E gate:One=true gate:Two=false"},
	{"splitting a list", `l=Aa=true,Bb=false; for p in ${l//,/ }; do echo "  ${p%%=*}: ${p#*=}" >>$C; done`, "edits C gate:Aa=true gate:Bb=false"},
	{"splitting with tr and cut", `for p in $(echo Aa=true,Bb=false | tr , " "); do echo "  $(echo $p | cut -d= -f1): $(echo $p | cut -d= -f2)" >>$C; done`, "edits C gate:Aa=true gate:Bb=false"},
	{"read -a", `IFS=, read -ra l <<<"Aa,Bb"; printf "  %s: true\n" "${l[@]}" >>$C`, "edits C gate:Aa=true gate:Bb=true"},
	{"an associative array", `declare -A g=([Aa]=true [Bb]=false); for k in "${!g[@]}"; do echo "  $k: ${g[$k]}" >>$C; done`, "edits C gate:Aa=true gate:Bb=false"},
	{"flags built up", `a=(--one); x && a+=(--two); l="${l}Aa=true"; echo "KUBELET_EXTRA_ARGS=${a[*]} --feature-gates=$l" >$E`, "replaces E --one= --two= gate:Aa=true"},
	{"getopts", `f() { while getopts s:t: o; do case $o in s) s=$OPTARG;; t) t=$OPTARG;; esac; done; cp $s $t; }; f -s /files/config.yaml -t $C`, copied},
	{"shift", `f() { while [ $# -gt 0 ]; do case $1 in --to) t=$2; shift 2;; *) shift;; esac; done; cp /files/config.yaml $t; }; f -v --to $C`, copied},
	{"a prefix that is not set", `cp /files/config.yaml /host${PREFIX}/var/lib/kubelet/config.yaml`, copied},
	{"wrappers", `timeout 30 env A=1 nice -n 5 flock /tmp/l busybox cp /files/config.yaml $C`, copied},
	{"recursion over the node's processes", `t() { for p in $(pgrep -P $1); do t $p; done; }; t 1; cp /files/config.yaml $C`, copied},
	{"a dry run", `DRY=true; run() { if $DRY; then echo "$@"; else "$@"; fi; }; run cp /files/config.yaml $C`, ""},
	{"two temporary files", `a=$(mktemp); b=$(mktemp); cp /files/config.yaml $a; echo x >$b; mv $a $C`, copied},
}

func TestWaysToTheHost(t *testing.T) { checkScripts(t, waysToTheHost) }

var waysToTheHost = []example{
	{"chroot", `cp /files/config.yaml /host/tmp/; chroot /host cp /tmp/config.yaml /var/lib/kubelet/`, copied},
	{"chroot with a here-document", `chroot /host /bin/bash -euo pipefail <<'EOF'
echo 'maxPods: 5' >>/var/lib/kubelet/config.yaml
EOF`, "edits C maxPods=5"},
	{"a redirection stays outside chroot", `chroot /host echo 'maxPods: 5' >>/var/lib/kubelet/config.yaml`, ""},
	{"nsenter with input", `nsenter -t1 -m -- sh -c 'cat >/var/lib/kubelet/config.yaml' </files/config.yaml`, copied},
	{"nsenter by the host's /proc", `nsenter -m/host/proc/1/ns/mnt tee /var/lib/kubelet/config.yaml </files/config.yaml`, copied},
	{"nsenter into the kubelet", `nsenter -a -t $(pidof kubelet) tee /var/lib/kubelet/config.yaml </files/config.yaml`, copied},
	{"nsenter without the mount namespace", `nsenter -t 1 -n cp /files/config.yaml /var/lib/kubelet/config.yaml`, ""},
	{"a piped script", `echo "echo 'maxPods: 5' >>/var/lib/kubelet/config.yaml" | nsenter -t 1 -m`, "edits C maxPods=5"},
	{"an exported function", `f() { echo 'maxPods: 5' >>/var/lib/kubelet/config.yaml; }; export -f f; chroot /host bash -c f`, "edits C maxPods=5"},
	{"/proc/1/root", `cp /files/config.yaml /proc/1/root/var/lib/kubelet/config.yaml`, copied},
	{"chroot to /proc/1/root", `chroot /proc/1/root tee /var/lib/kubelet/config.yaml </files/config.yaml`, copied},
	{"the container's own file", `cp /files/config.yaml /var/lib/kubelet/config.yaml`, ""},
	{"a mounted script", `/files/apply.sh $C`, copied},
	{"a staged script", `mkdir -p /host/opt/t; cp /files/* /host/opt/t; chroot /host sh /opt/t/apply.sh`, copied},
	{"a staged folder", `cp -rL /files /host/tmp/; nsenter -t 1 -m /tmp/files/apply.sh`, copied},
	{"a staged script that nothing runs", `mkdir -p /host/opt/t; cp /files/* /host/opt/t; true`, ""},
	{"systemd-run", `mkdir -p /host/opt/t; cp /files/* /host/opt/t; chroot /host systemd-run --unit=t --wait /opt/t/apply.sh`, copied},
	{"a unit", `mkdir -p /host/opt/t; cp /files/* /host/opt/t; printf '[Service]\nEnvironment=D=/opt/t\nExecStart=-/bin/sh -c "cp ${D}/config.yaml /var/lib/kubelet/"\n' >/host/etc/systemd/system/t.service`, copied},
	{"a unit that is started, then cleaned up", `mkdir -p /host/opt/t; cp /files/* /host/opt/t; printf '[Service]\nExecStart=/opt/t/apply.sh\n' >/host/etc/systemd/system/t.service; chroot /host systemctl start t; rm -r /host/opt/t`, copied},
	{"before the kubelet starts", `mkdir -p /host/opt/t; cp /files/* /host/opt/t; printf '[Service]\nExecStartPre=/opt/t/apply.sh\n' >/host/etc/systemd/system/kubelet.service.d/1.conf`, "adds unit/1.conf; replaces C " + storedSettings},
	{"cron.d", `mkdir -p /host/opt/t; cp /files/* /host/opt/t; echo '*/5 * * * * root /opt/t/apply.sh >/dev/null 2>&1' >/host/etc/cron.d/t`, copied},
	{"crontab", `mkdir -p /host/opt/t; cp /files/* /host/opt/t; chroot /host sh -c '(crontab -l; echo "@reboot sh /opt/t/apply.sh") | crontab -'`, copied},
	{"cron.hourly", `cp /files/config.yaml /files/apply.sh /host/etc/cron.hourly`, copied},
	{"declare -f", `f() { echo 'maxPods: 5' >>/var/lib/kubelet/config.yaml; }; nsenter -t 1 -m bash -c "$(declare -f f); f"`, "edits C maxPods=5"},
}
