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

// borrowed is the kind of a word that stands for another language's.
const borrowed = "borrowed"

// spellings corrects a name, keyword or library call that is nearly a known word, and a misnamed main or class.
func spellings(p *Problem) (found []Suggestion) {
	switch {
	case p.Is(explain.MisnamedMain):
		edits, title := p.ReplaceTokens(p.Token, 1, "main")
		return []Suggestion{Suggest(edits, title, "main").AtLeast(0.8)}
	case p.Is(explain.MisnamedClass) && p.Wanted != "":
		at := slices.Index(syntax.Texts(p.File.Tokens), p.Name)
		title := fmt.Sprintf("Rename '%s' to '%s'", p.Name, p.Wanted)
		return []Suggestion{Suggest(p.RenameAll(max(at, 0), p.Wanted), title, "class").AtLeast(0.8)}
	case p.Text(p.Token) == p.Name:
		return p.respell(p.Token)
	case p.Error.Phase != compiler.Parsing && !p.Language.MisspelledKeywordsParse:
		return nil
	}
	// A misspelled keyword shows as bad syntax, on its line or the next.
	from := p.File.TokenFrom(p.File.Code[max(p.Line-1, 0)].Span().Start)
	to := p.File.TokenFrom(p.File.Code[p.Line].Span().End)
	for i := max(from, to-60); i < to; i++ {
		t := p.File.Tokens[i]
		if t.Kind == syntax.Name && p.Counts[t.Text] <= 3 && !slices.Contains(p.File.Language.Library, t.Text) {
			found = append(found, p.respell(i)...)
		}
	}
	return found
}

// respell offers the known words that are nearest to one token.
func (p *Problem) respell(token int) (found []Suggestion) {
	const most = 5
	word := p.Text(token)
	known := p.vocabulary(token)
	near := slices.DeleteFunc(slices.Sorted(maps.Keys(known)), func(other string) bool {
		lengthGap := max(len(other)-len(word), len(word)-len(other))
		return other == word || lengthGap > 3 || feature.Similarity(word, other) < 0.5
	})
	slices.SortStableFunc(near, func(a, b string) int {
		return cmp.Or(cmp.Compare(feature.Similarity(word, b), feature.Similarity(word, a)), p.Counts[b]-p.Counts[a])
	})
	near = near[:min(len(near), most)]
	if other, ok := p.Language.Borrowed[word]; ok {
		near = slices.Insert(near, 0, other)
		known[other] = borrowed
	}
	// A keyword may have run into the next word, as in "return0".
	for _, keyword := range p.File.Language.Keywords() {
		rest, starts := strings.CutPrefix(word, keyword)
		restIsKnown := p.Counts[rest] > 0 || rest == "if" || rest == "0" || rest == "1"
		if starts && rest != "" && len(keyword) > 2 && restIsKnown {
			near = append(near, keyword+" "+rest)
			known[keyword+" "+rest] = "split"
		}
	}
	for i, other := range near {
		// Whether the word stands elsewhere beside the same neighbours says much about whether it fits here.
		fits := 0
		for j := range p.File.Tokens {
			if p.Text(j) == other && p.Text(j+1) == p.Text(token+1) {
				fits++
			}
		}
		evidence := []float32{feature.Similarity(word, other), feature.Log(fits), feature.Log(p.Counts[word])}
		rule := fmt.Sprint(known[other], " call ", p.Text(token+1) == "(")
		edits, title := p.ReplaceTokens(token, 1, other)
		suggestion := Suggest(edits, title, rule, evidence...)
		if word == p.Name && i == 0 && (known[other] == borrowed || p.surelyMisspelt(word, other)) {
			suggestion = suggestion.AtLeast(0.6)
		}
		found = append(found, suggestion)
		if all := p.RenameAll(token, other); len(all) > 1 && word == p.Name {
			title := fmt.Sprintf("Replace every '%s' with '%s'", word, other)
			found = append(found, Suggest(all, title, "all "+known[other], evidence...))
		}
	}
	return found
}

// surelyMisspelt reports whether a word is all but one of the language's or its library's, and too long for chance.
func (p *Problem) surelyMisspelt(word, other string) bool {
	const shortest = 5
	declared := slices.ContainsFunc(p.File.Symbols, func(s syntax.Symbol) bool { return s.Name == other })
	numbered := strings.TrimRight(word, "0123456789") == other // as in "return1", where the number is meant too
	return len(word) >= shortest && !declared && !numbered && feature.Similarity(word, other) > oneSlipInFive
}

// vocabulary returns the words that could stand at a token, each with its kind.
func (p *Problem) vocabulary(token int) map[string]string {
	known := map[string]string{}
	add := func(kind string, words ...string) {
		for _, word := range words {
			known[word] = kind
		}
	}
	library := p.Language.Library
	if line, _ := p.LineOf(token); line.Tokens[0].Text == "#" {
		add("header", slices.Collect(maps.Keys(library.Modules))...)
		add("keyword", "include", "define")
		return known
	}
	member := p.IsMember(token)
	if member {
		add("library", strings.Fields(library.Members)...)
	} else {
		add("library", p.File.Language.Library...)
		for _, names := range library.Modules {
			add("library", strings.Fields(names)...)
		}
		add("library", strings.Fields(library.Builtins)...)
		add("keyword", p.File.Language.Keywords()...)
	}
	for name, symbol := range p.Visible {
		if member == strings.HasPrefix(name, ".") || member && p.Language.MembersInScope {
			add(fmt.Sprint("declared ", symbol.Role), symbol.Name)
		}
	}
	if p.Language.DeclaresBeforeUse && p.Is(explain.UnknownFunction) { // it may be defined further down
		for _, symbol := range p.File.Symbols {
			if symbol.Role == syntax.Function && symbol.Defined {
				add("defined", symbol.Name)
			}
		}
	}
	return known
}

// RenameAll replaces a token and every later one like it.
func (p *Problem) RenameAll(token int, name string) (edits analysis.Edits) {
	for _, t := range p.File.Tokens[token:] {
		if t.Text == p.Text(token) {
			edits = append(edits, analysis.Edit{Span: t.Span, Text: name})
		}
	}
	return edits
}
