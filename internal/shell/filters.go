package shell

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/upgradecheck/kubectl-upgradecheck/internal/shell/opaque"
	"github.com/upgradecheck/kubectl-upgradecheck/internal/shell/sed"
	"github.com/upgradecheck/kubectl-upgradecheck/internal/text"
)

func init() {
	register((*call).cat, "cat uniq dos2unix")
	register((*call).sort, "sort")
	register((*call).grep, "grep egrep fgrep")
	register((*call).headOrTail, "head tail")
	register((*call).base64, "base64")
	register((*call).gunzip, "gunzip gzip zcat")
	register((*call).envsubst, "envsubst")
	register((*call).translate, "tr")
	register((*call).cut, "cut")
	register((*call).paste, "paste")
	register((*call).compareFiles, "cmp diff")
	register(func(c *call) []*world {
		if v := c.w.lookup(c.args[len(c.args)-1].String()); v != nil && len(v.values) > 0 {
			return c.printed(text.Concat(v.values[0], newline))
		}
		return c.printed(text.Concat(unset, newline))
	}, "printenv")
	register(func(c *call) []*world {
		c.print(text.Concat(computed, newline))
		return c.w.with(undecided)
	}, "date hostname uname nproc id whoami seq expr bc wc stat ps pgrep pidof md5sum sha1sum sha256sum sha512sum cksum "+
		"getent ip df du free file sysctl modprobe kill pkill killall journalctl service lsblk findmnt mountpoint less more")
}

func (c *call) cat() []*world {
	_, operands := grammar{}.parse(c.args[1:])
	content, found := c.input(operands)
	c.print(content)
	if found && isOpaque(content) {
		return c.w.with(undecided)
	}
	return c.w.with(statusOf(found))
}

// sort keeps the order, which does not change what a file sets.
func (c *call) sort() []*world {
	opts, operands := grammar{valued: "o output k key t field-separator"}.parse(c.args[1:])
	output, toFile := opts.get("o", "output")
	if !toFile {
		return c.as(append(literals("cat", "--"), operands...))
	}
	content, found := c.input(operands)
	return c.w.with(statusOf(found && c.writeFile(output.String(), content, false)))
}

// lines splits content, and charges for it.
func (c *call) lines(content text.Text) []text.Text {
	if !c.m.spend(strings.Count(content.String(), "\n") / 16) {
		return nil
	}
	return content.Lines()
}

func (c *call) grep() []*world {
	opts, operands := grammar{valued: "e regexp f A B C m"}.parse(c.args[1:])
	var patterns []string
	for _, opt := range opts {
		if opt.name == "e" || opt.name == "regexp" {
			patterns = append(patterns, opt.value.String())
		}
	}
	if len(patterns) == 0 && len(operands) > 0 && !opts.has("f") {
		patterns, operands = strings.Split(operands[0].String(), "\n"), operands[1:]
	}
	re := c.grepExpression(opts, patterns)
	if opts.has("r", "R", "recursive") && opts.has("l", "files-with-matches") {
		return c.searchFolders(re, operands)
	}
	content, _ := c.input(operands)
	inverted := opts.has("v", "invert-match")
	result := failure
	var out text.Builder
	if !c.m.scan(re, content.String()) || strings.Contains(re.String(), text.Unknown) || opts.has("r", "R", "f") {
		result, re = undecided, nil
		if !inverted {
			content = text.Concat(computed, newline)
		}
	}
	for _, line := range c.lines(content) {
		bare := strings.TrimSuffix(line.String(), "\n")
		switch {
		case opaque.IsGap(bare) && !inverted:
			result = either(result, undecided)
			out.Write(text.Concat(computed, newline))
		case re == nil || opaque.IsGap(bare):
			result = either(result, undecided)
			out.Write(line)
		case re.MatchString(bare) == inverted:
			if line.Undecided() {
				result = either(result, undecided)
			}
		case opts.has("o", "only-matching") && !inverted:
			result = success
			for _, at := range re.FindAllStringIndex(bare, -1) {
				out.Write(text.Concat(line.Slice(at[0], at[1]), newline))
			}
		default:
			result = success
			out.Write(text.Concat(line.Slice(0, len(bare)), newline))
		}
	}
	switch {
	case opts.has("q", "quiet", "silent"):
	case opts.has("l") && len(operands) > 0:
		c.print(text.Concat(join(operands, "\n"), newline))
	case opts.has("c", "count", "n", "A", "B", "C"):
		c.print(text.Concat(computed, newline))
	default:
		c.print(out.Text())
	}
	return c.w.with(result)
}

