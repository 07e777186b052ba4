package query

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/itchyny/gojq"

	"github.com/upgradecheck/kubectl-upgradecheck/internal/text"
)

const maxDepth = 200

// evaluator runs the part of jq that edits documents.
type evaluator struct {
	Options
	names     *locator
	documents []*Value
	depth     int
	ticks     int
	failed    bool
}

func (e *evaluator) fail() []*Value {
	e.failed = true
	return nil
}

func (e *evaluator) spend(extra int) bool {
	if e.ticks++; !e.Spend(extra + e.ticks%4/3) {
		e.failed = true
	}
	return !e.failed
}

func (e *evaluator) query(q *gojq.Query, in *Value) []*Value {
	if q == nil {
		return []*Value{in}
	}
	e.depth++
	defer func() { e.depth-- }()
	if e.depth > maxDepth || len(q.FuncDefs) > 0 || !e.spend(0) {
		return e.fail()
	}
	if q.Term != nil {
		return e.term(q.Term, len(q.Term.SuffixList), in)
	}
	var out []*Value
	switch q.Op {
	case gojq.OpPipe:
		for _, v := range e.query(q.Left, in) {
			if len(q.Patterns) == 0 {
				out = append(out, e.query(q.Right, v)...)
			} else {
				out = append(out, e.binding(q.Patterns[0], v, func() []*Value { return e.query(q.Right, in) })...)
			}
		}
	case gojq.OpComma:
		out = append(e.query(q.Left, in), e.query(q.Right, in)...)
	case gojq.OpModify:
		out = append(out, e.update(q.Left, in, func(old *Value) *Value { return first(e.query(q.Right, old), nil) }))
	case gojq.OpAssign, gojq.OpUpdateAdd, gojq.OpUpdateSub, gojq.OpUpdateMul, gojq.OpUpdateAlt:
		for _, v := range e.query(q.Right, in) {
			out = append(out, e.update(q.Left, in, func(old *Value) *Value { return e.combine(q.Op, old, v) }))
		}
	default:
		for _, right := range e.query(q.Right, in) {
			for _, left := range e.query(q.Left, in) {
				out = append(out, e.combine(q.Op, left, right))
			}
		}
	}
	if slices.Contains(out, nil) {
		return e.fail()
	}
	return out
}

func first(values []*Value, otherwise *Value) *Value {
	if len(values) == 0 {
		return otherwise
	}
	return values[0]
}

func (e *evaluator) one(q *gojq.Query, in *Value) *Value { return first(e.query(q, in), nullValue) }

func (e *evaluator) binding(pattern *gojq.Pattern, v *Value, body func() []*Value) []*Value {
	outer := e.Variables
	defer func() { e.Variables = outer }()
	e.Variables = map[string]*Value{}
	maps.Copy(e.Variables, outer)
	e.Variables[strings.TrimPrefix(pattern.Name, "$")] = v
	return body()
}

// term evaluates a term with its first suffixes.
func (e *evaluator) term(t *gojq.Term, suffixes int, in *Value) []*Value {
	values := e.bareTerm(t, in)
	for _, suffix := range t.SuffixList[:suffixes] {
		var next []*Value
		for _, v := range values {
			switch {
			case !e.spend((len(v.items) + len(v.fields)) / 8):
			case suffix.Index != nil:
				next = append(next, v.at(e.key(suffix.Index, in)))
			case suffix.Iter:
				next = append(next, v.children()...)
			default:
				next = append(next, v)
			}
		}
		values = next
	}
	return values
}

func (e *evaluator) bareTerm(t *gojq.Term, in *Value) []*Value {
	v := in
	switch t.Type {
	case gojq.TermTypeIdentity:
	case gojq.TermTypeNull:
		v = nullValue
	case gojq.TermTypeTrue, gojq.TermTypeFalse:
		v = &Value{kind: plain, text: e.names.text(t, strconv.FormatBool(t.Type == gojq.TermTypeTrue))}
	case gojq.TermTypeNumber:
		v = &Value{kind: plain, text: e.names.text(t, t.Number)}
	case gojq.TermTypeUnary:
		v = &Value{kind: plain, text: text.Literal(t.String())}
	case gojq.TermTypeString:
		v = e.string(t.Str, in)
	case gojq.TermTypeIndex:
		v = in.at(e.key(t.Index, in))
	case gojq.TermTypeQuery:
		return e.query(t.Query, in)
	case gojq.TermTypeTry:
		return e.query(t.Try.Body, in)
	case gojq.TermTypeFunc:
		return e.function(t.Func, in)
	case gojq.TermTypeIf:
		v = e.conditional(t.If, in)
	case gojq.TermTypeArray:
		if v = List(); t.Array.Query != nil {
			v = List(e.query(t.Array.Query, in)...)
		}
	case gojq.TermTypeObject:
		v = e.object(t.Object, in)
	case gojq.TermTypeReduce:
		v = e.one(t.Reduce.Start, in)
		for _, item := range e.query(t.Reduce.Query, in) {
			v = first(e.binding(t.Reduce.Patterns[0], item, func() []*Value { return e.query(t.Reduce.Update, v) }), nullValue)
		}
	default:
		return e.fail()
	}
	return []*Value{v}
}

