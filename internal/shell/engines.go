package shell

import (
	"path"
	"slices"
	"strings"

	"github.com/upgradecheck/kubectl-upgradecheck/internal/text"
)

func init() { register((*call).containerEngine, "docker nerdctl podman") }

var engineSockets = []string{
	"/run/docker.sock", "/var/run/docker.sock", "/run/containerd/containerd.sock", "/var/run/containerd/containerd.sock", "/run/podman/podman.sock",
}

var runGrammar = grammar{leading: true, valued: `v volume e env env-file w workdir u user entrypoint name h hostname l label m memory p publish
	net network pid ipc uts userns cgroupns cap-add cap-drop security-opt device mount restart platform pull log-driver log-opt`}

// containerEngine follows "run" in a container that the host's engine starts, with the host paths of its -v options.
func (c *call) containerEngine() []*world {
	if len(c.args) < 2 || c.args[1].String() != "run" || !c.reaches(engineSockets) {
		return c.opaqueProgram()
	}
	opts, operands := runGrammar.parse(c.args[2:])
	command := operands[min(1, len(operands)):] // after the image
	if entryPoint, _ := opts.get("entrypoint"); entryPoint.Len() > 0 {
		command = slices.Concat([]text.Text{entryPoint}, command)
	}
	if len(command) == 0 || strings.HasPrefix(command[0].String(), "-") {
		return c.opaqueProgram()
	}
	return c.m.subshell(c.w, func(w *world) []*world {
		outer := w.process
		w.process = hostProcess()
		w.mounts = []Mount{{Path: "/", Volume: imageVolume + "/" + operands[0].String()}}
		w.stdin, w.stdout, w.via, w.mayEnter = outer.stdin, outer.stdout, outer.via, opts.has("privileged")
		for _, opt := range opts {
			w.applyRunOption(opt, &outer)
		}
		return c.as(command)
	})
}

func (p *process) applyRunOption(opt option, outer *process) {
	switch opt.name {
	case "v", "volume":
		if parts := strings.Split(opt.value.String(), ":"); len(parts) > 1 && path.IsAbs(parts[0]) && path.IsAbs(parts[1]) {
			readOnly := len(parts) > 2 && slices.Contains(strings.Split(parts[2], ","), "ro")
			p.mounts = append(p.mounts, Mount{Path: path.Clean(parts[1]), Volume: Host, SubPath: parts[0], ReadOnly: readOnly})
		}
	case "e", "env":
		if name, value, given := opt.value.Cut("="); given {
			p.export(name.String(), value)
		} else if v := outer.vars[name.String()]; v != nil {
			p.vars[name.String()] = v
		}
	case "w", "workdir":
		p.dir = p.absolute(opt.value.String())
	case "pid":
		if opt.value.String() == "host" {
			p.mounts = append(p.mounts, Mount{Path: "/proc", Volume: Host, SubPath: "/proc"})
		}
	}
}
