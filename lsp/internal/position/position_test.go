package position

import (
	"testing"

	"go.lsp.dev/protocol"
)

func TestPositionsRoundTrip(t *testing.T) {
	const text = "\té😀x\r\nb\rc\n"
	for encoding, column := range map[protocol.PositionEncodingKind]uint32{protocol.PositionEncodingKindUTF16: 4, protocol.PositionEncodingKindUTF8: 7} {
		m := NewMapper(text, encoding)
		if got := m.Position(7); got != (protocol.Position{Character: column}) {
			t.Errorf("%s: x is at %v", encoding, got)
		}
		for offset := range text {
			if back := m.Offset(m.Position(offset)); back != offset && text[offset-1:offset+1] != "\r\n" {
				t.Errorf("%s: %d came back as %d", encoding, offset, back)
			}
		}
		for p, want := range map[protocol.Position]int{{Character: 99}: 8, {Line: 2}: 12, {Line: 99}: len(text), {Character: column - 1}: 3} {
			if got := m.Offset(p); got != want {
				t.Errorf("%s: %v is clamped to %d, not %d", encoding, p, got, want)
			}
		}
	}
}
