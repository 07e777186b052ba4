package text

import (
	"encoding/base64"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestPlaceFollowsCutsAndJoins(t *testing.T) {
	file := File("a.conf", "one\ntwo = 2\nthree\n")
	name, value, _ := file.Lines()[1].Cut("=")
	joined := Concat(Literal("--"), value.TrimSpace(), file.Fields()[4])
	for _, c := range []struct {
		text Text
		want string
		line int
	}{
		{name.TrimSpace(), "two", 2},
		{joined, "--2three", 2},
		{joined.From(3), "three", 3},
		{file.Split("\n")[3], "", 4},
		{Literal("x"), "x", 0},
	} {
		if got := c.text.Place().FileLine; c.text.String() != c.want || got != c.line {
			t.Errorf("got %q on line %d, want %q on line %d", c.text, got, c.want, c.line)
		}
	}
}

func TestInnermostKeyWins(t *testing.T) {
	object := Object{"ConfigMap", "ns", "name"}
	value := File("f.yaml", "head\nfirst\nsecond\n").From(5).InField(object, "data.k").InKey(object, "k")
	want := Place{Object: object, Key: "k", Line: 2, File: "f.yaml", FileLine: 3}
	if got := value.Lines()[1].Place(); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestReplaceReachesTheFile(t *testing.T) {
	const content = `x="a b" y=YSBi z={{ v }}`
	file := File("f", content)
	for name, c := range map[string]struct {
		edits []Edit
		want  string
	}{
		"across a join keeps what lay between": {Concat(file.Slice(0, 2), file.Slice(3, 6)).Replace(1, 4, ""), `x"b" y=YSBi z={{ v }}`},
		"encodes again": {Encoded("a b", file.Slice(10, 14), func(s string) string {
			return base64.StdEncoding.EncodeToString([]byte(s))
		}).Replace(0, 2, ""), `x="a b" y=Yg== z={{ v }}`},
		"takes all that a stand-in stands for": {file.From(17).StandIn(Unknown).Replace(0, len(Unknown), "1"), `x="a b" y=YSBi z=1`},
	} {
		if got, ok := Apply(content, c.edits); !ok || got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
	if _, ok := Apply(content, []Edit{{From: 0, To: 3}, {From: 2, To: 4}}); ok {
		t.Error("overlapping edits were applied")
	}
}

func TestEveryByteKeepsItsOrigin(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	content := strings.Repeat("abcdefghij\n", 20)
	pool := []Text{File("f", content)}
	for range 2000 {
		next := Concat(pool[random.IntN(len(pool))], pool[0])
		from := random.IntN(next.Len())
		next = next.Slice(from, from+1+random.IntN(min(next.Len()-from, 80)))
		pool = append(pool, next)
		i := random.IntN(next.Len())
		if edits := next.Replace(i, i+1, "x"); len(edits) != 1 || content[edits[0].From] != next.String()[i] {
			t.Fatalf("byte %d of %q maps to %+v", i, next, edits)
		}
	}
}
