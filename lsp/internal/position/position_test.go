package position

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"go.lsp.dev/protocol"
)

func TestPositionsRoundTrip(t *testing.T) {
	const text = "\té😀x\r\nb\rc\n"
	for encoding, column := range map[protocol.PositionEncodingKind]uint32{
		protocol.PositionEncodingKindUTF16: 4,
		protocol.PositionEncodingKindUTF8:  7,
	} {
		m := NewMapper(text, encoding)
		if got := m.Position(7); got != (protocol.Position{Character: column}) {
			t.Errorf("%s: x is at %v", encoding, got)
		}
		for offset := range text {
			if back := m.Offset(m.Position(offset)); back != offset && text[offset-1:offset+1] != "\r\n" {
				t.Errorf("%s: %d came back as %d", encoding, offset, back)
			}
		}
		clamped := map[protocol.Position]int{
			{Character: 99}: 8, {Line: 2}: 12, {Line: 99}: len(text), {Character: column - 1}: 3,
		}
		for p, want := range clamped {
			if got := m.Offset(p); got != want {
				t.Errorf("%s: %v is clamped to %d, not %d", encoding, p, got, want)
			}
		}
	}
}

func TestAnyTextsPositionsRoundTrip(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"a", "\t", "é", "e\u0301", "€", "😀", "\ufeff", "\u2028", "\n", "\r", "\r\n"}
	encodings := []protocol.PositionEncodingKind{protocol.PositionEncodingKindUTF16, protocol.PositionEncodingKindUTF8}
	for range 500 {
		text := ""
		for range random.IntN(12) {
			text += pieces[random.IntN(len(pieces))]
		}
		for _, encoding := range encodings {
			m := NewMapper(text, encoding)
			between := func(i int) bool {
				return strings.HasSuffix(text[:i], "\r") && strings.HasPrefix(text[i:], "\n")
			}
			for offset := range text + "." {
				if back := m.Offset(m.Position(offset)); back != offset && !between(offset) {
					t.Fatalf("%s: in %q, %d came back as %d", encoding, text, offset, back)
				}
			}
			p := protocol.Position{Line: random.Uint32N(5), Character: random.Uint32N(12)}
			if offset := m.Offset(p); !utf8.ValidString(text[:offset]) || between(offset) {
				t.Fatalf("%s: in %q, %v is inside a character or a line end", encoding, text, p)
			}
		}
	}
}
