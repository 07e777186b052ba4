package collect

import (
	"cmp"
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/upgradecheck/kubectl-upgradecheck/pkg/snapshot"
)

var budgetsResource = namespaced("policy", "poddisruptionbudgets",
	func() protobufObject { return new(policyv1.PodDisruptionBudget) }, "v1beta1")

// Fields of PodStatus and PodCondition.
const (
	podPhase        = 1
	podConditions   = 2
	conditionStatus = 2
)

type budget struct {
	snapshot.Budget
	selector labels.Selector
	// matters is set once a pod under it is kept.
	matters bool
}

// disruptions digests pods, as they pass, into those that may hold up a drain.
type disruptions struct {
	// budgets are by namespace, and sorted by name.
	budgets map[string][]*budget
	pods    []snapshot.Pod
	strings stringPool
	listed  outcome
}

func (c *collector) readBudgets(ctx context.Context) *disruptions {
	d := &disruptions{budgets: map[string][]*budget{}}
	l := &listing{resource: budgetsResource}
	l.visit = func(item message) error {
		var pdb policyv1.PodDisruptionBudget
		if err := pdb.Unmarshal(item); err != nil {
			return err
		}
		// The eviction API passes over a selector that it cannot parse. An
		// empty one means every pod in policy/v1, and none before it.
		selector, err := metav1.LabelSelectorAsSelector(pdb.Spec.Selector)
		if err == nil && (l.version == "v1" || !selector.Empty()) {
			d.budgets[pdb.Namespace] = append(d.budgets[pdb.Namespace], &budget{Budget: digestBudget(&pdb), selector: selector})
		}
		return nil
	}
	d.listed = c.run(ctx, l)
	for _, budgets := range d.budgets {
		slices.SortFunc(budgets, func(a, b *budget) int { return cmp.Compare(a.Name, b.Name) })
	}
	return d
}

func digestBudget(pdb *policyv1.PodDisruptionBudget) snapshot.Budget {
	spec, status := pdb.Spec, pdb.Status
	digest := snapshot.Budget{
		Namespace: pdb.Namespace, Name: pdb.Name,
		EvictsUnhealthy:    spec.UnhealthyPodEvictionPolicy != nil && *spec.UnhealthyPodEvictionPolicy == policyv1.AlwaysAllow,
		Stale:              status.ObservedGeneration < pdb.Generation,
		DisruptionsAllowed: int(status.DisruptionsAllowed), ExpectedPods: int(status.ExpectedPods),
		CurrentHealthy: int(status.CurrentHealthy), DesiredHealthy: int(status.DesiredHealthy),
	}
	if spec.MinAvailable != nil {
		digest.MinAvailable = spec.MinAvailable.String()
	}
	if spec.MaxUnavailable != nil {
		digest.MaxUnavailable = spec.MaxUnavailable.String()
	}
	if condition := meta.FindStatusCondition(status.Conditions, policyv1.DisruptionAllowedCondition); condition != nil && condition.Reason == policyv1.SyncFailedReason {
		digest.SyncError = oneLine(condition.Message)
	}
	return digest
}

func (d *disruptions) add(pod listedPod) {
	status, node := pod.encoded.field(objectStatus), pod.spec.field(podNodeName)
	phase := corev1.PodPhase(status.field(podPhase))
	if pod.mirror || len(node) == 0 || phase == corev1.PodSucceeded || phase == corev1.PodFailed ||
		pod.controller != nil && pod.controller.Kind == "DaemonSet" || pod.metadata.field(metaDeletion) != nil {
		return
	}
	namespace := pod.metadata.field(metaNamespace)
	var covering []*budget
	// The eviction API consults no budget about a Pending pod.
	if candidates := d.budgets[string(namespace)]; len(candidates) > 0 && phase != corev1.PodPending {
		podLabels := labels.Set(pod.metadata.stringMap(metaLabels))
		for _, candidate := range candidates {
			if candidate.selector.Matches(podLabels) {
				covering = append(covering, candidate)
			}
		}
	}
	if pod.controller != nil && (len(covering) == 0 || len(covering) == 1 && covering[0].DisruptionsAllowed > 0) {
		return
	}
	digest := snapshot.Pod{
		Namespace: d.strings.get(namespace), Name: pod.metadata.text(metaName), Node: d.strings.get(node),
		Unmanaged: pod.controller == nil,
	}
	for condition := range status.all(podConditions) {
		if string(condition.field(conditionType)) == string(corev1.PodReady) {
			digest.Ready = string(condition.field(conditionStatus)) == string(corev1.ConditionTrue)
		}
	}
	for _, b := range covering {
		b.matters = true
		digest.Budgets = append(digest.Budgets, b.Name)
	}
	d.pods = append(d.pods, digest)
}

func (d *disruptions) save(cluster *snapshot.Cluster) {
	for _, budgets := range d.budgets {
		for _, b := range budgets {
			if b.matters {
				cluster.Budgets = append(cluster.Budgets, b.Budget)
			}
		}
	}
	slices.SortFunc(cluster.Budgets, func(a, b snapshot.Budget) int {
		return objectName{a.Namespace, a.Name}.compare(objectName{b.Namespace, b.Name})
	})
	slices.SortFunc(d.pods, func(a, b snapshot.Pod) int {
		return objectName{a.Namespace, a.Name}.compare(objectName{b.Namespace, b.Name})
	})
	cluster.Pods = d.pods
}
