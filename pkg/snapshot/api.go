package snapshot

import "time"

// API is a version of a kind that a later release stops serving, and its users.
type API struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	// Served is set if the cluster serves this version, or might.
	Served bool `json:"served,omitempty"`
	// Newest is the most mature apiVersion in which the cluster serves the kind.
	Newest string `json:"newest,omitempty"`
	// Objects is how many objects of the kind were read.
	Objects int `json:"objects,omitempty"`
	// Reason and Remedy are set if not all of them were.
	Reason string `json:"reason,omitempty"`
	Remedy string `json:"remedy,omitempty"`
	// Requested is set if the API server that answered has had a request for this version.
	Requested bool     `json:"requested,omitempty"`
	Uses      []APIUse `json:"uses,omitempty"`
}

// APIUse is an object that was written through an old API version.
type APIUse struct {
	Namespace string `json:"namespace,omitempty"`
	Name      string `json:"name"`
	// LastApplied is set if kubectl's last-applied annotation has the old version.
	LastApplied bool `json:"lastApplied,omitempty"`
	// Managers are the field managers whose latest write used it.
	Managers []Manager `json:"managers,omitempty"`
}

// Manager is an entry of an object's managedFields.
type Manager struct {
	Name string    `json:"name"`
	Time time.Time `json:"time,omitzero"`
}

// HelmObject is an object in the manifest of a deployed Helm release.
type HelmObject struct {
	// Namespace and Secret say where the release is stored.
	Namespace string `json:"namespace"`
	Secret    string `json:"secret"`
	Release   string `json:"release"`
	// Chart is name-version.
	Chart string `json:"chart,omitempty"`
	// Template is the chart's file that the object came from.
	Template   string `json:"template,omitempty"`
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	Name       string `json:"name"`
}
