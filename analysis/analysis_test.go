package analysis

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestEveryKindOfLineEndEndsALine(t *testing.T) {
	lines := NewLines("a\r\nbb\rc\n\nd")
	var got []string
	for i := range lines.Count() {
		got = append(got, lines.Text(i))
	}
	if want := []string{"a", "bb", "c", "", "d"}; !slices.Equal(got, want) {
		t.Errorf("lines are %q", got)
	}
	if lines.At(2) != 0 || lines.At(3) != 1 || lines.Ending() != "\r\n" || lines.Span(99) != (Span{10, 10}) {
		t.Error("offsets are wrong")
	}
	if plain := string(NewLines(ByteOrderMark + "a\rb\r\n").Plain()); plain != "   a\nb\r\n" {
		t.Errorf("the plain text is %q", plain)
	}
}

func TestOriginMapsBackThroughEdits(t *testing.T) {
	edits := Edits{{Span{1, 1}, "XX"}, {Span{3, 5}, ""}}
	if got := edits.Apply("abcdef"); got != "aXXbcf" {
		t.Fatalf("got %q", got)
	}
	for offset, want := range []int{0, 1, 1, 1, 2, 5} {
		if origin, written := edits.Origin(offset); origin != want || written != (offset == 1 || offset == 2) {
			t.Errorf("offset %d came from %d, written %v", offset, origin, written)
		}
	}
}

func TestBetweenTurnsOneTextIntoTheOther(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	text := func() string {
		var b strings.Builder
		for range random.IntN(14) {
			b.WriteString([]string{"a", "b", "é", "\n", "\n", "\r\n", "\r"}[random.IntN(7)])
		}
		return b.String()
	}
	for range 3000 {
		before, after := text(), text()
		if got := Between(before, after).Apply(before); got != after {
			t.Fatalf("%q to %q gave %q", before, after, got)
		}
	}
}
