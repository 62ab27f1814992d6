package propose

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/compiler"
	"darn/analysis/syntax"
	"darn/engines/internal/common/feature"
	"darn/engines/internal/compilefix/explain"
)

// spellings corrects a name, keyword or library call that is nearly a known word, and a misnamed main or class.
func spellings(s *scene) (ideas []idea) {
	switch {
	case s.is(explain.MisnamedMain):
		edits, title := s.change(s.token, 1, "main")
		return []idea{{edits: edits, title: title, variant: "main"}}
	case s.is(explain.MisnamedClass) && s.Wanted != "":
		at := slices.Index(syntax.Texts(s.file.Tokens), s.Name)
		return []idea{{edits: s.renameAll(max(at, 0), s.Wanted), title: fmt.Sprintf("Rename '%s' to '%s'", s.Name, s.Wanted), variant: "class"}}
	case s.text(s.token) == s.Name:
		return s.respell(s.token)
	case s.err.Phase != compiler.Parsing && s.file.Language != syntax.C:
		return nil
	}
	// A misspelled keyword shows as bad syntax, on its line or the next.
	from := s.file.TokenFrom(s.file.Code[max(s.line-1, 0)].Span().Start)
	to := s.file.TokenFrom(s.file.Code[s.line].Span().End)
	for i := max(from, to-60); i < to; i++ {
		if t := s.file.Tokens[i]; t.Kind == syntax.Name && s.counts[t.Text] <= 3 && !slices.Contains(s.file.Language.Library, t.Text) {
			ideas = append(ideas, s.respell(i)...)
		}
	}
	return ideas
}

// borrowed holds the words that beginners bring from another language.
var borrowed = map[*syntax.Language]map[string]string{
	syntax.C:      {"print": "printf", "println": "printf", "elif": "else if", "and": "&&", "or": "||", "boolean": "int", "null": "NULL", "MAX_INT": "INT_MAX", "MIN_INT": "INT_MIN"},
	syntax.Python: {"null": "None", "NULL": "None", "nil": "None", "elseif": "elif", "elsif": "elif", "function": "def", "printf": "print", "println": "print", "raw_input": "input", "xrange": "range", "length": "len", "this": "self", "catch": "except"},
	syntax.Java:   {"bool": "boolean", "elif": "else if", "None": "null", "and": "&&", "or": "||", "size": "length", "length": "size", "append": "add"},
}

// respell offers the known words that are nearest to one token.
func (s *scene) respell(token int) (ideas []idea) {
	const most = 5
	word := s.text(token)
	known := s.vocabulary(token)
	near := slices.DeleteFunc(slices.Sorted(maps.Keys(known)), func(other string) bool {
		return other == word || max(len(other)-len(word), len(word)-len(other)) > 3 || feature.Similarity(word, other) < 0.5
	})
	slices.SortStableFunc(near, func(a, b string) int {
		return cmp.Or(cmp.Compare(feature.Similarity(word, b), feature.Similarity(word, a)), s.counts[b]-s.counts[a])
	})
	near = near[:min(len(near), most)]
	if other, ok := borrowed[s.file.Language][word]; ok {
		near, known[other] = append([]string{other}, near...), "borrowed"
	}
	for _, keyword := range s.file.Language.Keywords() {
		if rest, ok := strings.CutPrefix(word, keyword); ok && rest != "" && len(keyword) > 2 && (s.counts[rest] > 0 || rest == "if" || rest == "0") {
			near, known[keyword+" "+rest] = append(near, keyword+" "+rest), "split"
		}
	}
	for _, other := range near {
		// Whether the word stands elsewhere beside the same neighbours says much about whether it fits here.
		fits := 0
		for i := range s.file.Tokens {
			if s.text(i) == other && s.text(i+1) == s.text(token+1) {
				fits++
			}
		}
		evidence := [3]float32{feature.Similarity(word, other), feature.Log(fits), feature.Log(s.counts[word])}
		variant := fmt.Sprint(known[other], " call ", s.text(token+1) == "(")
		edits, title := s.change(token, 1, other)
		ideas = append(ideas, idea{edits, title, variant, evidence})
		if all := s.renameAll(token, other); len(all) > 1 && word == s.Name {
			ideas = append(ideas, idea{all, fmt.Sprintf("Replace every '%s' with '%s'", word, other), "all " + known[other], evidence})
		}
	}
	return ideas
}

// vocabulary returns the words that could stand at a token, each with its kind.
func (s *scene) vocabulary(token int) map[string]string {
	known := map[string]string{}
	add := func(kind string, words ...string) {
		for _, word := range words {
			known[word] = kind
		}
	}
	library := libraries[s.file.Language]
	if line, _ := s.lineOf(token); line.Tokens[0].Text == "#" {
		add("header", library.modules...)
		add("keyword", "include", "define")
		return known
	}
	member := s.text(token-1) == "." || s.text(token-1) == "->"
	if member {
		add("library", library.members...)
	} else {
		add("library", s.file.Language.Library...)
		add("library", slices.Collect(maps.Keys(library.homes))...)
		add("library", library.builtins...)
		add("keyword", s.file.Language.Keywords()...)
	}
	for name, symbol := range s.visible {
		if member == strings.HasPrefix(name, ".") || member && s.file.Language != syntax.C {
			add(fmt.Sprint("declared ", symbol.Role), symbol.Name)
		}
	}
	if s.file.Language == syntax.C && s.is(explain.UnknownFunction) { // which may be defined further down
		for _, symbol := range s.file.Symbols {
			if symbol.Role == syntax.Function && symbol.Defined {
				add("defined", symbol.Name)
			}
		}
	}
	return known
}

// renameAll replaces a token and every later one like it.
func (s *scene) renameAll(token int, name string) (edits analysis.Edits) {
	for _, t := range s.file.Tokens[token:] {
		if t.Text == s.text(token) {
			edits = append(edits, analysis.Edit{Span: t.Span, Text: name})
		}
	}
	return edits
}
