package shell

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/upgradecheck/kubectl-upgradecheck/internal/text"
)

func init() {
	register((*call).copy, "cp mv install rsync")
	register((*call).link, "ln")
	register((*call).remove, "rm unlink")
	register((*call).makeDir, "mkdir")
	register((*call).makeTemporary, "mktemp")
	register((*call).touch, "touch")
	register((*call).dd, "dd")
	register((*call).mount, "mount")
	register((*call).tee, "tee sponge")
	register((*call).tar, "tar")
	register((*call).find, "find")
	register((*call).listNames, "ls")
	register((*call).download, "curl wget")
	register((*call).cloudCopy, "aws gsutil gcloud azcopy")
}

// transfer is one source and where it goes.
type transfer struct{ from, to string }

// transfers pairs the operands of cp and its kin.
func (c *call) transfers(opts options, operands []text.Text) []transfer {
	target, intoFolder := opts.get("t", "target-directory")
	if c.name() == "rsync" {
		intoFolder = false
	}
	if !intoFolder {
		if len(operands) < 2 {
			return nil
		}
		target, operands = operands[len(operands)-1], operands[:len(operands)-1]
		intoFolder = !opts.has("T", "no-target-directory") && (len(operands) > 1 || c.m.isFolder(c.w, target.String()))
	}
	var pairs []transfer
	for _, operand := range operands {
		from, to := operand.String(), target.String()
		contents := c.name() == "rsync" && strings.HasSuffix(from, "/")
		if (intoFolder || c.name() == "rsync" && c.m.isFolder(c.w, from)) && !contents {
			to += "/" + path.Base(from)
		}
		pairs = append(pairs, transfer{from, to})
	}
	return pairs
}

func (c *call) copy() []*world {
	spelling := grammar{valued: "t target-directory S suffix"}
	switch c.name() {
	case "install":
		spelling.valued += " m o g mode owner group"
	case "rsync":
		spelling.valued = "e exclude include chmod chown"
	}
	opts, operands := spelling.parse(c.args[1:])
	if c.name() == "install" && opts.has("d", "directory") {
		return c.makeDirs(operands)
	}
	if c.name() == "cp" && opts.has("s", "symbolic-link") {
		return c.link()
	}
	recursive := c.name() == "mv" || opts.has("r", "R", "a", "recursive", "archive")
	ok := true
	for _, t := range c.transfers(opts, operands) {
		if !c.m.isFolder(c.w, t.from) {
			ok = c.copyFile(t) && ok
		} else if recursive {
			for _, name := range c.m.list(c.w, t.from, true) {
				ok = c.copyFile(transfer{t.from + "/" + name, t.to + "/" + name}) && ok
			}
			c.copyHiddenFolder(t)
		}
	}
	return c.w.with(statusOf(ok))
}

func (c *call) copyFile(t transfer) bool {
	one := *c
	content, found := one.readFile(c.w.absolute(t.from))
	if !found || !one.writeFile(t.to, content, false) {
		return false
	}
	from, writable := c.m.resolve(c.w, t.from, false)
	if to, _ := c.m.resolve(c.w, t.to, true); c.name() == "mv" && writable && from != to {
		c.w.files[from] = &entry{kind: removed}
	}
	return true
}

// copyHiddenFolder stands one file in for those of a Secret or a missing ConfigMap, whose names are not known.
func (c *call) copyHiddenFolder(t transfer) {
	at, _ := c.m.resolve(c.w, t.from, true)
	if v := c.m.pod.Volumes[at.volume]; len(v.Hidden) == 0 && (v.Rest.Kind == Secret || v.Rest.Kind == Missing) {
		c.copyFile(transfer{t.from + "/*", t.to + "/*"})
	}
}

func (c *call) link() []*world {
	opts, operands := grammar{valued: "t target-directory S suffix"}.parse(c.args[1:])
	if len(operands) == 1 {
		operands = append(operands, text.Literal("."))
	}
	if opts.has("n") && len(operands) == 2 {
		if at, _ := c.m.resolve(c.w, operands[1].String(), false); c.w.files[at] != nil && c.w.files[at].kind == symlink {
			opts = append(opts, option{name: "T"})
		}
	}
	ok := true
	for _, t := range c.transfers(opts, operands) {
		if !opts.has("s", "symbolic", "symbolic-link") {
			ok = c.copyFile(t) && ok
			continue
		}
		at, writable := c.m.resolve(c.w, t.to, false)
		if ok = ok && writable; writable && at != (location{}) {
			c.w.files[at] = &entry{kind: symlink, content: text.Literal(t.from), steps: c.steps()}
		}
	}
	return c.w.with(statusOf(ok))
}

