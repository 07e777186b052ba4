package shell

import (
	"slices"

	"github.com/upgradecheck/kubectl-upgradecheck/internal/text"
)

func init() {
	register((*call).changeDir, "cd")
	register((*call).pushDir, "pushd")
	register((*call).popDir, "popd")
	register(func(c *call) []*world { return c.printed(text.Literal(c.w.dir + "\n")) }, "pwd")
}

// pushedDirs names the variable, which no script can spell, that holds pushd's stack.
const pushedDirs = "&dirs"

func (p *process) moveTo(dir string) {
	p.set("OLDPWD", text.Literal(p.dir))
	p.dir = p.absolute(dir)
}

func (c *call) changeDir() []*world {
	_, operands := grammar{}.parse(c.args[1:])
	switch {
	case len(operands) == 0:
		c.w.moveTo("/root")
	case operands[0].String() != "-":
		c.w.moveTo(operands[0].String())
	default:
		if previous := c.w.values("OLDPWD"); len(previous) > 0 {
			c.w.moveTo(previous[0].String())
		}
	}
	return c.w.with(success)
}

func (c *call) pushDir() []*world {
	stack := c.w.values(pushedDirs)
	c.m.spend(len(stack) / 8)
	c.w.vars[pushedDirs] = &variable{values: slices.Concat(literals(c.w.dir), stack)}
	return c.changeDir()
}

func (c *call) popDir() []*world {
	stack := c.w.values(pushedDirs)
	if len(stack) == 0 {
		return c.w.with(failure)
	}
	c.w.moveTo(stack[0].String())
	c.w.vars[pushedDirs] = &variable{values: stack[1:]}
	return c.w.with(success)
}
