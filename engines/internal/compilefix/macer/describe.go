package macer

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"darn/analysis/syntax"
	"darn/engines/internal/common/feature"
	"darn/engines/internal/common/learned"
	"darn/engines/internal/common/rewrite"
)

// siteMemo keeps what every candidate on a line would otherwise work out again.
type siteMemo struct {
	tokens map[string]syntax.Token
	braces *int // the file's opening braces less its closing ones
}

// describe tells the ranker of a candidate. The paper takes candidates in the order of their classes, which says
// nothing of which place or name is right. models/training/fixer.py knows the sizes of the groups of measures.
func (w *Weights) describe(p candidate) learned.Description {
	s := p.site
	r := p.repair
	first := p.changes[0]
	result := rewrite.Result(s.tokens, p.changes)
	logOf := func(v float64) float32 { return float32(math.Log(v+1e-7)) / 5 }
	classes := []float32{
		logOf(r.score), logOf(r.tree), logOf(r.prototype),
		feature.Log(r.rank), feature.Log(r.seen), feature.Log(r.Count),
	}
	profile := []float32{float32(p.placing.profile), feature.Flag(p.placing.profile >= 0.5)}

	distance := s.fromError(first.From)
	return learned.Description{
		Measures: slices.Concat(classes, profile, p.position(), w.fluencyGain(p), p.brackets(result), p.words(result)),
		Tags: []string{
			r.Name,
			s.near.id + " | " + r.Name,
			s.at(first.From-1) + " < " + r.Name,
			r.Name + " > " + s.at(first.To),
			fmt.Sprint(s.near.id, " | ", r.Kind, " at ", max(-3, min(distance, 3))),
			fmt.Sprint(s.near.id, " | line ", s.offset),
		},
	}
}

func (p candidate) position() []float32 {
	s := p.site
	first, last := p.changes[0], p.changes[len(p.changes)-1]
	file := s.near.file
	start, end := s.fromError(first.From), s.fromError(last.To)
	indent := func(line int) int {
		if line >= len(file.Code) {
			return 0
		}
		return len(strings.ReplaceAll(file.Lines.Indent(file.Code[line].Number), "\t", "    "))
	}
	inside := first.From > 0 && first.From < len(s.tokens)
	return []float32{
		feature.Flag(s.offset < 0), feature.Flag(s.offset > 0), feature.Log(start), feature.Log(end),
		feature.Flag(start == 0), feature.Flag(end == 0), feature.Flag(start < 0 && end > 0),
		feature.Flag(first.From == 0), feature.Flag(last.To == len(s.tokens)), feature.Log(len(s.tokens)),
		feature.Flag(s.line == len(file.Code)-1), feature.Log(indent(s.line+1) - indent(s.line)),
		feature.Flag(inside && s.tokens[first.From-1].End < s.tokens[first.From].Start),
	}
}

// fluencyGain compares the abstract line before and after, over the tokens that the changes can affect.
func (w *Weights) fluencyGain(p candidate) []float32 {
	s := p.site
	after := slices.Clone(s.before)
	inserted := p.abstract
	at := 0
	for _, c := range p.changes {
		after = append(append(after, s.abstract[at:c.From]...), inserted[:len(c.Insert)]...)
		inserted = inserted[len(c.Insert):]
		at = c.To
	}
	after = append(append(after, s.abstract[at:]...), s.after...)
	before := slices.Concat(s.before, s.abstract, s.after)
	from, to := len(s.before)+p.changes[0].From, len(s.before)+at+order-1
	newTo := to + len(after) - len(before)
	was, now := w.Fluency.of(before, from, to), w.Fluency.of(after, from, newTo)
	return []float32{(now - was) / 10, now / float32(max(newTo-from, 1)) / 3, was / float32(max(to-from, 1)) / 3}
}

func (p candidate) brackets(result []syntax.Token) []float32 {
	s := p.site
	surplus := func(tokens []syntax.Token, opening, closing string) int {
		n := 0
		for _, t := range tokens {
			switch t.Text {
			case opening:
				n++
			case closing:
				n--
			}
		}
		return n
	}
	if s.memo.braces == nil {
		s.memo.braces = new(surplus(s.near.file.Tokens, "{", "}"))
	}
	inLine := func(tokens []syntax.Token) int {
		isBrace := func(text string) bool { return text == "{" || text == "}" }
		return syntax.Imbalance(slices.DeleteFunc(syntax.Texts(tokens), isBrace))
	}
	braces := *s.memo.braces + surplus(result, "{", "}") - surplus(s.tokens, "{", "}")
	now := inLine(result)
	return []float32{
		feature.Log(now), feature.Log(now - inLine(s.tokens)),
		feature.Log(max(braces, -braces) - max(*s.memo.braces, -*s.memo.braces)),
		feature.Flag(surplus(result, `"`, "")%2 == 1),
	}
}

// words measures the text that comes and goes.
func (p candidate) words(result []syntax.Token) []float32 {
	s := p.site
	var deleted, inserted []syntax.Token
	familiar, novel, shift := 0, 0, 0
	for _, c := range p.changes {
		deleted = append(deleted, s.tokens[c.From:c.To]...)
		inserted = append(inserted, c.Insert...)
		for n := 2; n <= 3; n++ {
			for i := max(c.From+shift-n+1, 0); i < c.From+shift+len(c.Insert) && i+n <= len(result); i++ {
				if s.near.uses[strings.Join(syntax.Texts(result[i:i+n]), " ")] > 0 {
					familiar++
				} else {
					novel++
				}
			}
		}
		shift += len(c.Insert) - (c.To - c.From)
	}
	name := func(tokens []syntax.Token) string {
		isWord := func(t syntax.Token) bool { return t.Kind == syntax.Name || t.Kind == syntax.Keyword }
		if i := slices.IndexFunc(tokens, isWord); i >= 0 {
			return tokens[i].Text
		}
		return ""
	}
	quoted := func(tokens []syntax.Token) float32 {
		inMessage := func(t syntax.Token) bool { return slices.Contains(s.near.quotes, t.Text) }
		return feature.Flag(slices.ContainsFunc(tokens, inMessage))
	}
	old, fresh := name(deleted), name(inserted)
	return []float32{
		feature.Log(len(deleted)), feature.Log(len(inserted)), feature.Log(len(p.changes)),
		feature.Flag(len(p.changes) > len(p.repair.Steps)), quoted(deleted), quoted(inserted),
		feature.Log(familiar), feature.Log(novel), feature.Log(p.recency),
		feature.Flag(old != ""), feature.Flag(fresh != ""),
		feature.Log(s.near.uses[old]), feature.Log(s.near.uses[fresh]),
		feature.Similarity(old, fresh), feature.Flag(old != "" && strings.EqualFold(old, fresh)), feature.Log(len(old)),
		feature.Flag(old != "" && slices.ContainsFunc(result, func(t syntax.Token) bool { return t.Text == old })),
		feature.Flag(slices.ContainsFunc(s.tokens, func(t syntax.Token) bool { return t.Text == fresh })),
	}
}
