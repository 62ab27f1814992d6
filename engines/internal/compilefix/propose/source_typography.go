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
	'–': "-", '—': "-", '−': "-", '‐': "-",
	'×': "*", '∗': "*", '÷': "/", '≤': "<=", '≥': ">=", '≠': "!=", '\u037e': ";",
}

// plainForm returns what a character should be in code, or "" for an invisible one. It reports whether that differs.
func plainForm(r rune) (string, bool) {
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
func typography(p *Problem) []Suggestion {
	var edits analysis.Edits
	nearError := false
	for i, line := range p.File.Code {
		found := p.lookAlikesIn(line)
		edits = append(edits, found...)
		if len(found) > 0 && p.Line-1 <= i && i <= p.Line {
			nearError = true
		}
	}
	if !nearError {
		return nil
	}
	const title = "Replace the typographic characters with plain ones"
	return []Suggestion{Suggest(edits, title, "", feature.Log(len(edits))).AtLeast(0.7)}
}

// lookAlikesIn follows the line's strings itself, since the lexer does not know that “ opens one.
func (p *Problem) lookAlikesIn(line syntax.Line) (edits analysis.Edits) {
	span := line.Span()
	text := p.File.Text[span.Start:span.End]
	if strings.ContainsAny(text, "\r\n") {
		return nil
	}
	quote := ""          // that which opened the string that the scan is in
	typographic := false // whether it was a curly one
	escaped := false
	for i, r := range text {
		plain, odd := plainForm(r)
		startsComment := strings.HasPrefix(text[i:], p.File.Language.LineComment) || strings.HasPrefix(text[i:], "/*")
		switch {
		case escaped:
			escaped = false
			continue
		case quote == "" && startsComment:
			return edits
		case quote == "":
			if plain == `"` || plain == "'" {
				quote = plain
				typographic = odd
			}
		// A curly quote ends a plain string only if no plain one would.
		case plain == quote && (!odd || typographic || !strings.Contains(text[i:], quote)):
			quote = ""
		default:
			escaped = r == '\\'
			continue
		}
		if odd {
			start := span.Start + i
			edits = append(edits, Replace(analysis.Span{Start: start, End: start + len(string(r))}, plain)...)
		}
	}
	return edits
}
