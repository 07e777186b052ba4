package sed_test

import (
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/upgradecheck/kubectl-upgradecheck/internal/shell/opaque"
	"github.com/upgradecheck/kubectl-upgradecheck/internal/shell/sed"
	"github.com/upgradecheck/kubectl-upgradecheck/internal/text"
)

func options() sed.Options {
	steps := 0
	return sed.Options{
		MaxSize:  1 << 16,
		Spend:    func(n int) bool { steps += n; return steps < 50_000 },
		ReadFile: func(string) text.Text { return text.Literal("from a file\n") },
		Compile:  func(expr string) *regexp.Regexp { re, _ := regexp.Compile(expr); return re },
	}
}

const input = `kind: KubeletConfiguration
featureGates:
  Old: false
  Fine: true
maxPods: 110
KUBELET_ARGS="--a=1 --feature-gates=A=true,B=false --path=/x/y (z) a+b"
`

var programs = []string{
	`s/false/true/`, `s/a/A/g`, `s/a/A/2`, `s/a/A/2g`, `s/FINE/x/I`, `s|/x/y|/z|`, `s/\/x\//|/`, `s#[/#]#-#g`, `s/[^/]*$//`,
	`s/\(max\)\(Pods\): .*/\2\1 & \&/`, `s/^ *Old.*/&\n  New: true/`, `s/(z)/[&]/`, `s/a+b/c/`, `s/[0-9]\+/N/g`, `s/1\{2\}/X/`,
	`s/Old\|Fine/G/`, `s/[[:space:]]\+/_/`, `s/\<a\>/X/g`, `s/$/;/`, `s/^/#/`, `s/\s*$//`, `s/"$/ --b"/`, `s/,B=[a-z]*//;s/=A/=C/`,
	`/Old/d`, `/Old/!d`, `2d`, `$d`, `2,4d`, `2,+1d`, `/featureGates/,/^[a-z]/d`, `0,/e/s//E/`, `1,/kind/s/e/E/`, `\,/x/,d`,
	`/featureGates/a\  New: true`, `/featureGates/a New: true`, `/featureGates/a \ \ New: true`, "/Old/a\\\n  A\\\n  B", `$a one\ntwo`,
	`1i top`, `/maxPods/c maxPods: 5`, `2,4c gone`, `/featureGates/{n;d}`, `/featureGates/,/maxPods/{/Old/d;s/true/no/}`,
	`/featureGates/{N;s/\n/ /}`, `:a;N;$!ba;s/\n/,/g`, `3q`, `3Q`, `/Old/p`, `1{h;d};$G`, `s/Old/New/;t;s/$/!/`, `$!N;/Old/D;P;D`, "# a comment\n/Old/ s/e$/E/ ; 1 d",
}

var extendedPrograms = []string{`s/(Old|Fine): (.*)/\2 \1/`, `s/,?B=(true|false)//`, `s/\(z\)/y/`, `s/[0-9]{3}/N/`, `/^\s+Old/d`}

func gnuSed(t *testing.T, args ...string) string {
	t.Helper()
	if version, _ := exec.Command("sed", "--version").Output(); !strings.Contains(string(version), "GNU sed") {
		t.Skip("GNU sed is not installed")
	}
	cmd := exec.Command("sed", append([]string{"--sandbox"}, args...)...)
	cmd.Stdin = strings.NewReader(input)
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("sed %q: %v", args, err)
	}
	return string(out)
}

func TestAgreesWithGNUSed(t *testing.T) {
	for flag, list := range map[string][]string{"-s": programs, "-E": extendedPrograms, "-n": {`/Old/p`, `s/maxPods: //p`, `2,3p`}} {
		for _, program := range list {
			how := options()
			how.Extended, how.Quiet = flag == "-E", flag == "-n"
			got, err := sed.Run(text.Literal(program), text.Literal(input), how)
			if want := gnuSed(t, flag, program); err != nil || got.String() != want {
				t.Errorf("sed %s %q gave %v\n%s\nwant\n%s", flag, program, err, got, want)
			}
		}
	}
}

func TestAwk(t *testing.T) {
	for program, want := range map[string]string{
		`{print} /b/ {print "x" v}`:                "a\nb\nxV\nc\n",
		`/b/ {print "x"} 1`:                        "a\nx\nb\nc\n",
		`/b/ {print "x"; next} {print $0}`:         "a\nx\nc\n",
		`/b/ && !done {print $0 "!"; next} 1`:      "a\nb!\nc\n",
		`{gsub(/[ac]/, "<&>")} 1; END {print "z"}`: "<a>\nb\n<c>\nz\n",
		`!/b/`:       "a\nc\n",
		`{print $2}`: "",
		`/b/`:        "",
	} {
		got, err := sed.RunAwk(text.Literal(program), map[string]text.Text{"v": text.Literal("V")}, text.Literal("a\nb\nc\n"), options())
		if got.String() != want || (err != nil) != (want == "") {
			t.Errorf("awk %q gave %q, %v; want %q", program, got, err, want)
		}
	}
}

func FuzzRun(f *testing.F) {
	for _, program := range append(programs, `{print} /b/ {print "x"}`) {
		f.Add(program, input, false)
	}
	f.Fuzz(func(t *testing.T, program, content string, extended bool) {
		for _, content := range []text.Text{text.Literal(content), text.Concat(opaque.Mark(1), text.Literal("\n"+content))} {
			how := options()
			how.Extended = extended
			if out, err := sed.Run(text.Literal(program), content, how); err == nil && out.Len() > 2*how.MaxSize+content.Len() {
				t.Errorf("%d bytes of output", out.Len())
			}
			_, _ = sed.RunAwk(text.Literal(program), nil, content, options())
		}
	})
}
