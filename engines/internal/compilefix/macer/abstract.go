package macer

import (
	"regexp"
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/syntax"
)

// The abstract tokens that stand for names and literals. Any other stands for itself.
const (
	variable = "VAR:" // followed by its type
	call     = "CALL"
	typeName = "TYPE"
	member   = "MEMBER"
	constant = "CONST"
	invalid  = "INVALID"
	integer  = "INT"
	real     = "FLOAT"
	char     = "CHAR"
	stray    = "STRAY"
	// hidden is a string's text, which takes no part.
	hidden = ""
)

var markup = regexp.MustCompile(`%[-+0#]?\d*(?:\.\d+)?(?:l{1,2}|h|z)?[cdefgiopsux]|\\.`)

// piece is a token, or a part of a string.
type piece struct {
	syntax.Token
	abstract string
	quoted   bool // it is inside a string, or is the quote that closes one
}

// abstractLine returns a line's pieces, hidden ones included. Symbols must be those visible on the line.
func (l Language) abstractLine(file *syntax.File, line syntax.Line, symbols map[string]syntax.Symbol) []piece {
	var pieces []piece
	add := func(t syntax.Token, quoted bool) {
		name := t.Text
		if n := len(pieces); n > 0 && (pieces[n-1].Text == "." || pieces[n-1].Text == "->") {
			name = "." + name
		}
		pieces = append(pieces, piece{t, l.abstractToken(file.Language, t, symbols, name), quoted})
	}
	for _, t := range line.Tokens {
		switch {
		case t.Kind == syntax.String && t.Text[0] == '"':
			add(pieceAt(file, t.Start, t.Start+1), false)
			for _, atom := range atoms(file, t.Start+1, t.End-1) {
				add(atom, true)
				if !markup.MatchString(atom.Text) {
					pieces[len(pieces)-1].abstract = hidden
				}
			}
			add(pieceAt(file, t.End-1, t.End), true)
		case t.Text == `"`: // never closed, so the rest of the line may be text or code
			add(t, false)
			for _, atom := range atoms(file, t.End, line.Span().End) {
				add(atom, true)
			}
			return pieces
		default:
			add(t, false)
		}
	}
	return pieces
}

// atoms splits a string's text into format specifiers, escapes, and whatever tokens the rest would be.
func atoms(file *syntax.File, start, end int) []syntax.Token {
	var all []syntax.Token
	at := start
	lexTo := func(to int) {
		for _, t := range file.Language.Lex(file.Text[at:to]) {
			t.Span = analysis.Span{Start: at + t.Start, End: at + t.End}
			all = append(all, t)
		}
	}
	for _, match := range markup.FindAllStringIndex(file.Text[start:end], -1) {
		lexTo(start + match[0])
		at = start + match[1]
		all = append(all, pieceAt(file, start+match[0], at))
	}
	lexTo(end)
	return all
}

func pieceAt(file *syntax.File, start, end int) syntax.Token {
	return syntax.Token{Span: analysis.Span{Start: start, End: end}, Text: file.Text[start:end]}
}

// abstractToken takes the name under which symbols would hold the token.
func (l Language) abstractToken(
	language *syntax.Language, t syntax.Token, symbols map[string]syntax.Symbol, name string,
) string {
	switch t.Kind {
	case syntax.Name:
		if s, declared := symbols[name]; declared && name != "main" {
			return abstractSymbol(s)
		}
		if slices.Contains(language.Library, t.Text) {
			return t.Text
		}
		if name[0] == '.' && l.LibraryMembers {
			return member
		}
		return invalid
	case syntax.Number:
		if strings.Contains(t.Text, ".") {
			return real
		}
		return integer
	case syntax.Char, syntax.String:
		return char
	}
	if t.Text[0] < ' ' || t.Text[0] > '~' {
		return stray
	}
	if t.Text[0] == '%' && len(t.Text) > 2 { // widths and precisions make no difference
		return "%" + t.Text[len(t.Text)-1:]
	}
	return t.Text
}

func abstractSymbol(s syntax.Symbol) string {
	return [...]string{
		syntax.Variable: variable + s.Type, syntax.Function: call, syntax.TypeName: typeName,
		syntax.Member: member, syntax.Macro: constant,
	}[s.Role]
}

// shown leaves out the hidden pieces.
func shown(pieces []piece) []piece {
	return slices.DeleteFunc(slices.Clone(pieces), func(p piece) bool { return p.abstract == hidden })
}

// piecesOf abstracts a line with the symbols that are in scope anywhere along it.
func (l Language) piecesOf(file *syntax.File, line syntax.Line) []piece {
	return l.abstractLine(file, line, file.Visible(line.Span()))
}

// stream returns a line's abstract tokens as the n-gram model reads them.
func (l Language) stream(file *syntax.File, line syntax.Line) []string {
	return ended(file, abstracts(shown(l.piecesOf(file, line))))
}

// ended marks a line's end, where that is syntax.
func ended(file *syntax.File, abstract []string) []string {
	if file.Language.Offside {
		return append(abstract, endOfLine)
	}
	return abstract
}

func abstracts(pieces []piece) []string {
	names := make([]string, len(pieces))
	for i, p := range pieces {
		names[i] = p.abstract
	}
	return names
}
