package sed

import (
	"regexp"
	"slices"
	"strings"

	"github.com/upgradecheck/kubectl-upgradecheck/internal/text"
)

const (
	awkExpression = `/((?:[^/\\]|\\.)+)/`
	awkOperand    = `"(?:[^"\\]|\\.)*"|\$0|[A-Za-z_]\w*`
)

var (
	awkRule         = regexp.MustCompile(`^[\s;]*(?:(END)|(?:!\w+\s*&&\s*)?(!)?\s*(?:\$0\s*~\s*)?` + awkExpression + `(?:\s*&&\s*!\w+)?|(1))?[ \t]*(\{)?`)
	awkPrint        = regexp.MustCompile(`^print\b((?:[ \t]*(?:` + awkOperand + `))*)`)
	awkSubstitution = regexp.MustCompile(`^(g?)sub\(\s*` + awkExpression + `\s*,((?:\s*(?:` + awkOperand + `))+)\s*\)`)
	awkOther        = regexp.MustCompile(`^(?:next\b|\w+\s*=\s*[01]\b|if\s*\(\s*!?\w+\s*\))`)
	awkOperands     = regexp.MustCompile(awkOperand)
)

// RunAwk follows the awk programs that amount to sed: rules that match a line
// and print, skip or substitute, and that print the other lines as they are.
func RunAwk(program text.Text, variables map[string]text.Text, input text.Text, options Options) (text.Text, error) {
	options.Extended = true
	a := awkParser{parser: parser{rest: program, options: options}, variables: variables}
	for a.takeWhile(" \t\n;"); a.rest.Len() > 0; a.takeWhile(" \t\n;") {
		if !options.Spend(1+a.rest.Len()/1024) || !a.rule() {
			return text.Text{}, errSyntax
		}
	}
	if !a.passes {
		return text.Text{}, errSyntax
	}
	return run(a.commands, input, options)
}

type awkParser struct {
	parser
	variables map[string]text.Text
	commands  []command
	passes    bool // a rule so far prints every line that reaches it
}

// match consumes an expression's match, and returns its groups.
func (a *awkParser) match(re *regexp.Regexp) []text.Text {
	var groups []text.Text
	for at := range slices.Chunk(re.FindStringSubmatchIndex(a.rest.String()), 2) {
		groups = append(groups, a.rest.Slice(max(at[0], 0), max(at[1], 0)))
	}
	if len(groups) > 0 {
		a.take(groups[0].Len())
	}
	return groups
}

func (a *awkParser) rule() bool {
	head := a.match(awkRule)
	base := command{negated: head[2].Len() > 0}
	if head[1].Len() > 0 {
		base.from = &address{last: true}
	} else if head[3].Len() > 0 {
		base.from = &address{re: a.compile(head[3].String(), "")}
	}
	if head[5].Len() == 0 {
		if base.negated {
			a.commands = append(a.commands, command{from: base.from, verb: 'd'})
		}
		a.passes = true
		return base.negated || head[4].Len() > 0
	}
	printed := a.passes || head[1].Len() > 0
	for a.takeWhile(" \t\n;"); a.peek() != '}'; a.takeWhile(" \t\n;") {
		c := base
		if groups := a.match(awkSubstitution); groups != nil {
			c.verb, c.global, c.re, c.argument = 's', groups[1].Len() > 0, a.compile(groups[2].String(), ""), a.concatenate(groups[3], "&")
		} else if groups := a.match(awkPrint); groups != nil {
			switch operands := strings.TrimSpace(groups[1].String()); {
			case operands == "" || operands == "$0":
				printed, a.passes = true, a.passes || base.from == nil
				continue
			case strings.Contains(operands, "$0"):
				printed = true
				c.verb, c.re, c.argument = 's', a.compile(".*", ""), a.concatenate(groups[1], "&")
			case printed:
				c.verb, c.argument = 'a', a.printable(groups[1])
			default:
				c.verb, c.argument = 'i', a.printable(groups[1])
			}
		} else if groups := a.match(awkOther); groups == nil {
			return false
		} else if groups[0].String() != "next" || printed {
			continue
		} else {
			c.verb = 'd'
		}
		a.commands = append(a.commands, c)
	}
	a.take(1)
	return true
}

// concatenate joins strings and variables, leaving backslashes as they are.
func (a *awkParser) concatenate(operands text.Text, line string) text.Text {
	var out text.Builder
	for _, at := range awkOperands.FindAllStringIndex(operands.String(), -1) {
		operand := operands.Slice(at[0], at[1])
		value, known := a.variables[operand.String()]
		switch {
		case operand.String() == "$0":
			value = text.Literal(line)
		case operand.String()[0] == '"':
			value = operand.Slice(1, operand.Len()-1)
		case !known:
			value = text.Literal(text.Unknown)
		}
		if out.Len()+value.Len() <= a.options.MaxSize {
			out.Write(value)
		}
	}
	return out.Text()
}

func (a *awkParser) printable(operands text.Text) text.Text {
	var out text.Builder
	fill(&out, a.concatenate(operands, ""), text.Literal("&"), []int{0, 1}, a.options)
	return out.Text()
}
