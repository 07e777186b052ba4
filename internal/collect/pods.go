package collect

import (
	"context"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/upgradecheck/kubectl-upgradecheck/pkg/snapshot"
)

var podsResource = namespaced("", "pods", func() protobufObject { return new(corev1.Pod) })

// Fields of PodSpec and Container.
const (
	podContainers    = 2
	podNodeName      = 10
	containerName    = 1
	containerImage   = 2
	containerCommand = 3
	containerArgs    = 4
)

var controlPlanePods = []string{"kube-apiserver", "kube-controller-manager", "kube-scheduler", "etcd"}

// listedPod is a pod as it passes by.
type listedPod struct {
	encoded, metadata, spec message
	controller              *metav1.OwnerReference
	mirror                  bool
}

// podScan takes from one list of pods what each kind of evidence needs.
type podScan struct {
	*collector
	controlPlane, workloads int
	// represented are the controllers and static pods of which one pod has been weighed.
	represented map[string]bool
	disruptions *disruptions
}

func (c *collector) readPods(ctx context.Context) {
	scan := podScan{collector: c, represented: map[string]bool{}}
	outsideScope := c.options.Namespace != "" && c.options.Namespace != systemNamespace
	if c.wants(snapshot.Disruptions) {
		scan.disruptions = c.readBudgets(ctx)
	}
	var listed outcome
	if c.wants(snapshot.Workloads) || c.wants(snapshot.Disruptions) {
		listed = c.list(ctx, podsResource, filter{}, scan.visit)
	} else if !outsideScope {
		listed = c.list(ctx, podsResource, filter{namespace: systemNamespace}, scan.visit)
	}
	c.record(snapshot.Workloads, outcome{scan.workloads, listed.failures})
	if scan.disruptions != nil {
		scan.disruptions.save(&c.cluster)
		c.record(snapshot.Disruptions, scan.disruptions.listed)
		c.record(snapshot.Disruptions, listed)
	}

	coverage := outcome{scan.controlPlane, listed.failures}.coverage(snapshot.ControlPlane)
	switch {
	case scan.controlPlane > 0:
	case outsideScope:
		coverage.Status = snapshot.Skipped
		coverage.Reason, coverage.Remedy = "--namespace leaves out "+systemNamespace, "leave out --namespace"
	case listed.ok():
		coverage.Status = snapshot.Unavailable
		coverage.Reason = "the control plane has no mirror pods: it is managed, or does not run as static pods"
		coverage.Remedy = "if you run the control plane, audit its configuration files with -f"
	}
	c.declare(coverage)
}

func (s *podScan) visit(item message) error {
	pod := listedPod{encoded: item, metadata: item.field(objectMetadata), spec: item.field(objectSpec)}
	pod.controller = controllerOf(pod.metadata)
	_, pod.mirror = pod.metadata.entry(metaAnnotations, corev1.MirrorPodAnnotationKey)
	if s.disruptions != nil {
		s.disruptions.add(pod)
	}

	if pod.mirror && pod.isControlPlane() {
		if !s.wants(snapshot.ControlPlane) {
			return nil
		}
		s.controlPlane++
		return s.keepPod(pod)
	}
	if !s.wants(snapshot.Workloads) || pod.hasListedController() {
		return nil
	}
	s.workloads++
	if group := pod.group(); group != "" {
		if s.represented[group] {
			return nil
		}
		s.represented[group] = true
	}
	if matters, err := podSpecMatters(pod.spec); !matters {
		return err
	}
	return s.keepPod(pod)
}

func (s *podScan) keepPod(listed listedPod) error {
	var pod corev1.Pod
	if err := pod.Unmarshal(listed.encoded); err != nil {
		return err
	}
	return s.keepWorkload("v1", "Pod", &pod)
}

func (p listedPod) isControlPlane() bool {
	names := []string{p.metadata.text(metaName)}
	for container := range p.spec.all(podContainers) {
		names = append(names, container.text(containerName), programName(container.text(containerImage)))
	}
	return slices.ContainsFunc(names, func(name string) bool { return hasAnyPrefix(name, controlPlanePods) })
}

// hasListedController reports whether a workload that is read anyway stands for the pod.
func (p listedPod) hasListedController() bool {
	if p.controller == nil {
		return false
	}
	switch p.controller.APIVersion + " " + p.controller.Kind {
	case "apps/v1 DaemonSet", "apps/v1 StatefulSet", "batch/v1 Job":
		return true
	case "apps/v1 ReplicaSet":
		_, ofDeployment := p.metadata.entry(metaLabels, "pod-template-hash")
		return ofDeployment
	}
	return false
}

// group is the same for the pods of one controller, and for one static pod on
// every node. It is empty for a pod that is one of a kind.
func (p listedPod) group() string {
	name := nameOf(p.metadata)
	parts := []string{name.namespace}
	switch {
	case p.mirror:
		parts = append(parts, strings.TrimSuffix(name.name, p.spec.text(podNodeName)))
	case p.controller != nil:
		parts = append(parts, p.controller.Kind, p.controller.Name)
	default:
		return ""
	}
	for container := range p.spec.all(podContainers) {
		parts = append(parts, container.text(containerImage))
		// Nodes and operators may give pods of one group different commands.
		for number, word := range container.fields() {
			if number == containerCommand || number == containerArgs {
				parts = append(parts, strings.ReplaceAll(string(word), p.spec.text(podNodeName), ""))
			}
		}
	}
	return strings.Join(parts, "\x00")
}
