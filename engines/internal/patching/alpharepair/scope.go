package alpharepair

import (
	"strings"

	"darn/analysis/syntax"
	"darn/engines/internal/patching/site"
)

// scope says which names a fill may use.
type scope struct {
	names     map[string]bool
	anyMember bool
}

func scopeOf(at *site.Site, l Language) scope {
	file := at.File
	s := scope{names: map[string]bool{}, anyMember: l.AnyMember}
	for _, name := range file.Language.Library {
		s.names[name] = true
	}
	for _, t := range file.Tokens { // a name that the file uses and never declares is some library's
		s.names[t.Text] = t.Kind == syntax.Name
	}
	for _, symbol := range file.Symbols {
		s.names[symbol.Name] = false
	}
	for _, symbol := range file.Visible(at.Line.Span()) {
		s.names[symbol.Name] = true
	}
	return s
}

// allows reports whether the tokens use only known names. Unless they are finished, the last may be the
// start of one, and a string may be open.
func (s scope) allows(tokens []syntax.Token, finished bool) bool {
	for i, t := range tokens {
		if t.Text == `"` || t.Text == "'" {
			return !finished
		}
		isMember := i > 0 && tokens[i-1].Text == "."
		if t.Kind != syntax.Name || s.names[t.Text] || (isMember && s.anyMember) {
			continue
		}
		if finished || i < len(tokens)-1 {
			return false
		}
		for name, usable := range s.names {
			if usable && strings.HasPrefix(name, t.Text) {
				return true
			}
		}
		return false
	}
	return true
}
