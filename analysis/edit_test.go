package analysis

import (
	"math/rand/v2"
	"testing"
	"unicode/utf8"
)

// someEdits makes edits of a text of ASCII, some of which meet.
func someEdits(random *rand.Rand, text string) (edits Edits) {
	for at := random.IntN(6); at <= len(text); at += random.IntN(6) {
		end := min(at+random.IntN(4), len(text))
		edits = append(edits, Edit{Span{at, end}, "abcab"[random.IntN(3):][:random.IntN(4)]})
		at = end + random.IntN(2)
	}
	return edits
}

func TestCombinedEditsGiveTheSameText(t *testing.T) {
	const text = "abcabcaabbccabc"
	random := rand.New(rand.NewPCG(1, 2))
	apart := 0
	for range 3000 {
		first := someEdits(random, text)
		edited := first.Apply(text)
		next := someEdits(random, edited)
		if got := first.Then(edited, next).Apply(text); got != next.Apply(edited) {
			t.Fatalf("%v then %v gave %q", first, next, got)
		}
		if got := first.Narrowed(text).Apply(text); got != edited {
			t.Fatalf("%v, narrowed, gave %q", first, got)
		}
		other := someEdits(random, text)[:1]
		if moved, ok := other.After(first); ok {
			apart++
			back, _ := first.After(other)
			if moved.Apply(edited) != back.Apply(other.Apply(text)) {
				t.Fatalf("%v and %v depend on their order", first, other)
			}
		}
	}
	if apart < 100 {
		t.Errorf("only %d pairs were apart", apart)
	}
}

func TestNarrowingKeepsCharactersWhole(t *testing.T) {
	got := Edits{{Span{0, 6}, "cafè!"}}.Narrowed("café!")
	if len(got) != 1 || got[0].Text != "è" || !utf8.ValidString("café!"[:got[0].Start]) {
		t.Errorf("got %v", got)
	}
}
