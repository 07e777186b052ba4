package query

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/itchyny/gojq"

	"github.com/upgradecheck/kubectl-upgradecheck/internal/text"
)

func (e *evaluator) function(f *gojq.Func, in *Value) []*Value {
	if v, ok := e.Variables[strings.TrimPrefix(f.Name, "$")]; ok && f.Name[0] == '$' {
		return []*Value{v}
	}
	var v *Value
	switch name := f.Name + "/" + strconv.Itoa(len(f.Args)); name {
	case "empty/0":
		return nil
	case "documents/0", "inputs/0":
		return e.documents
	case "select/1":
		if index := fileIndex.FindStringSubmatch(f.Args[0].String()); index != nil {
			if i, _ := strconv.Atoi(index[1]); i < len(e.documents) {
				return e.documents[i : i+1]
			}
			return nil
		}
		if holds, known := e.one(f.Args[0], in).truth(); known && !holds {
			return nil
		}
		v = in
	case "del/1":
		v = e.update(f.Args[0], in, func(*Value) *Value { return nil })
	case "with/2":
		v = e.update(f.Args[0], in, func(old *Value) *Value { return e.one(f.Args[1], old) })
	case "map/1", "map_values/1":
		v = e.eachChild(in, func(item *Value) *Value { return first(e.query(f.Args[0], item), nil) })
	case "with_entries/1":
		v = e.withEntries(f.Args[0], in)
	case "setpath/2":
		v = setPath(in, e.one(f.Args[0], in).items, e.one(f.Args[1], in))
	case "add/0":
		v = nullValue
		for _, item := range in.items {
			v = e.combine(gojq.OpAdd, v, item)
		}
	case "env/0", "$ENV/0":
		v = e.environment()
	case "unique/0", "sort/0", "sort_keys/1", "explode/1":
		v = in
	default:
		if len(f.Args) == 1 {
			v = e.withArgument(f.Name, in, e.one(f.Args[0], in))
		} else {
			v = e.conversion(name, in)
		}
	}
	if v == nil {
		return e.fail()
	}
	return []*Value{v}
}

var (
	fileIndex    = regexp.MustCompile(`^(?:fileIndex|file_index) == (\d+)$`)
	variableName = regexp.MustCompile(`(?:env|ENV)\.(\w+)`)
)

// environment holds the variables that the program names.
func (e *evaluator) environment() *Value {
	v := &Value{kind: object}
	e.spend(e.names.program.Len() / 64)
	for _, match := range variableName.FindAllStringSubmatch(e.names.program.String(), maxDepth) {
		v = v.with(text.Literal(match[1]), String(e.Env(match[1])))
	}
	return v
}

func (e *evaluator) parse(t text.Text) *Value {
	if !e.spend(t.Len() / 32) {
		return nullValue
	}
	return Parse(t)
}

func (e *evaluator) conversion(name string, in *Value) *Value {
	switch name {
	case unknownName + "/0":
		return &Value{kind: plain, text: text.Literal(text.Unknown)}
	case "tonumber/0", "to_number/0", "toboolean/0":
		return &Value{kind: plain, text: in.spelling()}
	case "tostring/0":
		return String(in.spelling())
	case "fromjson/0", "from_json/0", "from_yaml/0":
		return e.parse(in.spelling())
	case "not/0":
		holds, known := in.truth()
		return boolean(!holds, known)
	case "length/0", "type/0", "keys/0":
		return absentValue
	}
	return nil
}

func (e *evaluator) withArgument(name string, in, argument *Value) *Value {
	wanted, subject := argument.spelling().String(), in.spelling().String()
	known := !strings.Contains(wanted+subject, text.Unknown)
	switch name {
	case "env":
		if value := e.Env(wanted); !value.Undecided() {
			return e.parse(value)
		}
		return &Value{kind: plain, text: text.Literal(text.Unknown)}
	case "strenv":
		return String(e.Env(wanted))
	case "load":
		return e.parse(e.ReadFile(wanted))
	case "has":
		return boolean(in.find(wanted) >= 0, in.find(wanted) >= 0 || !in.isOpen())
	case "startswith":
		return boolean(strings.HasPrefix(subject, wanted), known)
	case "endswith":
		return boolean(strings.HasSuffix(subject, wanted), known)
	case "contains":
		return boolean(strings.Contains(subject, wanted), known)
	case "test":
		if !e.spend(len(wanted) * (16 + len(subject)) / 64) {
			return nil
		}
		matched, err := regexp.MatchString(wanted, subject)
		return boolean(matched, known && err == nil)
	case "index", "any":
		return absentValue
	}
	return nil
}

func (e *evaluator) withEntries(body *gojq.Query, in *Value) *Value {
	out := &Value{kind: object, open: in.isOpen(), gaps: in.gaps}
	for _, f := range in.fields {
		entry := &Value{kind: object, fields: []field{{text.Literal("key"), String(f.key)}, {text.Literal("value"), f.value}}}
		for _, changed := range e.query(body, entry) {
			out.fields = append(out.fields, field{changed.get("key").spelling(), changed.get("value")})
		}
	}
	return out
}

func setPath(in *Value, keys []*Value, value *Value) *Value {
	if len(keys) > maxDepth {
		return nil
	}
	parents := []*Value{in}
	for _, key := range keys {
		parents = append(parents, parents[len(parents)-1].at(key))
	}
	for i, key := range slices.Backward(keys) {
		value = parents[i].put(key, value)
	}
	return value
}