func (e *evaluator) string(s *gojq.String, in *Value) *Value {
	if len(s.Queries) == 0 {
		return String(e.names.text(s, s.Str))
	}
	v := String(text.Text{})
	for _, part := range s.Queries {
		v = e.combine(gojq.OpAdd, v, String(e.one(part, in).spelling()))
	}
	return v
}

func (e *evaluator) object(o *gojq.Object, in *Value) *Value {
	v := &Value{kind: object}
	for _, entry := range o.KeyVals {
		key := e.names.text(entry, entry.Key)
		if entry.KeyString != nil {
			key = e.string(entry.KeyString, in).text
		} else if entry.KeyQuery != nil {
			key = e.one(entry.KeyQuery, in).spelling()
		}
		value := in.get(key.String())
		if entry.Val != nil {
			value = e.one(entry.Val, in)
		}
		e.spend(len(v.fields) / 16)
		v = v.with(key, value)
	}
	return v
}

// conditional merges the branches that cannot be ruled out.
func (e *evaluator) conditional(c *gojq.If, in *Value) *Value {
	var result *Value
	for _, branch := range slices.Concat([]*gojq.IfElif{{Cond: c.Cond, Then: c.Then}}, c.Elif, []*gojq.IfElif{{Then: c.Else}}) {
		holds, known := true, true
		if branch.Cond != nil {
			holds, known = e.one(branch.Cond, in).truth()
		}
		if known && !holds {
			continue
		}
		if v := e.one(branch.Then, in); result == nil {
			result = v
		} else if v.kind == object && result.kind == object {
			result = e.merge(v, result, true)
		}
		if known {
			break
		}
	}
	return result
}

func (e *evaluator) key(index *gojq.Index, in *Value) *Value {
	switch {
	case index.IsSlice:
		e.fail()
		return nullValue
	case index.Str != nil:
		return e.string(index.Str, in)
	case index.Start != nil:
		return e.one(index.Start, in)
	}
	return String(e.names.text(index, index.Name))
}

// spelling is a scalar as text.
func (v *Value) spelling() text.Text {
	if v.kind == plain || v.kind == str {
		return v.text
	}
	return text.Literal(text.Unknown)
}

func (v *Value) position(key *Value) (i int, isIndex bool) {
	i, err := strconv.Atoi(key.text.String())
	if i < 0 {
		i += len(v.items)
	}
	return i, err == nil && key.kind == plain
}

func (v *Value) at(key *Value) *Value {
	if i, isIndex := v.position(key); isIndex && i >= 0 && i < len(v.items) {
		return v.items[i]
	}
	return v.get(key.spelling().String())
}

// put returns a copy of v with one element or field replaced, or removed if value is nil.
func (v *Value) put(key, value *Value) *Value {
	i, isIndex := v.position(key)
	if !isIndex {
		return v.with(key.spelling(), value)
	}
	out := &Value{kind: list, items: slices.Clone(v.items), open: v.isOpen()}
	switch known := i >= 0 && i < len(v.items); {
	case known && value == nil:
		out.items = slices.Delete(out.items, i, i+1)
	case known:
		out.items[i] = value
	case value != nil:
		out.items = append(out.items, value)
	}
	return out
}

func (v *Value) children() []*Value {
	children := slices.Clone(v.items)
	for _, f := range v.fields {
		children = append(children, f.value)
	}
	if v.isOpen() && len(children) == 0 {
		return []*Value{absentValue}
	}
	return children
}

func (v *Value) truth() (holds, known bool) {
	return v.kind != null && (v.kind != plain || v.text.String() != "false"), v.kind != absent && !v.text.Undecided()
}

func boolean(holds, known bool) *Value {
	if !known {
		return absentValue
	}
	return &Value{kind: plain, text: text.Literal(strconv.FormatBool(holds))}
}
