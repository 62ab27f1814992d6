package tokenizer

import (
	"iter"
	"regexp"
	"unicode"
	"unicode/utf8"
)

// word is GPT-2's pattern, with two changes. Each numeral stands alone, as the backbone's tokenizer
// asks. And white space is spelled out, because Go's \s is ASCII only. The group is a run of white space.
var word = regexp.MustCompile(`^(?:'(?:[stmd]|re|ve|ll)| ?\pL+|\pN| ?[^\t-\r\x{85}\pZ\pL\pN]+|([\t-\r\x{85}\pZ]+))`)

// words yields the start and end of each stretch within which tokens may merge.
func words(text string) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for at := 0; at < len(text); {
			match := word.FindStringSubmatchIndex(text[at:])
			end := at + match[1]
			// The reference's \s+(?!\S) leaves a run's last space to the next word, unless that is a numeral.
			if next, _ := utf8.DecodeRuneInString(text[end:]); match[2] >= 0 && end < len(text) && !unicode.IsNumber(next) {
				if _, size := utf8.DecodeLastRuneInString(text[:end]); end-size > at {
					end -= size
				}
			}
			if !yield(at, end) {
				return
			}
			at = end
		}
	}
}
