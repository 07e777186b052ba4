// Package mask hides credentials in a snapshot. Text keeps its lines and its
// syntax, so that a masked snapshot gives the same findings.
package mask

import (
	"encoding/base64"
	"encoding/json"
	"strings"

	"github.com/upgradecheck/kubectl-upgradecheck/pkg/snapshot"
)

// Hidden stands for a credential. It is a plain word in YAML, in shell and in a URL.
const Hidden = "REDACTED"

// Snapshot masks, in place, all text that came from a cluster's users.
func Snapshot(s *snapshot.Snapshot) {
	m := masker{}
	for _, object := range s.Objects {
		m.object(object)
	}
	for i := range s.Coverage {
		s.Coverage[i].Reason = urls(s.Coverage[i].Reason)
	}
	if s.Cluster == nil {
		return
	}
	for _, nodes := range [][]snapshot.Node{s.Cluster.Nodes, s.Cluster.ControlPlaneNodes} {
		for i := range nodes {
			m.node(&nodes[i])
		}
	}
	for i := range s.Cluster.Events {
		s.Cluster.Events[i].Message = m.text(s.Cluster.Events[i].Message)
	}
}

// masker remembers its results, since thousands of nodes have the same config.
type masker map[string]string

func (m masker) text(s string) string {
	masked, ok := m[s]
	if !ok {
		masked = Text(s)
		m[s] = masked
	}
	return masked
}

func (m masker) node(node *snapshot.Node) {
	node.Config = m.members(node.Config)
	previous := ""
	for i, word := range node.CommandLine {
		node.CommandLine[i], previous = m.word(previous, word), word
	}
	for key, value := range node.Annotations {
		node.Annotations[key] = m.text(value)
	}
}

// members masks a JSON object one member at a time. Nodes' configs differ in a
// field or two, so nearly every member has been seen before.
func (m masker) members(object string) string {
	decoder := json.NewDecoder(strings.NewReader(object))
	var masked strings.Builder
	done := 0
	_, err := decoder.Token()
	for err == nil && decoder.More() {
		if _, err = decoder.Token(); err == nil {
			err = decoder.Decode(new(json.RawMessage))
		}
		if end := int(decoder.InputOffset()); err == nil {
			masked.WriteString(m.text(object[done:end]))
			done = end
		}
	}
	return masked.String() + m.text(object[done:])
}

// word masks an element of a command line.
func (m masker) word(previous, word string) string {
	if name, value, ok := strings.Cut(word, "="); ok && strings.HasPrefix(name, "-") && !strings.ContainsAny(name, " \n") && isSecret(name, value) {
		return name + "=" + Hidden
	}
	if strings.HasPrefix(previous, "-") && !strings.Contains(previous, "=") && !strings.HasPrefix(word, "-") {
		if user, _, ok := strings.Cut(word, ":"); ok && (previous == "-u" || previous == "--user") && !isNumber(user) {
			return user + ":" + Hidden
		}
		return m.named(previous, word)
	}
	return m.text(word)
}

// named masks a value whose name may say that all of it is secret.
func (m masker) named(name, value string) string {
	// Several lines are a file, such as rotate-token.sh.
	if line := strings.TrimRight(value, "\r\n"); !strings.Contains(line, "\n") && isSecret(name, line) {
		return Hidden + value[len(line):]
	}
	return m.text(value)
}

func (m masker) object(object map[string]any) {
	for key, value := range object {
		switch key {
		case "apiVersion", "kind":
		case "metadata":
			if metadata, ok := value.(map[string]any); ok {
				m.value("", metadata["annotations"])
			}
		case "binaryData":
			files, _ := value.(map[string]any)
			for name, encoded := range files {
				files[name] = m.binary(name, encoded)
			}
		default:
			object[key] = m.value(key, value)
		}
	}
}

// binary masks a value of binaryData. One that is not text, such as a key store, goes whole.
func (m masker) binary(name string, value any) string {
	encoded, _ := value.(string)
	if masked, ok := throughBase64(encoded, func(text string) string { return m.named(name, text) }); ok {
		return masked
	}
	return base64.StdEncoding.EncodeToString([]byte("\x00\xff" + Hidden))
}

func (m masker) value(name string, value any) any {
	switch value := value.(type) {
	case string:
		return m.named(name, value)
	case []any:
		previous := ""
		for i, item := range value {
			word, isWord := item.(string)
			if isWord && !isSecret(name, word) {
				value[i] = m.word(previous, word)
			} else {
				value[i] = m.value(name, item)
			}
			previous = word
		}
	case map[string]any:
		// An environment variable, or one of kubeadm's extraArgs.
		pairName, _ := value["name"].(string)
		for key, member := range value {
			switch key {
			case "value":
				value[key] = m.value(pairName, member)
			case "key": // names a ConfigMap's key, a label or a taint
				value[key] = m.value("", member)
			default:
				value[key] = m.value(key, member)
			}
		}
	}
	return value
}
