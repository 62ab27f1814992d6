package macer

import (
	"cmp"
	"slices"
	"strings"

	"darn/analysis/syntax"
	"darn/engines/internal/common/feature"
	"darn/engines/internal/common/rewrite"
)

// maxNames is how many names are tried for an abstract token. The paper tries only the most recent.
const maxNames = 6

// concretise turns a placed repair into candidates with real names in them.
func (s *site) concretise(r rankedRepair, p placing) []candidate {
	var deleted []piece
	var abstract []string
	for i, st := range p.steps {
		deleted = append(deleted, s.pieces[p.starts[i]:p.starts[i]+len(st.Delete)]...)
		abstract = append(abstract, st.Insert...)
	}
	// The first token that has a choice takes each in turn, and others of its kind follow it.
	choices := map[string][]string{}
	varying := ""
	for _, a := range abstract {
		choices[a] = s.spellings(a, p.starts[0], deleted)
		if len(choices[a]) == 0 {
			return nil
		}
		if varying == "" && len(choices[a]) > 1 {
			varying = a
		}
	}
	var candidates []candidate
	for turn := range max(len(choices[varying]), 1) {
		made := candidate{site: s, repair: r, placing: p, abstract: abstract, recency: turn}
		changed := false
		for i, st := range p.steps {
			c := rewrite.Change{From: p.starts[i], To: p.starts[i] + len(st.Delete)}
			for _, a := range st.Insert {
				text := choices[a][0]
				if a == varying {
					text = choices[a][turn]
				}
				c.Insert = append(c.Insert, s.token(text))
			}
			c.Tight = c.From < len(s.pieces) && s.pieces[c.From].quoted || slices.Contains(st.Insert, `"`)
			changed = changed || !slices.Equal(syntax.Texts(c.Insert), syntax.Texts(s.tokens[c.From:c.To]))
			made.changes = append(made.changes, c)
		}
		if changed && !s.spoilsText(made.changes) {
			candidates = append(candidates, made)
		}
	}
	return candidates
}

// spoilsText reports whether changes write into a string or take text out of one, other than by moving
// a quote. No such change mends a compile error.
func (s *site) spoilsText(changes []rewrite.Change) bool {
	return slices.ContainsFunc(changes, func(c rewrite.Change) bool {
		touched := slices.Concat(syntax.Texts(s.tokens[c.From:c.To]), syntax.Texts(c.Insert))
		for i := c.From + 1; i < c.To; i++ {
			if s.pieces[i].quoted && s.tokens[i-1].End != s.tokens[i].Start {
				return true
			}
		}
		return c.From < len(s.pieces) && s.pieces[c.From].quoted && !slices.Contains(touched, `"`)
	})
}

func (s *site) token(text string) syntax.Token {
	if s.memo.tokens == nil {
		s.memo.tokens = map[string]syntax.Token{}
	}
	t, known := s.memo.tokens[text]
	if !known {
		t = syntax.Token{Text: text}
		if lexed := s.near.file.Language.Lex(text); len(lexed) == 1 {
			t.Kind = lexed[0].Kind
		}
		s.memo.tokens[text] = t
	}
	return t
}

// spellings returns what an abstract token may stand for at a gap, likeliest first.
func (s *site) spellings(abstract string, gap int, deleted []piece) []string {
	var texts []string
	for _, p := range deleted { // a token that is both deleted and inserted has been moved
		if p.abstract == abstract {
			texts = append(texts, p.Text)
		}
	}
	isName := strings.HasPrefix(abstract, variable) ||
		slices.Contains([]string{call, typeName, member, constant}, abstract)
	switch {
	case abstract == integer && len(texts) == 0:
		return []string{"0", "1"}
	case slices.Contains([]string{integer, real, char, invalid, stray}, abstract):
		return texts
	case !isName:
		return []string{abstract}
	}
	for _, name := range s.recentNames(abstract, gap) {
		// A name past the most recent few is still tried if it resembles the one that it replaces.
		resembles := slices.ContainsFunc(deleted, func(p piece) bool { return feature.Similarity(p.Text, name) >= 0.5 })
		if !slices.Contains(texts, name) && (len(texts) < maxNames || resembles) {
			texts = append(texts, name)
		}
	}
	return texts
}

// recentNames returns the names in scope that abstract to a token, the most recently used first.
func (s *site) recentNames(abstract string, gap int) []string {
	file := s.near.file
	lastUse := map[string]int{}
	for _, symbol := range s.symbols {
		if abstractSymbol(symbol) == abstract && symbol.Name != "main" {
			lastUse[symbol.Name] = symbol.At
		}
	}
	names := make([]string, 0, len(lastUse))
	for name := range lastUse {
		names = append(names, name)
	}
	const reach = 400
	end := file.TokenFrom(s.tokens[min(gap, len(s.tokens)-1)].Start)
	for _, t := range file.Tokens[max(end-reach, 0):end] {
		if _, wanted := lastUse[t.Text]; wanted {
			lastUse[t.Text] = t.Start
		}
	}
	slices.SortFunc(names, func(a, b string) int { return cmp.Or(lastUse[b]-lastUse[a], strings.Compare(a, b)) })
	return names
}
