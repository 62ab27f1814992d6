package llmao

import (
	"cmp"
	"context"
	"slices"

	"darn/analysis/syntax"
	"darn/engines/internal/common/view"
	"darn/models"
)

const (
	// maxAlternatives is how many of a window's best lines may keep one. Each costs a short run of the backbone.
	maxAlternatives = 5
	// clearGain is how much likelier, as a logarithm, the changed line and the next must be than they are as written.
	clearGain = 2
)

// keepClearAlternatives forgets each expected token unless the backbone clearly prefers the line with it. A token that is
// likely where it stands is often wrong for what follows.
func keepClearAlternatives(ctx context.Context, m Model, code []syntax.Line, verdicts []Verdict) error {
	order := make([]int, len(verdicts))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(verdicts[b].Score, verdicts[a].Score) })
	for rank, i := range order {
		v := &verdicts[i]
		if v.Expected == "" {
			continue
		}
		isClear := false
		if rank < maxAlternatives {
			gain, err := gainOf(ctx, m, code[:min(i+2, len(code))], i, *v)
			if err != nil {
				return err
			}
			isClear = gain >= clearGain
		}
		if !isClear {
			v.Expected, v.Instead = "", ""
		}
	}
	return nil
}

// gainOf returns how much likelier some lines are with the expected token on one of them.
func gainOf(ctx context.Context, m Model, code []syntax.Line, line int, v Verdict) (float32, error) {
	changed := slices.Clone(code)
	tokens := slices.Clone(code[line].Tokens)
	tokens[slices.IndexFunc(tokens, func(t syntax.Token) bool { return t.Span == v.At })].Text = v.Expected
	changed[line].Tokens = tokens
	before, err := likelihood(ctx, m, code)
	if err != nil {
		return 0, err
	}
	after, err := likelihood(ctx, m, changed)
	return after - before, err
}

func likelihood(ctx context.Context, m Model, code []syntax.Line) (logProb float32, err error) {
	readings, err := m.Read(ctx, models.Tree{Branches: [][]int32{models.IDs(m.Encode(view.Lines(code)))}})
	if err != nil {
		return 0, err
	}
	for _, step := range readings[0].Steps {
		logProb += step.LogProb
	}
	return logProb, nil
}