func (c *call) grepExpression(opts options, patterns []string) *regexp.Regexp {
	for i, pattern := range patterns {
		if opts.has("F", "fixed-strings") || c.name() == "fgrep" {
			patterns[i] = regexp.QuoteMeta(pattern)
		} else {
			patterns[i] = sed.Translate(pattern, opts.has("E", "P", "extended-regexp") || c.name() == "egrep")
		}
	}
	expr := "(?:" + strings.Join(patterns, "|") + ")"
	if opts.has("x") {
		expr = "^" + expr + "$"
	} else if opts.has("w") {
		expr = `(?:^|\W)` + expr + `(?:\W|$)`
	}
	if opts.has("i", "ignore-case") {
		expr = "(?i)" + expr
	}
	return c.m.compile(expr)
}

var bareCount = regexp.MustCompile(`^-\d+$`)

func (c *call) headOrTail() []*world {
	opts, operands := grammar{valued: "n c lines"}.parse(c.args[1:])
	if opts.has("f", "F") {
		c.m.sleeps++
		return c.w.with(success)
	}
	content, _ := c.input(operands)
	count := "10"
	if given, ok := opts.get("n", "lines"); ok {
		count = given.String()
	} else if len(c.args) > 1 && bareCount.MatchString(c.args[1].String()) {
		count = c.args[1].String()[1:]
	}
	n, err := strconv.Atoi(count)
	if err != nil || opts.has("c") || opaque.Gaps(content.String()) != "" {
		return c.printed(content)
	}
	lines := c.lines(content)
	clamp := func(i int) int { return min(max(i, 0), len(lines)) }
	switch {
	case c.name() == "head" && n < 0:
		lines = lines[:clamp(len(lines)+n)]
	case c.name() == "head":
		lines = lines[:clamp(n)]
	case count[0] == '+':
		lines = lines[clamp(n-1):]
	default:
		lines = lines[len(lines)-clamp(max(n, -n)):]
	}
	return c.printed(text.Concat(lines...))
}

func (c *call) base64() []*world {
	opts, operands := grammar{valued: "w wrap"}.parse(c.args[1:])
	raw, _ := c.input(operands)
	if raw.Undecided() {
		return c.printed(hiddenForm(raw))
	}
	encode := func(s string) string { return base64.StdEncoding.EncodeToString([]byte(s)) }
	if !opts.has("d", "D", "decode") {
		encoded := encode(raw.String())
		c.m.encoded[encoded] = raw
		return c.printed(text.Literal(encoded + "\n"))
	}
	raw = raw.TrimSpace()
	spelt := strings.Join(strings.Fields(raw.String()), "")
	if original, ok := c.m.encoded[spelt]; ok {
		return c.printed(original)
	}
	decoded, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(spelt, "="))
	if err != nil {
		c.print(c.m.gap(Cause{Program, "base64"}))
		return c.w.with(failure)
	}
	return c.printed(text.Encoded(string(decoded), raw, encode))
}

// hiddenForm is what becomes of content that is partly unknown when it is decoded.
func hiddenForm(raw text.Text) text.Text {
	return text.Concat(opaque.Mark(append(opaque.Causes(raw.String()), computedID)[0]), newline)
}

func (c *call) gunzip() []*world {
	opts, operands := grammar{}.parse(c.args[1:])
	if c.name() == "gzip" && !opts.has("d", "decompress") {
		return c.printed(text.Concat(computed, newline))
	}
	raw, _ := c.input(operands)
	content := hiddenForm(raw)
	if reader, err := gzip.NewReader(strings.NewReader(raw.String())); err == nil {
		if data, err := io.ReadAll(io.LimitReader(reader, maxSize+1)); err == nil && c.m.fits(len(data)) {
			content = text.Encoded(string(data), raw, compress)
		}
	}
	if len(operands) == 1 && c.name() != "zcat" && !opts.has("c", "stdout") {
		return c.w.with(statusOf(c.writeFile(strings.TrimSuffix(operands[0].String(), ".gz"), content, false)))
	}
	return c.printed(content)
}

func compress(s string) string {
	var out bytes.Buffer
	writer := gzip.NewWriter(&out)
	_, _ = io.WriteString(writer, s) // a bytes.Buffer does not fail
	_ = writer.Close()
	return out.String()
}

