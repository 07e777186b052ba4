package extract

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/upgradecheck/kubectl-upgradecheck/internal/doc"
	"github.com/upgradecheck/kubectl-upgradecheck/internal/text"
)

// podSpecPaths says where each kind of workload keeps its pod.
var podSpecPaths = map[string]string{
	"Pod":                   "spec",
	"DaemonSet":             "spec.template.spec",
	"Deployment":            "spec.template.spec",
	"StatefulSet":           "spec.template.spec",
	"ReplicaSet":            "spec.template.spec",
	"ReplicationController": "spec.template.spec",
	"Job":                   "spec.template.spec",
	"CronJob":               "spec.jobTemplate.spec.template.spec",
}

// StaticPod reads a static pod's manifest.
func StaticPod(content text.Text) ([]Config, error) {
	return collect(func(s scope) error {
		root, err := doc.Parse(content)
		for _, c := range s.containers(root.Get("spec")) {
			s.put(c)
		}
		return err
	})
}

// workload reads the components that a workload's containers run.
func (s scope) workload(object Object) {
	mirror := isMirrorPod(object)
	if !mirror && len(object.Root.Get("metadata", "ownerReferences").Items()) > 0 && (object.Ref.Kind == "Pod" || object.Ref.Kind == "ReplicaSet") {
		return // its owner says the same
	}
	spec := object.Root.At(podSpecPaths[object.Ref.Kind])
	for _, c := range s.containers(spec) {
		if mirror {
			c.Node = spec.Get("nodeName").String()
		} else if s.live && c.Component != Kubelet && c.Component != Proxy && !ownControlPlane(object, c.Component) {
			c.Standing = Foreign
		}
		s.put(c)
	}
}

// ownControlPlane tells a self-hosted control plane, or a second scheduler, from a tenant's.
func ownControlPlane(object Object, component string) bool {
	return object.Ref.Namespace == "kube-system" || component == Scheduler
}

func isMirrorPod(object Object) bool {
	if object.Ref.Kind != "Pod" {
		return false
	}
	meta := object.Root.Get("metadata")
	owners := meta.Get("ownerReferences").Items()
	return meta.Get("annotations", "kubernetes.io/config.mirror").Exists() ||
		slices.ContainsFunc(owners, func(owner doc.Node) bool { return owner.Get("kind").String() == "Node" }) ||
		len(owners) == 0 && object.Ref.Namespace == "kube-system" && object.Root.Get("spec", "nodeName").Exists()
}

var podVariable = regexp.MustCompile(`\$\(\w+\)`)

func (s scope) containers(spec doc.Node) []Config {
	var configs []Config
	for _, container := range append(spec.Get("initContainers").Items(), spec.Get("containers").Items()...) {
		for _, c := range s.container(container) {
			c.Image = container.Get("image").String()
			configs = append(configs, c)
		}
	}
	return configs
}

func (s scope) container(container doc.Node) []Config {
	command, args := container.Get("command"), container.Get("args")
	image := imageName(container.Get("image").String())
	mentions := func(n doc.Node) bool { return containsAny(n.String(), "kubelet", "kube-", "hyperkube", "k3s") }
	if !mentions(container.Get("image")) && !slices.ContainsFunc(append(command.Items(), args.Items()...), mentions) {
		return nil
	}
	env := map[string]text.Text{}
	for _, variable := range container.Get("env").Items() {
		if value := variable.Get("value"); value.Scalar() {
			env[variable.Get("name").String()] = value.Text()
		}
	}
	words := append(texts(command), texts(args)...)
	lookup := func(name string) (text.Text, bool) { value, ok := env[name]; return value, ok }
	if script, ok := inlineScript(words); ok {
		// What such a script writes to the host is for hostwrite to find.
		return s.scriptCommands(script, lookup)
	}
	for i, word := range words {
		words[i] = substitute(word, podVariable, lookup)
	}
	if !command.Exists() && (len(words) == 0 || isFlag(words[0].String())) {
		words = append([]text.Text{text.Literal(image)}, words...)
	}
	configs := commandConfigs(words)
	if len(configs) == 1 {
		layer := &configs[0].Layers[0]
		layer.Settings = append(layer.Settings, unknownFlags(words)...)
	}
	return configs
}

// imageName gives kube-proxy for registry.k8s.io/kube-proxy-amd64:v1.20.0.
func imageName(image string) string {
	name, _, _ := strings.Cut(image, "@")
	name, _, _ = strings.Cut(path.Base(name), ":")
	for _, arch := range []string{"-amd64", "-arm64", "-arm", "-ppc64le", "-s390x"} {
		name = strings.TrimSuffix(name, arch)
	}
	return name
}

// inlineScript finds the script of "sh -c script".
func inlineScript(words []text.Text) (text.Text, bool) {
	if len(words) == 0 || !slices.Contains([]string{"sh", "bash", "ash", "dash"}, path.Base(words[0].String())) {
		return text.Text{}, false
	}
	for i, word := range words[:len(words)-1] {
		if s := word.String(); strings.HasPrefix(s, "-") && !strings.HasPrefix(s, "--") && strings.Contains(s, "c") {
			return words[i+1], true
		}
	}
	return text.Text{}, false
}

// scriptCommands finds the components that a container's script starts.
func (s scope) scriptCommands(script text.Text, lookup func(string) (text.Text, bool)) []Config {
	var configs []Config
	for _, line := range logicalLines(script) {
		words := splitArgs(substitute(line, substitution, lookup))
		var command []text.Text
		for _, word := range append(words, text.Literal(";")) {
			word, _, ended := word.Cut(";")
			if endsCommand.MatchString(word.String()) {
				ended = true
			} else if word.Len() > 0 {
				command = append(command, word)
			}
			if ended {
				configs, command = append(configs, commandConfigs(command)...), nil
			}
		}
	}
	return slices.DeleteFunc(configs, func(c Config) bool { return len(c.Layers[0].Settings) == 0 })
}

var endsCommand = regexp.MustCompile(`^(?:&&?|\|\|?|\d?>.*|then|do|else)$`)

// launchers run the program that is named among their arguments.
var launchers = nameSet("go-runner exec env nice ionice nohup setsid chroot nsenter tini dumb-init watch-termination kube-log-runner")

var launcherOperand = regexp.MustCompile(`^\d+$`)

// commandConfigs reads a command, program first, if it runs a component.
func commandConfigs(words []text.Text) []Config {
	for i, word := range words {
		program, rest := path.Base(word.String()), words[i+1:]
		component := componentOf(word.String())
		if program == "hyperkube" && len(rest) > 0 {
			component, rest = cmp.Or(componentOf(rest[0].String()), componentOf("kube-"+rest[0].String())), rest[1:]
		}
		switch {
		case component != "" && !strings.Contains(word.String(), "="):
			return []Config{{Component: component, Layers: []Layer{Flags(component, rest)}}}
		case program == "k3s" || program == "rke2":
			return K3sArgs(rest)
		}
		// Anything but a launcher and its options is another program, which only mentions a component.
		isOption := strings.HasPrefix(word.String(), "-") || launcherOperand.MatchString(word.String())
		if !launchers[program] && !assignment.MatchString(word.String()) && (i == 0 || !isOption && words[i-1].String() != "chroot") {
			break
		}
	}
	return nil
}
