package extract

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/upgradecheck/kubectl-upgradecheck/internal/doc"
	"github.com/upgradecheck/kubectl-upgradecheck/internal/text"
)

// The flags whose values are lists of settings.
const (
	featureGatesFlag = "feature-gates"
	enablePlugins    = "enable-admission-plugins"
	disablePlugins   = "disable-admission-plugins"
)

// Flags reads the words that follow a component's program.
func Flags(component string, words []text.Text) Layer {
	layer := Layer{Form: CommandLine, Settings: make([]Setting, 0, len(words))}
	for i := 0; i < len(words); i++ {
		word := markUnknown(words[i])
		s := word.String()
		if s == "--" {
			break
		}
		if !isFlag(s) {
			continue
		}
		long := strings.HasPrefix(s, "--")
		name, value, joined := word.From(len(s) - len(strings.TrimPrefix(s[1:], "-"))).Cut("=")
		spaced := !joined && i+1 < len(words) && !isFlag(words[i+1].String()) && words[i+1].String() != "--"
		if !long && name.Len() > 1 && name.String()[0] == 'v' && isDigit(name.String()[1]) {
			name, value, spaced = name.Slice(0, 1), name.From(1), false
		}
		if spaced {
			i++
			value = markUnknown(words[i])
		}
		first := len(layer.Settings)
		layer.Settings = appendFlag(layer.Settings, name, value)
		flag := &layer.Settings[first]
		flag.Spaced = spaced && value.String() != text.Unknown // that may be further flags
		if !long && flag.Name != "v" && flag.Name != "h" && !name.Undecided() {
			flag.Malformed = fmt.Sprintf("unknown shorthand flag: %q in %s", s[1], s)
			layer.Settings = layer.Settings[:first+1]
		}
	}
	return forComponent(component, layer)
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

// isFlag tells a flag from a value, which may be a negative number or a list such as "-a,-b".
func isFlag(word string) bool {
	if strings.HasPrefix(word, "--") {
		return len(word) > 2
	}
	name, _, _ := strings.Cut(word, "=")
	return len(name) > 1 && name[0] == '-' && !isDigit(name[1]) && !strings.Contains(name, ",")
}

// forComponent drops the gates that kube-proxy ignores when it is given a file.
func forComponent(component string, layer Layer) Layer {
	hasFile := func(s Setting) bool { return s.Kind == Flag && s.Name == "config" && s.Value != "" }
	if component == Proxy && slices.ContainsFunc(layer.Settings, hasFile) {
		layer.Settings = slices.DeleteFunc(layer.Settings, func(s Setting) bool { return s.Kind == Gate })
	}
	return layer
}

// appendFlag adds a flag that is named without dashes, and what it lists.
func appendFlag(settings []Setting, name, value text.Text) []Setting {
	return appendNamedFlag(settings, Setting{Name: strings.ReplaceAll(name.String(), "_", "-"), Text: name}, value)
}

func appendNamedFlag(settings []Setting, flag Setting, value text.Text) []Setting {
	flag.Kind, flag.Value = Flag, value.String()
	flag.Undecided = value.Undecided() || strings.Contains(flag.Name, text.Unknown)
	settings = append(settings, flag)
	switch flag.Name {
	case featureGatesFlag:
		return appendGates(settings, value)
	case enablePlugins, disablePlugins, "admission-control":
		return appendPlugins(settings, flag.Name, value)
	}
	return settings
}

// appendGates reads "A=true,B=false".
func appendGates(settings []Setting, list text.Text) []Setting {
	for _, pair := range list.Split(",") {
		if strings.TrimSpace(pair.String()) == "" {
			continue
		}
		name, value, found := pair.Cut("=")
		gate := flagGate(name.TrimSpace(), strings.TrimSpace(value.String()))
		if !found && !gate.Undecided {
			gate.Malformed = "malformed pair, expect string=bool"
		}
		settings = append(settings, gate)
	}
	return settings
}

// flagGate is a gate whose value is read as --feature-gates reads it.
func flagGate(name text.Text, value string) Setting {
	gate := Setting{Kind: Gate, Name: name.String(), Value: value, Text: name}
	gate.Undecided = name.Undecided() || strings.Contains(value, text.Unknown)
	if on, err := strconv.ParseBool(value); err == nil {
		gate.Value = strconv.FormatBool(on)
	} else if !gate.Undecided {
		gate.Malformed = fmt.Sprintf("invalid value of %s: %s, err: %v", gate.Name, value, err)
	}
	return gate
}

func appendPlugins(settings []Setting, flag string, list text.Text) []Setting {
	for _, name := range list.Split(",") {
		if name = name.TrimSpace(); name.Len() > 0 {
			settings = append(settings, Setting{Kind: Plugin, Name: name.String(), Value: flag, Text: name, Undecided: name.Undecided()})
		}
	}
	return settings
}

// substitution matches what envsubst, Terraform, a shell or a pod's environment fills in.
var substitution = regexp.MustCompile(`\$\{[^}$]*(?:\$[^}$]*)?\}|\$\([^)$]*(?:\$[^)$]*)?\)|\$[A-Za-z_]\w*`)

// markUnknown replaces template expressions and substitutions with [text.Unknown].
func markUnknown(t text.Text) text.Text {
	if !strings.ContainsAny(t.String(), "${") {
		return t
	}
	return substitute(doc.Untemplate(t), substitution, func(string) (text.Text, bool) { return text.Text{}, false })
}

// substitute replaces each match with its value, or with [text.Unknown] if it has none.
func substitute(t text.Text, pattern *regexp.Regexp, lookup func(name string) (text.Text, bool)) text.Text {
	matches := pattern.FindAllStringIndex(t.String(), -1)
	if len(matches) == 0 {
		return t
	}
	var b text.Builder
	end := 0
	for _, m := range matches {
		b.Write(t.Slice(end, m[0]))
		value, ok := lookup(strings.Trim(t.String()[m[0]:m[1]], "${}()"))
		if !ok || b.Len()+value.Len() > maxExpansion {
			value = t.Slice(m[0], m[1]).StandIn(text.Unknown)
		}
		b.Write(value)
		end = m[1]
	}
	b.Write(t.From(end))
	return b.Text()
}

// maxExpansion stops variables that double one another. Linux takes no longer argument.
const maxExpansion = 128 << 10

// splitArgs splits a command line at white space. It removes quotes and
// continues lines, and drops comments that start a word.
func splitArgs(line text.Text) []text.Text {
	var words []text.Text
	s := line.String()
	for i := 0; i < len(s); {
		switch {
		case isBlank(s[i]):
			i++
		case s[i] == '\\' && (i+1 == len(s) || isBlank(s[i+1])):
			i++
		case s[i] == '#':
			i = endOfLine(s, i)
		default:
			var word text.Text
			word, i = unquote(line, i, isBlank)
			words = append(words, word)
		}
	}
	return words
}

func isBlank(c byte) bool { return c == ' ' || c == '\t' || c == '\n' || c == '\r' }

func endOfLine(s string, i int) int {
	if n := strings.IndexByte(s[i:], '\n'); n >= 0 {
		return i + n
	}
	return len(s)
}

// unquote reads from i up to the first unquoted byte that ends a word.
func unquote(t text.Text, i int, ends func(byte) bool) (word text.Text, end int) {
	var b text.Builder
	var quote byte
	s, start := t.String(), i
	drop := func(n int) {
		b.Write(t.Slice(start, i))
		start = i + n
	}
	for ; i < len(s) && (quote != 0 || !ends(s[i])); i++ {
		switch c := s[i]; {
		case c == quote:
			drop(1)
			quote = 0
		case quote == 0 && (c == '"' || c == '\''):
			drop(1)
			quote = c
		case c != '\\' || i+1 == len(s):
		case s[i+1] == '\n':
			drop(2)
			i++
		case strings.HasPrefix(s[i+1:], "\r\n"):
			drop(3)
			i += 2
		case quote != '\'' && strings.IndexByte(`"'\ `, s[i+1]) >= 0:
			drop(1)
			i++
		}
	}
	if b.Len() == 0 {
		return t.Slice(start, i), i
	}
	drop(0)
	return b.Text(), i
}

// texts reads a list of scalars, or a single one.
func texts(n doc.Node) []text.Text {
	if n.Scalar() {
		return []text.Text{n.Text()}
	}
	var list []text.Text
	for _, item := range n.Items() {
		if item.Scalar() {
			list = append(list, item.Text())
		}
	}
	return list
}

// flagStrings reads a string of flags, or a list of them, that an installer joins with spaces.
func flagStrings(component string, n doc.Node) Layer {
	var words []text.Text
	for _, line := range texts(n) {
		words = append(words, splitArgs(markUnknown(line))...)
	}
	layer := Flags(component, words)
	layer.Settings = append(layer.Settings, unknownFlags(words)...)
	return layer
}

// unknownFlags stands for the words that a template fills in, and that are no flag's value.
func unknownFlags(words []text.Text) []Setting {
	var unknown []Setting
	for i, word := range words {
		if word.String() == text.Unknown && (i == 0 || !isFlag(words[i-1].String()) || strings.Contains(words[i-1].String(), "=")) {
			unknown = append(unknown, Setting{Kind: Flag, Name: text.Unknown, Text: word, Undecided: true})
		}
	}
	return unknown
}

// extraArgs reads flags from a map, or from a list of name and value.
func extraArgs(component string, n doc.Node) Layer {
	layer := Layer{Form: CommandLine}
	add := func(name text.Text, value doc.Node) {
		values := texts(value)
		if len(values) == 0 {
			values = []text.Text{{}}
		}
		for _, v := range values {
			layer.Settings = appendFlag(layer.Settings, trimDashes(markUnknown(name)), markUnknown(v))
		}
	}
	for _, e := range n.Entries() {
		add(e.Key(), e.Value)
	}
	for _, item := range n.Items() {
		if name := item.Get("name"); name.Scalar() {
			add(name.Text(), item.Get("value"))
		}
	}
	if n.Kind() == doc.String {
		if whole := markUnknown(n.Text()); whole.Undecided() {
			add(whole.StandIn(text.Unknown), doc.Node{})
		}
	}
	return forComponent(component, layer)
}

func trimDashes(t text.Text) text.Text {
	return t.From(t.Len() - len(strings.TrimLeft(t.String(), "-")))
}

// gateMap reads a map of gates that an installer turns into --feature-gates.
func gateMap(n doc.Node) Layer {
	layer := Layer{Form: CommandLine}
	for _, e := range n.Entries() {
		value := markUnknown(e.Value.Text()).String()
		if on, ok := e.Value.Bool(); ok {
			value = strconv.FormatBool(on)
		}
		layer.Settings = append(layer.Settings, flagGate(markUnknown(e.Key()), value))
	}
	if n.Kind() == doc.String {
		layer.Settings = appendGates(nil, markUnknown(n.Text()))
	}
	return layer
}

// pluginList reads a list of admission plugins that an installer turns into a flag.
func pluginList(flag string, n doc.Node) Layer {
	layer := Layer{Form: CommandLine}
	for _, name := range texts(n) {
		layer.Settings = appendPlugins(layer.Settings, flag, markUnknown(name))
	}
	return layer
}

// componentOf names the component that a program is, or gives "".
func componentOf(program string) string {
	name := strings.TrimSuffix(program[strings.LastIndexAny(program, `/\`)+1:], ".exe")
	if slices.Contains(allComponents, name) {
		return name
	}
	return ""
}

var allComponents = []string{Kubelet, APIServer, ControllerManager, Scheduler, Proxy}
