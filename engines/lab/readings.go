package lab

import (
	"context"
	"slices"

	"darn/engines/internal/common/change"
	"darn/engines/internal/common/feature"
	"darn/engines/internal/common/patch"
	"darn/engines/internal/patching/appt"
	"darn/models"
)

// patchesRead is how many of a list's patches the backbone reads, since each costs it a tenth of a second or more.
const patchesRead = 4

// readingJobs writes what APPT's classifier is given for the likeliest patches that pass tests.
func readingJobs(ctx context.Context, o Options) (folder string, jobs []job, err error) {
	w, err := newTestSearcher(ctx, o)
	if err != nil {
		return "", nil, err
	}
	err = eachRivalry(o, func(b testedBug, lists []rivalList) {
		jobs = append(jobs, modelJob(b.name, func(ctx context.Context, m *models.Model) ([]byte, error) {
			return w.readingExample(ctx, m, b, lists)
		}))
	})
	return appt.Fit(), jobs, err
}

// chooseRead returns the different patches that lead a bug's lists.
func chooseRead(lists []rivalList) (read []patch.Patch) {
	for _, list := range lists {
		for _, p := range list.Patches[:min(len(list.Patches), patchesRead)] {
			if indexOf(read, p) < 0 {
				read = append(read, p)
			}
		}
	}
	return read
}

func (w searcher) readingExample(ctx context.Context, m *models.Model, b testedBug, lists []rivalList) ([]byte, error) {
	patcher, err := w.patcher(ctx, m, b.bug)
	if patcher == nil {
		return nil, err
	}
	var groups [][]patch.Patch
	for _, p := range chooseRead(lists) {
		p.Line, err = b.firstLine(p)
		if err != nil {
			return nil, err
		}
		groups = append(groups, []patch.Patch{p})
	}
	return b.encodePatches(ctx, patcher, groups)
}

// firstLine returns a patch's line. APPT reads one line, so of a larger patch it is given the first that changes.
func (b bug) firstLine(p patch.Patch) (*patch.Line, error) {
	if p.Line != nil {
		return p.Line, nil
	}
	after, err := b.before.Language.Parse(p.Edits.Apply(b.before.Text))
	if err != nil {
		return nil, err
	}
	hunks := change.Hunks(b.before, after)
	if len(hunks) == 0 { // only line ends have moved
		return &patch.Line{Tokens: b.before.Code[0].Tokens}, nil
	}
	h := hunks[0]
	line := &patch.Line{Index: min(h.Old.Start, len(b.before.Code)-1)}
	line.Depth = b.before.Code[line.Index].Depth
	if h.New.Start < h.New.End {
		line.Tokens = after.Code[h.New.Start].Tokens
		line.Depth = after.Code[h.New.Start].Depth
	}
	switch {
	case h.Old.Start == len(b.before.Code):
		line.Side = patch.Below
	case h.Old.Start == h.Old.End:
		line.Side = patch.Above
	}
	return line, nil
}

// classify returns the logit that a graph of the paper's classifier gives a patch, and the patch's gain in likelihood.
func classify(ctx context.Context, judge appt.Judge, graph []byte, p patch.Patch) ([]float32, error) {
	tree, measures, err := judge.Inputs(ctx, []patch.Patch{p})
	if err != nil {
		return nil, err
	}
	before, after := appt.Snippets(tree.Branches, appt.SnippetTokens, appt.AtChange)
	features := []models.Tensor{feature.Matrix("before", before), feature.Matrix("after", after)}
	logits, err := judge.Model.Score(ctx, models.Head{Name: "reader", Graph: graph, Fit: appt.Fit()}, tree, features)
	return slices.Concat(logits, measures[0][:1]), err
}
