// Package sed applies sed programs, and the simplest awk programs, to text that
// keeps its origins and may have unknown lines.
package sed

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/upgradecheck/kubectl-upgradecheck/internal/shell/opaque"
	"github.com/upgradecheck/kubectl-upgradecheck/internal/text"
)

// ErrTooLarge is returned when the output passes Options.MaxSize.
var ErrTooLarge = errors.New("the output is too large")

var errSpent = errors.New("out of steps")

// Options are sed's own, and the caller's bounds.
type Options struct {
	Extended, Quiet bool
	Whole           bool // the input is one line, as with -z
	Perl            bool // expressions are Perl's, and $1 names a group

	ReadFile func(name string) text.Text
	Compile  func(expr string) *regexp.Regexp // nil for one that is not valid
	Spend    func(steps int) bool
	MaxSize  int
}

var newline = text.Literal("\n")

// Run returns what a program makes of its input.
func Run(program, input text.Text, options Options) (text.Text, error) {
	commands, err := parse(program, options)
	if err != nil {
		return text.Text{}, err
	}
	return run(commands, input, options)
}

func run(commands []command, input text.Text, options Options) (text.Text, error) {
	if opaque.Gaps(input.String()) != "" {
		return runOnUnknown(commands, input, options)
	}
	return runOnLines(commands, 0, len(commands), input, options)
}

// editor is the state of one run.
type editor struct {
	Options
	commands []command
	first    int // the first command to run; the last ends commands
	lines    []text.Text
	number   int // of the current line, from 1

	pattern, hold text.Text
	appended      []text.Text
	replaced      bool
	out           text.Builder
	err           error
}

func runOnLines(commands []command, first, end int, input text.Text, options Options) (text.Text, error) {
	e := &editor{Options: options, commands: slices.Clone(commands[:end]), first: first}
	if !e.Spend(len(commands)/8 + strings.Count(input.String(), "\n")/16) {
		return text.Text{}, errSpent
	}
	if e.lines = input.Lines(); options.Whole && input.Len() > 0 && opaque.Gaps(input.String()) == "" {
		e.lines = []text.Text{input}
	}
	for i := range e.commands {
		c := &e.commands[i]
		c.inRange = c.to != nil && c.from != nil && *c.from == address{} // 0,/re/
	}
	for e.err == nil && e.number < len(e.lines) {
		if e.pattern, e.replaced = e.next(), false; opaque.IsGap(e.pattern.String()) {
			e.print(e.pattern)
		} else if e.cycle() {
			break
		}
	}
	out := e.out.Text()
	if !strings.HasSuffix(input.String(), "\n") && strings.HasSuffix(out.String(), "\n") {
		out = out.Slice(0, out.Len()-1)
	}
	return out, e.err
}

func (e *editor) next() text.Text {
	line := e.lines[e.number]
	e.number++
	return line.Slice(0, len(strings.TrimSuffix(line.String(), "\n")))
}

func (e *editor) print(line text.Text) {
	if e.out.Len()+line.Len() > e.MaxSize {
		e.err = ErrTooLarge
		return
	}
	e.out.Write(line)
	e.out.Write(newline)
}

func (e *editor) flush(printPattern bool) {
	if printPattern && !e.Quiet {
		e.print(e.pattern)
	}
	for _, line := range e.appended {
		e.print(line)
	}
	e.appended = nil
}

// cycle runs the commands on one line, and reports whether sed quits.
func (e *editor) cycle() (quit bool) {
	for pc, ticks := e.first, 0; pc < len(e.commands) && e.err == nil; pc++ {
		c := &e.commands[pc]
		if ticks++; !e.Spend(e.pattern.Len()/256 + (ticks+e.number)%8/7) {
			e.err = errSpent
		} else if e.pattern.Len()+e.hold.Len() > e.MaxSize {
			e.err = ErrTooLarge
		}
		if e.selects(c) == c.negated {
			if c.verb == '{' {
				pc = c.end - 1
			}
			continue
		}
		switch c.verb {
		case 'c', 'd', 'Q':
			if c.verb == 'c' && (!c.inRange || e.number == len(e.lines)) {
				e.print(c.argument)
			}
			e.flush(false)
			return c.verb == 'Q'
		case 'D':
			var more bool
			if _, e.pattern, more = e.pattern.Cut("\n"); !more {
				e.flush(false)
				return false
			}
			pc = e.first - 1
		case 'q':
			e.flush(true)
			return true
		case 'n', 'N':
			if e.number == len(e.lines) {
				pc = len(e.commands)
			} else if e.flush(c.verb == 'n'); c.verb == 'n' {
				e.pattern = e.next()
			} else {
				e.pattern = text.Concat(e.pattern, newline, e.next())
			}
		case 'b', 't', 'T':
			if c.verb == 'b' || e.replaced == (c.verb == 't') {
				pc, e.replaced = e.label(c.argument.String()), false
			}
		default:
			e.change(c)
		}
	}
	e.flush(true)
	return false
}

