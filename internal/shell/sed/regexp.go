package sed

import (
	"regexp"
	"regexp/syntax"
	"strings"

	"github.com/upgradecheck/kubectl-upgradecheck/internal/text"
)

// Translate turns a POSIX regular expression, with GNU's additions, into Go's syntax.
func Translate(expr string, extended bool) string {
	const operators = "(){}|+?"
	var out strings.Builder
	atStart := true
	for i := 0; i < len(expr); i++ {
		c, wasAtStart := expr[i], atStart
		atStart = false
		switch {
		case c == '\\' && i+1 < len(expr):
			i++
			switch c = expr[i]; {
			case !extended && strings.IndexByte(operators, c) >= 0:
				out.WriteByte(c)
				atStart = c == '(' || c == '|'
			case c == '<' || c == '>':
				out.WriteString(`\b`)
			case strings.IndexByte("sSwWbBdnrt123456789", c) >= 0:
				out.WriteString(expr[i-1 : i+1])
			default:
				out.WriteString(regexp.QuoteMeta(expr[i : i+1]))
			}
		case c == '[' && bracketEnd(expr, i) > 0:
			end := bracketEnd(expr, i)
			out.WriteString(strings.NewReplacer(`\n`, `\n`, `\t`, `\t`, `\s`, `\s`, `\`, `\\`).Replace(expr[i:end]))
			i = end - 1
		case c == '^':
			if atStart = true; !extended && !wasAtStart {
				out.WriteByte('\\')
			}
			out.WriteByte(c)
		case c == '\\', c == '[', c == '*' && wasAtStart, !extended && strings.IndexByte(operators, c) >= 0,
			c == '$' && !extended && i+1 < len(expr) && !strings.HasPrefix(expr[i+1:], `\)`) && !strings.HasPrefix(expr[i+1:], `\|`):
			out.WriteByte('\\')
			out.WriteByte(c)
		default:
			out.WriteByte(c)
		}
	}
	return out.String()
}

// bracketEnd returns the offset after the bracket expression that starts at from, or 0.
func bracketEnd(s string, from int) int {
	const longest = 256
	s = s[:min(len(s), from+longest)]
	i := from + 1
	if strings.HasPrefix(s[i:], "^") {
		i++
	}
	for first := i; i < len(s); i++ {
		if strings.HasPrefix(s[i:], "[:") {
			if n := strings.Index(s[i:], ":]"); n > 0 {
				i += n + 1
			}
		} else if s[i] == ']' && i > first {
			return i + 1
		}
	}
	return 0
}

// sample is a line that an expression matches, with text.Unknown for what it leaves open.
type sample struct {
	line   strings.Builder
	groups []int // offsets, as from FindStringSubmatchIndex
}

func sampleOf(re *regexp.Regexp) (line string, groups []int) {
	s := &sample{groups: make([]int, 2*(re.NumSubexp()+1))}
	if tree, err := syntax.Parse(re.String(), syntax.Perl); err == nil && re != never {
		s.write(tree)
	} else {
		s.line.WriteString(text.Unknown)
	}
	s.groups[1] = s.line.Len()
	return s.line.String(), s.groups
}

func (s *sample) write(re *syntax.Regexp) {
	switch re.Op {
	case syntax.OpLiteral:
		literal := string(re.Rune)
		if re.Flags&syntax.FoldCase != 0 {
			literal = strings.ToLower(literal)
		}
		s.line.WriteString(literal)
	case syntax.OpCapture:
		s.groups[2*re.Cap] = s.line.Len()
		s.write(re.Sub[0])
		s.groups[2*re.Cap+1] = s.line.Len()
	case syntax.OpConcat:
		for _, sub := range re.Sub {
			s.write(sub)
		}
	case syntax.OpAlternate:
		s.write(re.Sub[0])
	case syntax.OpStar, syntax.OpQuest, syntax.OpPlus, syntax.OpRepeat:
		sub := re.Sub[0]
		required := re.Op == syntax.OpPlus || re.Op == syntax.OpRepeat && re.Min > 0
		if required || !isBlank(sub) && sub.Op != syntax.OpLiteral && sub.Op != syntax.OpCapture {
			s.write(sub)
		}
	case syntax.OpCharClass, syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		if isBlank(re) {
			s.line.WriteString(" ")
		} else {
			s.line.WriteString(text.Unknown)
		}
	}
}

func isBlank(re *syntax.Regexp) bool {
	return (re.Op == syntax.OpCharClass || re.Op == syntax.OpLiteral) && len(re.Rune) > 0 && re.Rune[len(re.Rune)-1] <= ' '
}
