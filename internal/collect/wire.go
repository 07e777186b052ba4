package collect

import (
	"iter"

	"google.golang.org/protobuf/encoding/protowire"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// message is an encoded protobuf message. Most listed objects are dropped after
// a look at a few fields, which costs far less than decoding them.
type message []byte

// Field numbers, from the generated.proto files of k8s.io/api and apimachinery.
// Kubernetes never renumbers a field.
const (
	objectMetadata = 1
	objectSpec     = 2
	objectStatus   = 3

	metaName        = 1
	metaNamespace   = 3
	metaDeletion    = 9
	metaLabels      = 11
	metaAnnotations = 12
	metaOwners      = 13

	entryKey   = 1
	entryValue = 2
)

// fields yields each field that is a string or a message.
func (m message) fields() iter.Seq2[protowire.Number, message] {
	return func(yield func(protowire.Number, message) bool) {
		for rest := m; len(rest) > 0; {
			number, wireType, n := protowire.ConsumeTag(rest)
			if n < 0 {
				return
			}
			rest = rest[n:]
			if wireType == protowire.BytesType {
				var value []byte
				if value, n = protowire.ConsumeBytes(rest); n < 0 || !yield(number, value) {
					return
				}
			} else if n = protowire.ConsumeFieldValue(number, wireType, rest); n < 0 {
				return
			}
			rest = rest[n:]
		}
	}
}

// all yields each value of a repeated field.
func (m message) all(number protowire.Number) iter.Seq[message] {
	return func(yield func(message) bool) {
		for n, value := range m.fields() {
			if n == number && !yield(value) {
				return
			}
		}
	}
}

// field returns nil for a field that is absent.
func (m message) field(number protowire.Number) message {
	for value := range m.all(number) {
		return value
	}
	return nil
}

func (m message) text(number protowire.Number) string { return string(m.field(number)) }

// entry looks a key up in a map field.
func (m message) entry(number protowire.Number, key string) (message, bool) {
	for entry := range m.all(number) {
		if string(entry.field(entryKey)) == key {
			return entry.field(entryValue), true
		}
	}
	return nil, false
}

// stringMap decodes a map field; it is nil if it is empty.
func (m message) stringMap(number protowire.Number) map[string]string {
	var entries map[string]string
	for entry := range m.all(number) {
		if entries == nil {
			entries = map[string]string{}
		}
		entries[entry.text(entryKey)] = entry.text(entryValue)
	}
	return entries
}

// valid reports whether the message divides into whole fields.
func (m message) valid() bool {
	for len(m) > 0 {
		_, _, n := protowire.ConsumeField(m)
		if n < 0 {
			return false
		}
		m = m[n:]
	}
	return true
}

// controllerOf returns the controller that an object's metadata names, or nil.
func controllerOf(metadata message) *metav1.OwnerReference {
	for encoded := range metadata.all(metaOwners) {
		var owner metav1.OwnerReference
		if owner.Unmarshal(encoded) == nil && owner.Controller != nil && *owner.Controller {
			return &owner
		}
	}
	return nil
}