func (e *editor) label(name string) int {
	e.Spend(len(e.commands) / 32)
	if i := slices.IndexFunc(e.commands, func(c command) bool { return c.verb == ':' && c.argument.String() == name }); i >= 0 {
		return i
	}
	return len(e.commands)
}

// change runs a command that goes on to the next.
func (e *editor) change(c *command) {
	switch c.verb {
	case 'a':
		e.appended = append(e.appended, c.argument)
	case 'r':
		if content := e.ReadFile(c.argument.String()); content.Len() > 0 {
			e.appended = append(e.appended, content.Slice(0, len(strings.TrimSuffix(content.String(), "\n"))))
		}
	case 'i':
		e.print(c.argument)
	case 'p':
		e.print(e.pattern)
	case 'P':
		first, _, _ := e.pattern.Cut("\n")
		e.print(first)
	case 'g':
		e.pattern = e.hold
	case 'G':
		e.pattern = text.Concat(e.pattern, newline, e.hold)
	case 'h':
		e.hold = e.pattern
	case 'H':
		e.hold = text.Concat(e.hold, newline, e.pattern)
	case 'x':
		e.pattern, e.hold = e.hold, e.pattern
	case 's':
		e.substitute(c)
	}
}

func (e *editor) selects(c *command) bool {
	if c.from == nil {
		return true
	}
	if c.inRange {
		c.inRange = !e.ends(c)
		return true
	}
	if !e.matches(c.from) {
		return false
	}
	c.began = e.number
	c.inRange = c.to != nil && (c.to.re != nil || !e.ends(c))
	return true
}

func (e *editor) ends(c *command) bool {
	switch {
	case c.to.relative:
		return e.number >= c.began+c.to.line
	case c.to.re == nil && !c.to.last:
		return e.number >= c.to.line
	}
	return e.matches(c.to)
}

func (e *editor) matches(a *address) bool {
	if a.re != nil {
		return e.affords(a.re) && a.re.MatchString(e.pattern.String())
	}
	return a.last && e.number == len(e.lines) || !a.last && e.number == a.line
}

func (e *editor) affords(re *regexp.Regexp) bool {
	return e.Spend(e.pattern.Len() * (8 + len(re.String())) / 4096)
}

func (e *editor) substitute(c *command) {
	if !e.affords(c.re) {
		return
	}
	limit := max(c.nth, 1)
	if c.global {
		limit = -1
	}
	matches := c.re.FindAllStringSubmatchIndex(e.pattern.String(), limit)
	if len(matches) < max(c.nth, 1) {
		return
	}
	var out text.Builder
	from := 0
	for _, at := range matches[max(c.nth, 1)-1:] {
		if !e.Spend(1 + (c.argument.Len()+at[1]-at[0])/64) {
			return
		}
		out.Write(e.pattern.Slice(from, at[0]))
		if from = at[1]; !fill(&out, c.argument, e.pattern, at, e.Options) {
			e.err = ErrTooLarge
			return
		}
	}
	out.Write(e.pattern.From(from))
	if e.pattern, e.replaced = out.Text(), true; c.prints {
		e.print(e.pattern)
	}
}

var (
	sedReference  = regexp.MustCompile(`(?s)&|\\.`)
	perlReference = regexp.MustCompile(`(?s)\$[&\d]|\$\{\d\}|\\.`)
)

// fill writes a replacement, with what its groups matched in line.
func fill(out *text.Builder, replacement, line text.Text, groups []int, options Options) (fits bool) {
	references := sedReference
	if options.Perl {
		references = perlReference
	}
	from := 0
	for _, at := range references.FindAllStringIndex(replacement.String(), -1) {
		out.Write(replacement.Slice(from, at[0]))
		from = at[1]
		reference := replacement.String()[at[0]:at[1]]
		group := -1
		if last := strings.TrimSuffix(reference, "}"); strings.ContainsAny(last[len(last)-1:], digits) {
			group = int(last[len(last)-1] - '0')
		} else if reference == "&" || reference == "$&" {
			group = 0
		}
		switch {
		case group < 0 && (reference == `\n` || reference == `\t`):
			out.WriteString(control(reference[1]))
		case group < 0:
			from = at[0] + 1
		case 2*group < len(groups) && groups[2*group] >= 0:
			out.Write(line.Slice(groups[2*group], groups[2*group+1]))
		}
		if out.Len() > options.MaxSize {
			return false
		}
	}
	out.Write(replacement.From(from))
	return true
}
