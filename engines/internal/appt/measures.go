package appt

import (
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/engines/internal/alpharepair"
	"darn/engines/internal/feature"
	"darn/models"
)

// The paper's classifier sees only states. A few hundred bugs cannot teach it to count from those, so a
// second one is told how likely the patch is and what kind of change it makes, and their votes are added.

// likelihoods comes first, and its first value is the gain in log-probability.
func likelihoods(before, after []models.Step, head, tail, following int) []float32 {
	part := func(steps []models.Step, from, to int) float64 { return models.LogProb(steps[from:max(from, to)]) }
	following = min(following, tail)
	old, fresh := part(before, head, len(before)-tail), part(after, head, len(after)-tail)
	gain := func(from, to int) float64 {
		return part(after, len(after)-from, len(after)-to) - part(before, len(before)-from, len(before)-to)
	}
	var doubt float32
	if head < len(after) {
		doubt = after[head].Entropy
	}
	return []float32{
		float32(fresh-old+gain(tail, 0)) / 10, float32(fresh) / 10, feature.Log(old), feature.Log(gain(tail, following)),
		feature.Log(gain(following, 0)), float32(part(after, head, min(head+1, len(after)))) / 10, doubt,
	}
}

// families sorts tokens by the part that they play.
var families = []string{"< > <= >=", "== !=", "&& ||", "+ -", "* / %", "++ --", "= += -= *= /=", "&", "( ) [ ]", ", ;", "0", "1"}

type shapes struct {
	line  syntax.Line
	lines map[string]bool
	runs  map[string]int // how often the file has each token, and each run of three
}

func newShapes(file *syntax.File, line syntax.Line) shapes {
	s := shapes{line, map[string]bool{}, map[string]int{}}
	for _, other := range file.Code {
		s.lines[syntax.Format(other.Tokens)] = true
	}
	texts := syntax.Texts(file.Tokens)
	for i, text := range texts {
		s.runs[text]++
		s.runs[strings.Join(texts[i:min(i+3, len(texts))], " ")]++
	}
	return s
}

func (s shapes) of(p alpharepair.Patch) []float32 {
	oldTexts, newTexts := syntax.Texts(p.Old), syntax.Texts(p.New)
	hunks := analysis.Diff(oldTexts, newTexts)
	var deleted, inserted []syntax.Token
	for _, h := range hunks {
		deleted, inserted = append(deleted, p.Old[h.Old.Start:h.Old.End]...), append(inserted, p.New[h.New.Start:h.New.End]...)
	}
	old, fresh := syntax.Format(deleted), syntax.Format(inserted)
	before, after := oldTexts[:hunks[0].Old.Start], oldTexts[hunks[len(hunks)-1].Old.End:]
	follows := func(texts string) bool {
		return len(before) > 0 && slices.Contains(strings.Fields(texts), before[len(before)-1])
	}
	clause := strings.Count(strings.Join(before, ""), ";")
	inFor := slices.Contains(before, "for") && slices.Contains(after, ")")
	novel := func(texts []string, known int) (n int) {
		for i := 0; i+3 <= len(texts); i++ {
			if s.runs[strings.Join(texts[i:i+3], " ")] <= known {
				n++
			}
		}
		return n
	}
	row := []float32{
		feature.Flag(len(p.Old) == 0), feature.Flag(len(p.New) == 0), feature.Log(len(hunks)), feature.Log(len(s.line.Tokens)),
		feature.Log(len(deleted)), feature.Log(len(inserted)), feature.Flag(len(deleted) == 1 && len(inserted) == 1),
		feature.Flag(old+"=" == fresh || old == fresh+"="),
		feature.Flag(old == "" && (fresh == "+1" || fresh == "-1")), feature.Flag(fresh == "" && (old == "+1" || old == "-1")),
		feature.Flag(inFor && clause == 0), feature.Flag(inFor && clause == 1), feature.Flag(inFor && clause == 2),
		feature.Flag(len(before) == 0), feature.Flag(follows("< > <= >= == !=")), feature.Flag(follows("=")), feature.Flag(follows("[")),
		feature.Flag(follows(", (")), feature.Flag(len(after) > 0 && slices.Contains([]string{"=", "++", "--", "<", "<="}, after[0])),
		feature.Flag(slices.Contains(syntax.Texts(s.line.Tokens), "printf")), feature.Flag(s.lines[syntax.Format(p.New)]),
		feature.Log(novel(newTexts, 0)), feature.Log(novel(oldTexts, 1)),
		feature.Flag(len(inserted) == 1 && slices.Contains(oldTexts, fresh)),
		feature.Flag(len(deleted) == 1 && slices.Contains(newTexts, old)),
		feature.Log(s.runs[old]), feature.Log(s.runs[fresh]),
	}
	return slices.Concat(row, contents(deleted), contents(inserted), feature.OneHot(s.line.Statement, syntax.StatementKinds))
}

// contents flags the kinds and families that tokens belong to.
func contents(tokens []syntax.Token) []float32 {
	const kinds = int(syntax.Char) + 1
	row := make([]float32, kinds+len(families))
	for _, t := range tokens {
		row[t.Kind] = 1
		if i := slices.IndexFunc(families, func(f string) bool { return slices.Contains(strings.Fields(f), t.Text) }); i >= 0 {
			row[kinds+i] = 1
		}
	}
	return row
}