func (c *call) remove() []*world {
	opts, operands := grammar{}.parse(c.args[1:])
	for _, operand := range operands {
		if strings.Trim(plain(operand.String()), text.Unknown+"/*") == "" {
			continue
		}
		names := []string{operand.String()}
		if opts.has("r", "R", "recursive") {
			for _, name := range c.m.list(c.w, operand.String(), false) {
				names = append(names, operand.String()+"/"+name)
			}
		}
		for _, name := range names {
			at, writable := c.m.resolve(c.w, name, false)
			switch {
			case !writable || at == (location{}):
			case at.volume == Host && !c.m.folders[at.path]:
				c.w.files[at] = &entry{kind: removed}
			default:
				delete(c.w.files, at)
			}
		}
	}
	return c.w.with(success)
}

func (c *call) makeDir() []*world {
	_, operands := grammar{valued: "m mode"}.parse(c.args[1:])
	return c.makeDirs(operands)
}

func (c *call) makeDirs(names []text.Text) []*world {
	for _, name := range names {
		at, writable := c.m.resolve(c.w, name.String(), true)
		if old := c.w.files[at]; writable && at != (location{}) && (old == nil || old.kind == removed) {
			c.w.files[at] = &entry{kind: folder}
		}
	}
	return c.w.with(success)
}

func (c *call) makeTemporary() []*world {
	opts, operands := grammar{valued: "p suffix"}.parse(c.args[1:])
	dir := "/tmp"
	if given, ok := opts.get("p", "tmpdir"); ok && given.Len() > 0 {
		dir = given.String()
	} else if len(operands) > 0 && strings.Contains(operands[0].String(), "/") {
		dir = path.Dir(operands[0].String())
	}
	// The dot keeps it out of wildcards and drop-in folders.
	// Worlds that make the same file get the same name, so they can merge again.
	name := ""
	for n := 0; name == "" || c.m.exists(c.w, name) == success && c.m.spend(1); n++ {
		name = dir + "/.tmp" + strconv.Itoa(n)
	}
	if opts.has("d", "directory") {
		c.makeDirs(literals(name))
	} else {
		c.writeFile(name, text.Text{}, false)
	}
	return c.printed(text.Literal(name + "\n"))
}

// touch makes a scratch file empty. A host file may be there already, so it stays unknown.
func (c *call) touch() []*world {
	_, operands := grammar{valued: "d t r"}.parse(c.args[1:])
	for _, name := range operands {
		if at, _ := c.m.resolve(c.w, name.String(), true); at.volume != Host && c.w.files[at] == nil {
			c.writeFile(name.String(), text.Text{}, false)
		}
	}
	return c.w.with(success)
}

func (c *call) dd() []*world {
	from, to, appending := "-", "/dev/stdout", false
	for _, arg := range c.args[1:] {
		switch name, value, _ := strings.Cut(arg.String(), "="); name {
		case "if":
			from = value
		case "of":
			to = value
		case "oflag":
			appending = strings.Contains(value, "append")
		}
	}
	content, found := c.readFile(from)
	return c.w.with(statusOf(found && c.writeFile(to, content, appending || to == "/dev/stdout")))
}

// mount treats a file that is bound over another as a copy.
func (c *call) mount() []*world {
	opts, operands := grammar{valued: "o t options types"}.parse(c.args[1:])
	flags, _ := opts.get("o", "options")
	if len(operands) == 2 && (opts.has("bind", "B") || strings.Contains(flags.String(), "bind")) && !c.m.isFolder(c.w, operands[1].String()) {
		return c.w.with(statusOf(c.copyFile(transfer{operands[0].String(), operands[1].String()})))
	}
	c.print(text.Concat(computed, newline))
	return c.w.with(undecided)
}

func (c *call) tee() []*world {
	opts, operands := grammar{}.parse(c.args[1:])
	content, _ := c.input(nil)
	ok := true
	for _, name := range operands {
		ok = c.writeFile(name.String(), content, opts.has("a", "append")) && ok
	}
	if c.name() == "tee" || len(operands) == 0 {
		c.print(content)
	}
	return c.w.with(statusOf(ok))
}

// tar follows archives that the script itself makes, as it does to copy a folder through a pipe.
func (c *call) tar() []*world {
	args := slices.Clone(c.args[1:])
	if len(args) > 0 && !strings.HasPrefix(args[0].String(), "-") {
		args[0] = text.Concat(text.Literal("-"), args[0])
	}
	opts, members := grammar{valued: "f C file directory"}.parse(args)
	given, _ := opts.get("f", "file")
	dir, _ := opts.get("C", "directory")
	archive, top := cmp.Or(given.String(), "-"), cmp.Or(dir.String(), ".")
	if opts.has("x", "extract") {
		label, _ := c.readFile(archive)
		for _, member := range c.m.archives[label.String()] {
			c.writeFile(path.Join(top, member.Path), member.Content, false)
		}
		c.m.spend(len(c.m.archives[label.String()]))
		return c.w.with(undecided)
	}
	label := text.Concat(text.Literal(c.m.temporary()+"\n"), c.m.gap(Cause{Program, "tar"}))
	for _, member := range members {
		from := path.Join(top, member.String())
		for _, name := range append(c.m.list(c.w, from, false), "") {
			if content, found := c.readFile(c.w.absolute(path.Join(from, name))); found && isText(content) {
				c.m.archives[label.String()] = append(c.m.archives[label.String()], File{Path: path.Join(member.String(), name), Content: content})
			}
		}
	}
	if archive == "-" {
		return c.printed(label)
	}
	return c.w.with(statusOf(!opts.has("c", "create") || c.writeFile(archive, label, false)))
}

