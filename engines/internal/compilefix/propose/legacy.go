package propose

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/simplifiedchinese"

	"darn/analysis"
)

// decoder reads the character that a text starts with, and says how many bytes it takes.
type decoder func(text string) (r rune, size int)

// legacyDecoders read the encodings in which editors on Windows still save files.
var legacyDecoders = []decoder{
	legacyDecoder(charmap.Windows1252), legacyDecoder(simplifiedchinese.GBK), legacyDecoder(japanese.ShiftJIS),
}

// legacyDecoder makes a decoder for an encoding whose characters take one byte or two.
func legacyDecoder(e encoding.Encoding) decoder {
	return func(text string) (rune, int) {
		if text[0] < utf8.RuneSelf {
			return rune(text[0]), 1
		}
		for size := 1; size <= min(len(text), 2); size++ {
			decoded, err := e.NewDecoder().String(text[:size])
			r, length := utf8.DecodeRuneInString(decoded)
			if err == nil && r != utf8.RuneError && length == len(decoded) {
				return r, size
			}
		}
		return utf8.RuneError, 1
	}
}

// reads reports whether all of a text is valid in the decoder's encoding.
func (decode decoder) reads(text string) bool {
	for text != "" {
		r, size := decode(text)
		if r == utf8.RuneError {
			return false
		}
		text = text[size:]
	}
	return true
}

// legacyBytes returns the bytes that may belong to a character of a legacy encoding. The second byte of one may
// look like a letter or a bracket.
func legacyBytes(text string) string {
	var found strings.Builder
	for i := range len(text) {
		mayBeSecond := i > 0 && text[i-1] >= utf8.RuneSelf && text[i] >= '@'
		if text[i] >= utf8.RuneSelf || mayBeSecond {
			found.WriteByte(text[i])
		}
	}
	return found.String()
}

// splitsCharacter reports whether edits may cut into, or drop, a character of a file that is not UTF-8.
func (p *Problem) splitsCharacter(edits analysis.Edits) bool {
	return p.legacy != "" && legacyBytes(edits.Apply(p.File.Text)) != p.legacy
}
