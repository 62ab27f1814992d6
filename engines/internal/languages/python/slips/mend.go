// Package slips mends Python's bad syntax as a teacher would. It reads tokens and indentation, and never the
// interpreter's message, so every version of Python gets the same fixes. It knows nothing of scopes or libraries.
//
// A recogniser finds the token at which a statement stops being Python. Each rule, in a file rule_*.go, knows a family
// of slips that stop it there. A search applies rules until the statement is sound, so a line may have several slips.
package slips

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"darn/analysis"
)

// Mending is one way to mend a program. One with no edits says why there is no safe way.
type Mending struct {
	Edits analysis.Edits
	Title string
	// Cause is what a teacher would say, and Hint a form of that which does not say what to write.
	Cause, Hint string
	// Confidence is how often this is what the author meant.
	Confidence float64
}

// step is the mending of one slip.
type step struct {
	Mending
	slip string // names its kind; a slip that is made twice in a statement is no less likely than once
	// echo is text whose later appearances are the same slip, and must be mended along with this one.
	echo string
	// renamed is text that becomes newName in all later code, where it may well parse, as "first-name" does.
	renamed, newName string
	// final says that the statement is right now, though it does not look it when read alone.
	final bool
}

// fix starts a step. Its edits need not be in order.
func fix(confidence float64, title string, edits ...analysis.Edit) step {
	slices.SortStableFunc(edits, func(a, b analysis.Edit) int { return a.Start - b.Start })
	return step{Mending: Mending{Edits: edits, Title: title, Confidence: confidence}}
}

// because gives a step's reason. In the text, " | " comes before any advice on what to write.
func (s step) because(text string) []step {
	s.Hint, _, _ = strings.Cut(text, " | ")
	s.Cause = strings.Replace(text, " | ", " ", 1)
	s.slip = s.Hint
	return []step{s}
}

// hopeless says that the cause is known, and that no edit is safe.
func hopeless(text string) []step { return fix(0.5, "").because(text) }

// Mend returns the likeliest ways to mend the syntax error that the interpreter reports at an offset, best first.
func Mend(text string, at int) (mendings []Mending) {
	p := read(text)
	lineEnd := p.lines.Span(p.lines.At(at)).End
	for _, first := range p.mendFirstFault(lineEnd) {
		if len(first.Edits) == 0 {
			return []Mending{first.Mending}
		}
		mendings = append(mendings, finish(text, first, lineEnd))
	}
	return mendings
}

// finish goes on from a step until nothing is wrong up to the last line that has been touched. The interpreter
// would otherwise report a slip among those lines, which would seem to be the step's doing.
func finish(original string, s step, until int) Mending {
	const mostSteps = 200
	whole := s.Mending
	titles := []string{s.Title}
	text := original
	after := len(text) - until // measured from the end, so that edits before it do not move it
	for range mostSteps {
		after = min(after, len(text)-s.Edits[len(s.Edits)-1].End)
		if echo := strings.LastIndex(text, s.echo); s.echo != "" && echo >= 0 {
			after = min(after, len(text)-echo-len(s.echo))
		}
		text = s.Edits.Apply(text)
		next := read(text).mendFirstFault(len(text) - after - 1)
		if len(next) == 0 || len(next[0].Edits) == 0 {
			break
		}
		s = next[0]
		whole.Confidence = min(whole.Confidence, s.Confidence)
		titles = append(titles, s.Title)
	}
	whole.Title = joinTitles(titles)
	whole.Edits = narrowEdits(original, text)
	return whole
}

func joinTitles(titles []string) string {
	const most = 3
	var distinct []string
	for _, title := range titles {
		for part := range strings.SplitSeq(title, "; ") {
			if !slices.Contains(distinct, part) {
				distinct = append(distinct, part)
			}
		}
	}
	if len(distinct) > most+1 {
		distinct = append(distinct[:most], "and more")
	}
	return strings.Join(distinct, "; ")
}

var piece = regexp.MustCompile(`[\pL\pN_]+|\r\n|(?s:.)`)

// narrowEdits returns the edits, of words and characters, that turn one text into another.
func narrowEdits(before, after string) (edits analysis.Edits) {
	for _, lines := range analysis.Between(before, after) {
		old, fresh := piece.FindAllString(before[lines.Start:lines.End], -1), piece.FindAllString(lines.Text, -1)
		offset := func(i int) int { return lines.Start + len(strings.Join(old[:i], "")) }
		for _, h := range analysis.Diff(old, fresh) {
			text := strings.Join(fresh[h.New.Start:h.New.End], "")
			edits = append(edits, between(offset(h.Old.Start), offset(h.Old.End), text))
		}
	}
	return edits
}

