package propose

import (
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/engines/internal/common/feature"
)

// lookAlikes are what slides and word processors make of plain characters.
var lookAlikes = map[rune]string{
	'“': `"`, '”': `"`, '„': `"`, '″': `"`, '‘': "'", '’': "'", '′': "'", '´': "'",
	'–': "-", '—': "-", '−': "-", '‐': "-", '×': "*", '∗': "*", '÷': "/", '≤': "<=", '≥': ">=", '≠': "!=", '\u037e': ";",
}

// plainly returns what a character should be in code, or "" for an invisible one.
func plainly(r rune) (string, bool) {
	switch narrow := width.Narrow.String(string(r)); {
	case r <= unicode.MaxASCII:
		return string(r), false
	case lookAlikes[r] != "":
		return lookAlikes[r], true
	case unicode.IsSpace(r):
		return " ", true
	case unicode.Is(unicode.Cf, r):
		return "", true
	default:
		return narrow, len(narrow) == 1
	}
}

// typography replaces every look-alike in the file's code, since they arrive together in one paste.
// Those in the text of strings and comments stay.
func typography(s *scene) []idea {
	var edits analysis.Edits
	here := false
	for i, line := range s.file.Code {
		found := s.lookAlikesIn(line)
		edits, here = append(edits, found...), here || len(found) > 0 && i >= s.line-1 && i <= s.line
	}
	if !here {
		return nil
	}
	return []idea{{edits: edits, title: "Replace the typographic characters with plain ones", evidence: [3]float32{feature.Log(len(edits))}}}
}

// lookAlikesIn follows the line's strings itself, since the lexer does not know that “ opens one.
func (s *scene) lookAlikesIn(line syntax.Line) (edits analysis.Edits) {
	span := line.Span()
	text := s.file.Text[span.Start:span.End]
	if strings.ContainsAny(text, "\r\n") {
		return nil
	}
	quote, typographic, escaped := "", false, false
	for i, r := range text {
		plain, odd := plainly(r)
		switch {
		case escaped:
			escaped = false
			continue
		case quote == "" && (strings.HasPrefix(text[i:], s.file.Language.LineComment) || strings.HasPrefix(text[i:], "/*")):
			return edits
		case quote == "":
			if plain == `"` || plain == "'" {
				quote, typographic = plain, odd
			}
		// A curly quote ends a plain string only if no plain one would.
		case plain == quote && (!odd || typographic || !strings.Contains(text[i:], quote)):
			quote = ""
		default:
			escaped = r == '\\'
			continue
		}
		if odd {
			edits = append(edits, replace(analysis.Span{Start: span.Start + i, End: span.Start + i + len(string(r))}, plain)...)
		}
	}
	return edits
}
