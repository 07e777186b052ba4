package fix

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
)

// operation is a step of a JSON patch.
type operation struct {
	Op    string `json:"op"`
	Path  string `json:"path"`
	Value any    `json:"value,omitempty"`
}

// maxArgument keeps a patch under the 128 KiB that Linux allows one argument.
const maxArgument = 100 << 10

// Command is the kubectl command, for a POSIX shell, that makes an object's
// change. It fails if the object has changed since it was read. flags choose the cluster.
func (c Change) Command(flags []string) (string, error) {
	o := c.Object
	version := o.root.Get("metadata", "resourceVersion").String()
	if version == "" {
		return "", fmt.Errorf("%s has no resourceVersion to guard a patch with", o)
	}
	operations := diff([]operation{{"test", "/metadata/resourceVersion", version}}, "", decodeObject(c.Before), decodeObject(c.After))
	var patch strings.Builder
	encoder := json.NewEncoder(&patch)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(operations); err != nil {
		return "", err
	}
	body := printable(strings.TrimSpace(patch.String()))

	resource := strings.ToLower(o.Kind)
	if group, _, grouped := strings.Cut(o.root.Get("apiVersion").String(), "/"); grouped {
		resource += "." + group
	}
	words := append([]string{"kubectl", "patch", resource + "/" + o.Name}, flags...)
	if o.Namespace != "" {
		words = append(words, "--namespace", o.Namespace)
	}
	words = append(words, "--type", "json")
	for i, word := range words {
		words[i] = shellQuote(word)
	}
	if len(body) > maxArgument {
		// JSON on one line cannot hold the line that ends the here-document.
		return strings.Join(words, " ") + " --patch-file /dev/stdin <<'PATCH'\n" + body + "\nPATCH", nil
	}
	return strings.Join(words, " ") + " --patch " + shellQuote(body), nil
}

// printable escapes, in JSON, what a terminal would act on.
func printable(encoded string) string {
	var b strings.Builder
	for _, r := range encoded {
		if unicode.IsPrint(r) {
			b.WriteRune(r)
			continue
		}
		for _, unit := range utf16.Encode([]rune{r}) {
			fmt.Fprintf(&b, `\u%04x`, unit)
		}
	}
	return b.String()
}

var shellSafe = regexp.MustCompile(`^[\w@%+=:,./-]+$`)

func shellQuote(word string) string {
	if shellSafe.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

var pointerEscapes = strings.NewReplacer("~", "~0", "/", "~1")

// diff adds the operations that turn before into after. It never replaces a
// map or a list, since the snapshot leaves out fields that must survive.
func diff(operations []operation, path string, before, after any) []operation {
	switch old := before.(type) {
	case map[string]any:
		now, _ := after.(map[string]any)
		for _, key := range slices.Sorted(maps.Keys(old)) {
			if value, kept := now[key]; kept {
				operations = diff(operations, path+"/"+pointerEscapes.Replace(key), old[key], value)
			} else {
				operations = append(operations, operation{Op: "remove", Path: path + "/" + pointerEscapes.Replace(key)})
			}
		}
	case []any:
		now, _ := after.([]any)
		at := 0
		for i, item := range old {
			// While items are left to remove, one that is not kept as it is counts as removed.
			if len(old)-i > len(now)-at && (at == len(now) || !reflect.DeepEqual(item, now[at])) && !editedInto(item, now, at) {
				operations = append(operations, operation{Op: "remove", Path: path + "/" + strconv.Itoa(at)})
				continue
			}
			operations = diff(operations, path+"/"+strconv.Itoa(at), item, now[at])
			at++
		}
	default:
		if before != after {
			operations = append(operations, operation{Op: "replace", Path: path, Value: after})
		}
	}
	return operations
}

// editedInto reports whether a list's item is still there under its name, with other content.
func editedInto(item any, list []any, at int) bool {
	old, isMap := item.(map[string]any)
	if !isMap || at == len(list) {
		return false
	}
	now, _ := list[at].(map[string]any)
	return reflect.DeepEqual(old["name"], now["name"])
}