// mendFirstFault returns steps, best first, for the first fault of a statement that starts by some offset.
func (p *program) mendFirstFault(until int) []step {
	layout := p.layout()
	misfit, problem := layout.firstMisfit()
	for i, s := range p.statements {
		// A line that is not code, such as a comment in another language's style, has no indentation to get wrong.
		notCode := s.head().kind == foreignComment || s.head().is(">>", "...", "{", "}", "`")
		isDue := s.Start <= until || problem == emptyBlock
		if i == misfit && (!notCode || isStatement(s.tokens)) && isDue {
			return layout.mend(misfit, problem)
		}
		if s.Start > until && (i != misfit || !isDue) {
			return nil
		}
		if !isStatement(s.tokens) {
			return p.mendStatement(i)
		}
	}
	if misfit == len(p.statements) {
		return layout.mend(misfit, problem)
	}
	return nil
}

// path is a statement after some steps.
type path struct {
	text       string
	steps      []step
	confidence float64
}

// mendStatement searches, likeliest first, for series of steps that make a statement sound.
func (p *program) mendStatement(index int) (found []step) {
	const (
		mostTries = 60
		least     = 0.25
		sure      = 0.9
		again     = 0.99 // the confidence of a slip that has been made already
	)
	s := p.statements[index]
	open := []path{{text: p.text[s.Start:s.End], confidence: 1}}
	seen := map[string]bool{}
	var explained []step
	for try := 0; try < mostTries && len(open) > 0 && len(found) < 2; try++ {
		slices.SortStableFunc(open, func(a, b path) int { return cmp.Compare(b.confidence, a.confidence) })
		current := open[0]
		open = open[1:]
		a := p.attempt(index, current.text)
		if a.stuck < 0 || len(current.steps) > 0 && current.steps[len(current.steps)-1].final {
			found = append(found, p.combine(s, current))
			if current.confidence >= sure {
				break
			}
			continue
		}
		for _, next := range a.steps() {
			if len(next.Edits) == 0 {
				explained = append(explained, next)
				continue
			}
			confidence := next.Confidence
			if slices.ContainsFunc(current.steps, func(made step) bool { return made.slip == next.slip }) {
				confidence = again * min(1, confidence/current.steps[len(current.steps)-1].Confidence)
			}
			steps := append(slices.Clip(current.steps), next)
			longer := path{next.Edits.Apply(current.text), steps, current.confidence * confidence}
			if longer.confidence >= least && !seen[longer.text] {
				seen[longer.text] = true
				open = append(open, longer)
			}
		}
	}
	if len(found) == 0 {
		return explained[:min(len(explained), 1)]
	}
	if len(found) == 2 {
		found[1].Confidence = min(found[1].Confidence, 0.98-found[0].Confidence)
	}
	return found
}

// combine makes one step, with edits to the whole text, of those that mended a statement.
func (p *program) combine(s statement, mended path) step {
	whole := mended.steps[0]
	whole.Confidence = mended.confidence
	var titles []string
	for _, made := range mended.steps {
		titles = append(titles, made.Title)
		whole.echo = cmp.Or(whole.echo, made.echo)
	}
	whole.Title = joinTitles(titles)
	whole.Edits = analysis.Edits{{Span: s.Span, Text: mended.text}}
	alone := p.lines.Span(s.line).End == s.End && s.line > 0
	if mended.text == "" && alone {
		whole.Edits[0].Start = p.lines.Span(s.line - 1).End
	} else if mended.text == "" && p.lines.Span(s.line).End == s.End {
		whole.Edits[0].End = p.lines.Whole(s.line).End
	}
	if whole.renamed != "" {
		whole.Edits = append(whole.Edits, p.renameFrom(s.End, whole.renamed, whole.newName)...)
	}
	return whole
}

// renameFrom replaces some words wherever they are in the code after an offset.
func (p *program) renameFrom(from int, written, fresh string) (edits analysis.Edits) {
	for _, t := range lex(p.text) {
		rest, starts := strings.CutPrefix(p.text[t.Start:], written)
		if starts && t.Start >= from && strings.TrimLeftFunc(rest, isWordRune) == rest {
			edits = append(edits, between(t.Start, t.Start+len(written), fresh))
			from = t.Start + len(written)
		}
	}
	return edits
}
