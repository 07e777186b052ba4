package query

import (
	"slices"

	"github.com/itchyny/gojq"

	"github.com/upgradecheck/kubectl-upgradecheck/internal/text"
)

// change gives a value's replacement, or nil to delete it.
type change func(old *Value) *Value

// update returns in with everything that a path expression selects changed.
func (e *evaluator) update(path *gojq.Query, in *Value, apply change) *Value {
	e.depth++
	defer func() { e.depth-- }()
	switch {
	case in == nil:
		return nil
	case e.depth > maxDepth || !e.spend((len(in.items)+len(in.fields))/16):
	case path.Term != nil && len(path.Term.SuffixList) < maxDepth:
		return e.updateTerm(path.Term, len(path.Term.SuffixList), in, apply)
	case path.Op == gojq.OpPipe:
		return e.update(path.Left, in, func(v *Value) *Value { return e.update(path.Right, v, apply) })
	case path.Op == gojq.OpComma:
		return e.update(path.Right, e.update(path.Left, in, apply), apply)
	}
	e.fail()
	return in
}

func (e *evaluator) updateTerm(t *gojq.Term, suffixes int, in *Value, apply change) *Value {
	atKey := func(index *gojq.Index) change {
		return func(v *Value) *Value {
			key := e.key(index, in)
			e.spend((len(v.items) + len(v.fields)) / 16)
			old := v.at(key)
			changed := apply(old)
			if changed == old {
				return v
			}
			return v.put(key, changed)
		}
	}
	if suffixes > 0 {
		switch suffix := t.SuffixList[suffixes-1]; {
		case suffix.Index != nil:
			return e.updateTerm(t, suffixes-1, in, atKey(suffix.Index))
		case suffix.Iter:
			return e.updateTerm(t, suffixes-1, in, func(v *Value) *Value { return e.eachChild(v, apply) })
		}
		return e.updateTerm(t, suffixes-1, in, apply)
	}
	switch {
	case t.Type == gojq.TermTypeIdentity:
		return apply(in)
	case t.Type == gojq.TermTypeIndex:
		return atKey(t.Index)(in)
	case t.Type == gojq.TermTypeQuery:
		return e.update(t.Query, in, apply)
	case t.Type == gojq.TermTypeFunc && t.Func.Name == "select" && len(t.Func.Args) == 1:
		holds, known := e.one(t.Func.Args[0], in).truth()
		if known && !holds {
			return in
		}
		// When it may or may not be selected, what is added counts and what is deleted stays.
		if changed := apply(in); known || changed != nil {
			return changed
		}
		return in
	}
	e.fail()
	return in
}

func (e *evaluator) eachChild(v *Value, apply change) *Value {
	out := &Value{kind: v.kind, text: v.text, open: v.isOpen(), gaps: v.gaps}
	items := v.items
	if v.kind == absent {
		out.kind, items = list, []*Value{absentValue}
	}
	for _, item := range items {
		if changed := apply(item); e.spend(0) && changed != nil {
			out.items = append(out.items, changed)
		}
	}
	for _, f := range v.fields {
		if changed := apply(f.value); e.spend(0) && changed != nil {
			out.fields = append(out.fields, field{f.key, changed})
		}
	}
	return out
}

func (e *evaluator) combine(op gojq.Operator, left, right *Value) *Value {
	if !e.spend((len(left.items)+len(right.items))/4 + (left.text.Len()+right.text.Len())/64) {
		return nullValue
	}
	holds, known := left.truth()
	switch op {
	case gojq.OpAssign:
		return right
	case gojq.OpAlt, gojq.OpUpdateAlt:
		if holds && left.kind != absent {
			return left
		}
		if left.kind == absent && (right.kind == object || right.kind == list) {
			return e.add(left, right, false)
		}
		return right
	case gojq.OpAdd, gojq.OpUpdateAdd:
		return e.add(left, right, false)
	case gojq.OpMul, gojq.OpUpdateMul:
		return e.add(left, right, true)
	case gojq.OpSub, gojq.OpUpdateSub:
		if left.kind != list {
			return absentValue
		}
		e.spend(len(left.items) * len(right.items) / 16)
		return e.eachChild(left, func(item *Value) *Value {
			if slices.ContainsFunc(right.items, func(other *Value) bool { return other.text.String() == item.text.String() }) {
				return nil
			}
			return item
		})
	case gojq.OpEq, gojq.OpNe:
		decided := func(v *Value) bool { return v.kind <= str && !v.text.Undecided() }
		return boolean((left.kind == right.kind && left.text.String() == right.text.String()) == (op == gojq.OpEq), decided(left) && decided(right))
	case gojq.OpAnd, gojq.OpOr:
		if known && holds == (op == gojq.OpOr) {
			return boolean(holds, true)
		}
		rightHolds, rightKnown := right.truth()
		return boolean(rightHolds, rightKnown && (known || rightHolds == (op == gojq.OpOr)))
	}
	return absentValue
}

func (e *evaluator) add(left, right *Value, deep bool) *Value {
	switch {
	case left.kind == null:
		return right
	case right.kind == null:
		return left
	case right.kind == object || left.kind == object:
		return e.merge(left, right, deep)
	case right.kind == list && deep:
		return right
	case right.kind == list:
		return &Value{kind: list, items: slices.Concat(left.items, right.items), open: left.isOpen() || right.isOpen()}
	case left.kind == list || e.YQ && left.kind == absent && right.kind == str && right.text.Len() > 0 && right.text.String()[0] != ',' && right.text.String()[0] != ' ':
		return &Value{kind: list, items: append(slices.Clip(left.items), right), open: left.isOpen()}
	case left.kind == str || right.kind == str:
		return String(text.Concat(left.spelling(), right.spelling()))
	}
	return &Value{kind: plain, text: text.Literal(text.Unknown)}
}

func (e *evaluator) merge(left, right *Value, deep bool) *Value {
	e.depth++
	defer func() { e.depth-- }()
	out := &Value{kind: object, fields: left.fields, open: left.isOpen() || right.isOpen(), gaps: left.gaps}
	if right.gaps != left.gaps && e.spend(len(right.gaps)/8) {
		out.gaps += right.gaps
	}
	for _, f := range right.fields {
		if e.failed = e.failed || e.depth > maxDepth; !e.spend(len(out.fields) / 16) {
			break
		}
		if old := out.get(f.key.String()); deep && f.value.kind == object && (old.kind == object || old.kind == absent) {
			f.value = e.merge(old, f.value, true)
		}
		out = out.with(f.key, f.value)
	}
	return out
}
