package collect

import corev1 "k8s.io/api/core/v1"

// Until extract and hostwrite offer their filters, everything is kept.

func reachesHost(*corev1.PodSpec) bool        { return true }
func configMapsUsed(*corev1.PodSpec) []string { return nil }
