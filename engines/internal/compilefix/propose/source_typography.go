package propose

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"darn/analysis"
	"darn/analysis/compiler"
	"darn/analysis/syntax"
	"darn/engines/internal/common/feature"
	"darn/engines/internal/compilefix/explain"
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

// typographySource is the only source that may touch the bytes of a legacy encoding, since it reads them as characters.
const typographySource = "typography"

// typography replaces every look-alike in the file's code, since they arrive together in one paste.
// Those in the text of strings and comments stay.
func typography(p *Problem) []Suggestion {
	line := p.File.Lines.Text(p.File.Lines.At(p.Error.At))
	switch {
	case p.Is(explain.Encoding) && p.Error.At == 0 && strings.HasPrefix(line, analysis.ByteOrderMark):
		edits := Replace(analysis.Span{End: len(analysis.ByteOrderMark)}, "")
		return []Suggestion{Suggest(edits, "Remove the byte-order mark", "mark").WithConfidence(0.99)}
	case p.legacy != "" && (p.Is(explain.Encoding) || !utf8.ValidString(line)):
		return p.legacyTypography()
	}
	var edits analysis.Edits
	nearError := false
	for i, line := range p.File.Code {
		found, _ := p.lookAlikesIn(line, utf8.DecodeRuneInString)
		edits = append(edits, found...)
		if len(found) > 0 && p.Line-1 <= i && i <= p.Line {
			nearError = true
		}
	}
	if !nearError {
		return nil
	}
	return []Suggestion{Suggest(edits, plainTitle, "", feature.Log(len(edits)))}
}

const plainTitle = "Replace the typographic characters with plain ones"

// endsLikeAnEscape reports whether a line has a character whose second byte reads as a backslash, and so
// escapes the quote after it.
func endsLikeAnEscape(line string) bool {
	before, _, found := strings.Cut(line, `\"`)
	return found && before != "" && before[len(before)-1] >= utf8.RuneSelf
}

// legacyTypography mends a file that is not UTF-8, if it is valid in an encoding in which the error's line has only
// look-alikes in its code. Otherwise it says that the encoding is to blame, if it is.
func (p *Problem) legacyTypography() []Suggestion {
	line := p.File.Code[p.Line]
	onErrorLine := line.Number == p.File.Lines.At(p.Error.At)
	for _, decode := range legacyDecoders {
		here, foreign := p.lookAlikesIn(line, decode)
		if !onErrorLine || len(here) == 0 || foreign || !decode.reads(p.File.Text) {
			continue
		}
		var edits analysis.Edits
		for _, line := range p.File.Code {
			if found, foreign := p.lookAlikesIn(line, decode); !foreign {
				edits = append(edits, found...)
			}
		}
		mended := Suggest(edits, plainTitle, "", feature.Log(len(edits))).WithConfidence(0.95)
		return []Suggestion{mended.Because(explain.SaysStray, explain.SaysStray)}
	}
	_, inCode := p.lookAlikesIn(line, utf8.DecodeRuneInString)
	misread := p.Error.Phase == compiler.Parsing && endsLikeAnEscape(p.File.Lines.Text(line.Number))
	if p.Is(explain.Encoding) || inCode || misread {
		return []Suggestion{NoFix(explain.SaysEncoding, explain.SaysEncoding)}
	}
	return nil
}

// lookAlikesIn returns the edits that make a line's code plain, and whether that code has other foreign characters.
// It follows the line's strings itself, since the lexer does not know that “ opens one.
func (p *Problem) lookAlikesIn(line syntax.Line, decode decoder) (edits analysis.Edits, foreign bool) {
	span := line.Span()
	text := p.File.Text[span.Start:span.End]
	if strings.ContainsAny(text, "\r\n") {
		return nil, false
	}
	quote := ""          // that which opened the string that the scan is in
	typographic := false // whether it was a curly one
	escaped := false
	for next := 0; next < len(text); {
		i := next
		r, size := decode(text[i:])
		next += size
		plain, odd := plainForm(r)
		startsComment := strings.HasPrefix(text[i:], p.File.Language.LineComment) || strings.HasPrefix(text[i:], "/*")
		switch {
		case escaped:
			escaped = false
			continue
		case quote == "" && startsComment:
			return edits, foreign
		case quote == "":
			foreign = foreign || r > unicode.MaxASCII && !odd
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
			edits = append(edits, Replace(analysis.Span{Start: span.Start + i, End: span.Start + next}, plain)...)
		}
	}
	return edits, foreign
}