// find knows -name, -path and -exec.
func (c *call) find() []*world {
	args := slices.DeleteFunc(slices.Clone(c.args[1:]), func(arg text.Text) bool { return arg.String() == "-L" })
	var roots, patterns []string
	for ; len(args) > 0 && strings.IndexAny(args[0].String(), "-(!") != 0; args = args[1:] {
		roots = append(roots, args[0].String())
	}
	var action []text.Text
	likely := false
	for i := 0; i+1 < len(args) && action == nil; i++ {
		switch args[i].String() {
		case "-name", "-iname", "-path":
			if i == 0 || args[i-1].String() != "!" && args[i-1].String() != "-not" {
				patterns, likely = append(patterns, path.Base(args[i+1].String())), true
			}
		case "-exec":
			action = args[i+1:]
			if end := slices.IndexFunc(action, func(t text.Text) bool { return t.String() == ";" || t.String() == "+" }); end >= 0 {
				action = action[:end]
			}
		}
	}
	var found []text.Text
	for _, root := range roots {
		for _, name := range c.m.list(c.w, root, likely) {
			if len(patterns) == 0 || slices.ContainsFunc(patterns, func(pattern string) bool {
				ok, _ := path.Match(pattern, path.Base(name))
				return ok
			}) {
				found = append(found, text.Literal(path.Join(root, name)))
			}
		}
	}
	if action != nil {
		return c.forEach(found, action, "{}")
	}
	if len(found) == 0 {
		found = append(found, computed)
	}
	return c.printed(text.Concat(join(found, "\n"), newline))
}

func (c *call) listNames() []*world {
	opts, operands := grammar{}.parse(c.args[1:])
	var names []text.Text
	for _, operand := range operands {
		if opts.has("d") || !c.m.isFolder(c.w, operand.String()) {
			names = append(names, operand)
			continue
		}
		for _, name := range c.m.glob(c.w, operand.String()+"/*") {
			names = append(names, text.Literal(path.Base(name)))
		}
	}
	if len(names) == 0 {
		names = append(names, computed)
	}
	c.print(text.Concat(join(names, "\n"), newline))
	return c.w.with(undecided)
}

func (c *call) download() []*world {
	spelling := grammar{valued: "o output H header X request d data u user m max-time retry connect-timeout cacert w A x"}
	if c.name() == "wget" {
		spelling.valued = "O output-document P directory-prefix o header T t"
	}
	opts, operands := spelling.parse(c.args[1:])
	address := computed.String()
	for _, operand := range operands {
		if address = operand.String(); strings.Contains(address, "://") {
			break
		}
	}
	target, named := opts.get("o", "output")
	keepsName := opts.has("O", "remote-name")
	if c.name() == "wget" {
		target, named = opts.get("O", "output-document")
		keepsName = true
	}
	content := c.m.gap(Cause{Download, withoutCredentials(address)})
	switch {
	case !named && keepsName:
		dir, _ := opts.get("P", "directory-prefix")
		c.writeFile(path.Join(dir.String(), path.Base(address)), content, false)
	case !named || target.String() == "-":
		c.print(content)
	default:
		c.writeFile(target.String(), content, false)
	}
	return c.w.with(undecided)
}

// withoutCredentials drops the parts of a URL that hold passwords and tokens, since reports are shared.
func withoutCredentials(address string) string {
	address, _, _ = strings.Cut(address, "?")
	scheme, rest, found := strings.Cut(address, "://")
	if host, _, _ := strings.Cut(rest, "/"); found && strings.Contains(host, "@") {
		return scheme + "://" + rest[strings.LastIndex(host, "@")+1:]
	}
	return address
}

// cloudCopy handles the cp of object stores' tools.
func (c *call) cloudCopy() []*world {
	_, operands := grammar{valued: "region profile"}.parse(c.args[1:])
	n := len(operands)
	if n < 3 || !c.hasArg("cp", "copy") || !strings.Contains(operands[n-2].String(), "://") {
		return c.opaqueProgram()
	}
	from, to := operands[n-2].String(), operands[n-1].String()
	if to == "-" {
		to = "/dev/stdout"
	} else if c.m.isFolder(c.w, to) {
		to += "/" + path.Base(from)
	}
	c.writeFile(to, c.m.gap(Cause{Download, withoutCredentials(from)}), false)
	return c.w.with(undecided)
}