var reference = regexp.MustCompile(`\$(?:([A-Za-z_]\w*)|\{([A-Za-z_]\w*)\})`)

func (c *call) envsubst() []*world {
	_, operands := grammar{}.parse(c.args[1:])
	content, _ := c.input(nil)
	only := join(operands, " ").String()
	return c.printed(c.m.interpolate(content, func(name string) (text.Text, bool) {
		v := c.w.vars[name]
		if v == nil || !v.exported || len(v.values) == 0 {
			return unset, only == "" || strings.Contains(only, name)
		}
		return v.values[0], only == "" || strings.Contains(only, name)
	}))
}

// interpolate replaces $NAME and ${NAME}.
func (m *machine) interpolate(content text.Text, lookup func(name string) (text.Text, bool)) text.Text {
	var out text.Builder
	from := 0
	for _, at := range reference.FindAllStringIndex(content.String(), -1) {
		value, ok := lookup(strings.Trim(content.String()[at[0]:at[1]], "${}"))
		if !ok {
			continue
		}
		if size := out.Len() + value.Len(); size > maxSize && !m.fits(size) || !m.spend(1+value.Len()/bytesPerStep) {
			return computed
		}
		out.Write(content.Slice(from, at[0]))
		out.Write(value)
		from = at[1]
	}
	out.Write(content.From(from))
	return out.Text()
}

// translate follows tr with plain lists of characters, and changes of case.
func (c *call) translate() []*world {
	opts, operands := grammar{}.parse(c.args[1:])
	content, _ := c.input(nil)
	if len(operands) == 0 || isOpaque(content) {
		return c.printed(content)
	}
	set, to := decodeEscapes(operands[0]).String(), ""
	if len(operands) > 1 {
		to = decodeEscapes(operands[1]).String()
	}
	switch set {
	case "[:upper:]", "A-Z":
		return c.printed(recase(content, strings.ToLower))
	case "[:lower:]", "a-z":
		return c.printed(recase(content, strings.ToUpper))
	case "[:space:]":
		set = " \t\r\n"
	}
	if opts.has("c") || len(set) > 2 && strings.ContainsAny(set[1:len(set)-1], "-:") || !c.m.spend(content.Len()/32) {
		return c.printed(hiddenForm(content))
	}
	var out text.Builder
	from := 0
	for i, b := range []byte(content.String()) {
		if n := strings.IndexByte(set, b); n >= 0 && (to != "" || opts.has("d")) {
			out.Write(content.Slice(from, i))
			if from = i + 1; !opts.has("d") {
				out.WriteString(string(to[min(n, len(to)-1)]))
			}
		}
	}
	out.Write(content.From(from))
	return c.printed(out.Text())
}

func (c *call) cut() []*world {
	opts, operands := grammar{valued: "d f c b delimiter fields"}.parse(c.args[1:])
	content, _ := c.input(operands)
	delimiter, _ := opts.get("d", "delimiter")
	list, _ := opts.get("f", "fields")
	spelt, toEnd := strings.CutSuffix(list.String(), "-")
	n, err := strconv.Atoi(spelt)
	if err != nil || n < 1 || delimiter.Len() == 0 || content.Undecided() {
		return c.printed(text.Concat(computed, newline))
	}
	var out text.Builder
	for _, line := range c.lines(content) {
		fields := trimNewlines(line).Split(delimiter.String())
		if len(fields) > 1 {
			if fields = fields[min(n-1, len(fields)):]; !toEnd {
				fields = fields[:min(1, len(fields))]
			}
		}
		out.Write(text.Concat(join(fields, delimiter.String()), newline))
	}
	return c.printed(out.Text())
}

func (c *call) paste() []*world {
	opts, operands := grammar{valued: "d"}.parse(c.args[1:])
	content, _ := c.input(operands)
	if delimiter, _ := opts.get("d"); opts.has("s") {
		content = text.Concat(join(trimNewlines(content).Split("\n"), (delimiter.String() + "\t")[:1]), newline)
	}
	return c.printed(content)
}

func (c *call) compareFiles() []*world {
	_, operands := grammar{}.parse(c.args[1:])
	var contents []text.Text
	for _, name := range operands {
		content, _ := c.readFile(name.String())
		contents = append(contents, content)
	}
	c.print(text.Concat(computed, newline))
	if len(contents) != 2 || slices.ContainsFunc(contents, text.Text.Undecided) {
		return c.w.with(undecided)
	}
	return c.w.with(statusOf(contents[0].String() == contents[1].String()))
}
