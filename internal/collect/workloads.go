package collect

import (
	"context"
	"slices"
	"strings"

	"google.golang.org/protobuf/encoding/protowire"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/upgradecheck/kubectl-upgradecheck/internal/hostwrite"
	"github.com/upgradecheck/kubectl-upgradecheck/pkg/snapshot"
)

// workloadKind is a controller's resource.
type workloadKind struct {
	kind string
	resource
	// podSpec is the path of field numbers from the object to its pods' spec.
	podSpec []protowire.Number
}

var workloadKinds = []workloadKind{
	{"DaemonSet", namespaced("apps", "daemonsets", func() protobufObject { return new(appsv1.DaemonSet) }), []protowire.Number{2, 2, 2}},
	{"Deployment", namespaced("apps", "deployments", func() protobufObject { return new(appsv1.Deployment) }), []protowire.Number{2, 3, 2}},
	{"StatefulSet", namespaced("apps", "statefulsets", func() protobufObject { return new(appsv1.StatefulSet) }), []protowire.Number{2, 3, 2}},
	{"Job", namespaced("batch", "jobs", func() protobufObject { return new(batchv1.Job) }), []protowire.Number{2, 6, 2}},
	{"CronJob", namespaced("batch", "cronjobs", func() protobufObject { return new(batchv1.CronJob) }, "v1beta1"), []protowire.Number{2, 5, 2, 6, 2}},
}

// readWorkloads keeps the controllers whose pods reach the host or run a Kubernetes component.
func (c *collector) readWorkloads(ctx context.Context) {
	forEach(workloadKinds, len(workloadKinds), func(kind workloadKind) {
		l := &listing{resource: kind.resource}
		l.visit = func(item message) error {
			// A CronJob stands for its Jobs.
			if owner := controllerOf(item.field(objectMetadata)); owner != nil && owner.Kind == "CronJob" {
				return nil
			}
			spec := item
			for _, number := range kind.podSpec {
				spec = spec.field(number)
			}
			if matters, err := podSpecMatters(spec); !matters {
				return err
			}
			workload := kind.empty()
			if err := workload.Unmarshal(item); err != nil {
				return err
			}
			return c.keepWorkload(kind.Group+"/"+l.version, kind.kind, workload)
		}
		c.record(snapshot.Workloads, c.run(ctx, l))
	})
}

func podSpecMatters(encoded message) (bool, error) {
	var spec corev1.PodSpec
	if err := spec.Unmarshal(encoded); err != nil {
		return false, err
	}
	return hostwrite.ReachesHost(&spec) || runsComponent(&spec), nil
}

var components = []string{"kube-apiserver", "kube-controller-manager", "kube-scheduler", "kube-proxy", "kubelet", "hyperkube", "k3s", "rke2"}

// runsComponent reports whether a pod may run a Kubernetes component. It errs towards yes.
func runsComponent(spec *corev1.PodSpec) bool {
	mentions := func(word string) bool {
		return slices.ContainsFunc(components, func(component string) bool { return strings.Contains(word, component) })
	}
	return slices.ContainsFunc(slices.Concat(spec.InitContainers, spec.Containers), func(container corev1.Container) bool {
		return mentions(container.Image) || slices.ContainsFunc(container.Command, mentions) || slices.ContainsFunc(container.Args, mentions) ||
			slices.ContainsFunc(container.Env, func(variable corev1.EnvVar) bool { return mentions(variable.Value) })
	})
}

// keepWorkload adds a workload to the snapshot, cut down to what says where and what its pods run.
func (c *collector) keepWorkload(apiVersion, kind string, workload protobufObject) error {
	var metadata *metav1.ObjectMeta
	var spec *corev1.PodSpec
	template := func(t *corev1.PodTemplateSpec) *corev1.PodSpec {
		t.ObjectMeta = metav1.ObjectMeta{Labels: t.Labels}
		return &t.Spec
	}
	switch w := workload.(type) {
	case *appsv1.DaemonSet:
		metadata, spec = &w.ObjectMeta, template(&w.Spec.Template)
	case *appsv1.Deployment:
		metadata, spec = &w.ObjectMeta, template(&w.Spec.Template)
	case *appsv1.StatefulSet:
		metadata, spec = &w.ObjectMeta, template(&w.Spec.Template)
		w.Spec.VolumeClaimTemplates = nil
	case *batchv1.Job:
		metadata, spec = &w.ObjectMeta, template(&w.Spec.Template)
		w.Status = finishedStatus(w.Status)
	case *batchv1.CronJob:
		metadata, spec = &w.ObjectMeta, template(&w.Spec.JobTemplate.Spec.Template)
		w.Spec.JobTemplate.ObjectMeta = metav1.ObjectMeta{}
	case *corev1.Pod:
		metadata, spec = &w.ObjectMeta, &w.Spec
		w.Status = corev1.PodStatus{
			Phase:      w.Status.Phase,
			Conditions: slices.DeleteFunc(w.Status.Conditions, func(condition corev1.PodCondition) bool { return condition.Type != corev1.PodReady }),
		}
	}
	trimMetadata(metadata)
	trimPodSpec(spec)

	c.mu.Lock()
	for _, name := range hostwrite.ConfigMapsUsed(spec) {
		c.mounted[objectName{metadata.Namespace, name}] = true
	}
	c.mu.Unlock()
	return c.keepTyped(apiVersion, kind, workload)
}

// finishedStatus is empty for a Job that still runs.
func finishedStatus(status batchv1.JobStatus) batchv1.JobStatus {
	for _, condition := range status.Conditions {
		if condition.Status == corev1.ConditionTrue && (condition.Type == batchv1.JobComplete || condition.Type == batchv1.JobFailed) {
			return batchv1.JobStatus{
				Conditions:     []batchv1.JobCondition{{Type: condition.Type, Status: condition.Status}},
				CompletionTime: status.CompletionTime, Succeeded: status.Succeeded, Failed: status.Failed,
			}
		}
	}
	return batchv1.JobStatus{}
}

func trimPodSpec(spec *corev1.PodSpec) {
	spec.ImagePullSecrets, spec.EphemeralContainers = nil, nil
	for _, containers := range [][]corev1.Container{spec.InitContainers, spec.Containers} {
		for i := range containers {
			container := &containers[i]
			container.Resources, container.Ports = corev1.ResourceRequirements{}, nil
			container.TerminationMessagePath, container.TerminationMessagePolicy = "", ""
			for _, probe := range []**corev1.Probe{&container.LivenessProbe, &container.ReadinessProbe, &container.StartupProbe} {
				if *probe != nil && (*probe).Exec == nil {
					*probe = nil
				}
			}
		}
	}
}
