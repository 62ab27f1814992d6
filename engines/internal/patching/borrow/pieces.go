package borrow

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/engines/internal/common/patch"
	"darn/engines/internal/patching/shrink"
)

// piece is a few of the differences from a solution, which might mend the program by themselves.
type piece struct {
	plan    *plan // of the nearest solution that gives it
	changes []int
	weight  int // in words
	// support sums, over the solutions that give this piece, how much each is to be believed.
	support float64
	last    *plan
}

// maxPiece is the weight of the largest piece.
const maxPiece = 48

// promise orders pieces: the smaller and the more agreed on, the better.
func (p *piece) promise() float64 { return p.support / math.Sqrt(float64(p.weight+1)) }

// edits returns nil if the piece gives no program.
func (p *piece) edits() analysis.Edits { return p.plan.write(p.plan.only(p.changes...)) }

func (p *plan) weigh(changes []int) (weight int) {
	for _, i := range changes {
		weight += p.changes[i].weight()
	}
	return weight
}

// signature is equal for two solutions' changes if they are the same.
func (p *plan) signature(changes []int) string {
	var out strings.Builder
	for _, i := range changes {
		c := p.changes[i]
		words := c.words
		if c.declares != nil {
			words = slices.Concat(c.declares.typed, c.declares.shape)
		}
		fmt.Fprintf(&out, "%d %p %p %v %v %v\n", c.action, c.own, c.after.own, c.after.ends, c.span, textsOf(words))
	}
	return out.String()
}

// allPieces returns every solution's pieces, the most promising first.
func (l *Lender) allPieces() []*piece {
	if l.pieces != nil {
		return l.pieces
	}
	l.pieces = []*piece{}
	known := map[string]*piece{}
	length := float64(len(l.program.file.Tokens))
	for _, p := range l.plans {
		trust := 1 / (0.3 + float64(p.distance)/length)
		offer := func(changes []int, trust float64) {
			weight := p.weigh(changes)
			if weight > maxPiece {
				return
			}
			key := p.signature(changes)
			if known[key] == nil {
				known[key] = &piece{plan: p, changes: changes, weight: weight}
				l.pieces = append(l.pieces, known[key])
			}
			if found := known[key]; found.last != p {
				found.support, found.last = found.support+trust, p
			}
		}
		for _, group := range p.groups() {
			offer(group, trust)
		}
		for i := p.needed; i < len(p.changes); i++ {
			offer([]int{i}, trust/3)
		}
	}
	slices.SortStableFunc(l.pieces, func(a, b *piece) int { return cmp.Compare(b.promise(), a.promise()) })
	return l.pieces
}

// single reports whether a piece concerns one statement, and so perhaps one line.
func (p *piece) single() bool {
	first := p.plan.changes[p.changes[0]]
	return !slices.ContainsFunc(p.changes[1:], func(i int) bool {
		return first.own == nil || p.plan.changes[i].own != first.own
	})
}

// maxIngredients bounds the patches of single lines, over the whole program.
const maxIngredients = 600

// List returns the patches of File.Code[line] that the solutions suggest: their conditions, bounds, formats and
// statements, in the program's names. Each has only its Line. Its prior supposes that the line is the faulty one,
// and is higher when many solutions agree.
func (l *Lender) List(line int) []patch.Patch {
	if l.ingredients == nil {
		l.ingredients = map[int][]patch.Patch{}
		singles := slices.DeleteFunc(slices.Clone(l.allPieces()), func(p *piece) bool { return !p.single() })
		for _, p := range singles[:min(len(singles), maxIngredients)] {
			if found := lineOf(l.program.file, p.edits()); found != nil {
				origin := patch.Origin{Generator: Generator, Rule: "line"}
				made := patch.Patch{Line: found, Origin: origin, Prior: p.promise()}
				l.ingredients[found.Index] = append(l.ingredients[found.Index], made)
			}
		}
	}
	const chance, unlisted = 0.4, 1 // that the fix is among a line's patches if they are many; the promise of the rest
	patches := slices.Clone(l.ingredients[line])
	total := float64(unlisted)
	for _, p := range patches {
		total += p.Prior
	}
	for i := range patches {
		found := *patches[i].Line
		patches[i].Line, patches[i].Prior = &found, chance*patches[i].Prior/total
	}
	return patches
}

// lineOf describes edits that change, add or remove just one line of code. For any others it returns nil.
func lineOf(file *syntax.File, edits analysis.Edits) *patch.Line {
	if len(edits) != 1 {
		return nil
	}
	whole := analysis.Between(file.Text, edits.Apply(file.Text))
	if len(whole) != 1 {
		return nil
	}
	e := whole[0]
	first, end := file.CodeFrom(file.Lines.At(e.Start)), file.CodeFrom(file.Lines.At(max(e.End-1, e.Start))+1)
	if e.Start == e.End {
		end = first
	}
	tokens := file.Language.Lex(e.Text)
	if end-first > 1 || len(tokens) > 0 && breaks(e.Text[tokens[0].Start:tokens[len(tokens)-1].End]) {
		return nil
	}
	if len(tokens) == 0 {
		if first == end {
			return nil
		}
		return &patch.Line{Index: first, Place: patch.Place{Depth: file.Code[first].Depth}}
	}
	before := e.Text[:tokens[0].Start]
	indent := before[strings.LastIndexAny(before, "\r\n")+1:]
	for i := min(first, len(file.Code)-1); i >= 0; i-- {
		if file.Lines.Indent(file.Code[i].Number) != indent {
			continue
		}
		found := &patch.Line{Index: first, Place: patch.Place{Depth: file.Code[i].Depth}, Tokens: tokens}
		switch {
		case first < end && i != first: // a line cannot be both rewritten and indented anew
			if !slices.Equal(syntax.Texts(tokens), syntax.Texts(file.Code[first].Tokens)) {
				return nil
			}
		case first < end:
		case i == first:
			found.Side = patch.Above
		default:
			found.Index, found.Side = first-1, patch.Below
		}
		return found
	}
	return nil
}

// sizeOf counts the tokens that edits change.
func (l *Lender) sizeOf(edits analysis.Edits) int { return shrink.Size(l.program.file, edits) }
