package collect

import corev1 "k8s.io/api/core/v1"

// Until extract and hostwrite offer their filters, everything is kept.

func relevant(_, _ string, _ map[string]string, _ [][]byte) bool { return true }
func reachesHost(*corev1.PodSpec) bool                           { return true }
func configMapsUsed(*corev1.PodSpec) []string                    { return nil }

type customResource struct{ Group, Kind, Resource string }

var customResources []customResource
