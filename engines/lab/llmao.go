package lab

import (
	"context"
	"slices"
	"sort"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/engines/internal/checks"
	"darn/engines/internal/common/feature"
	"darn/engines/internal/languages"
	"darn/engines/internal/locating/llmao"
	"darn/models"
)

// The adapter's examples are in two halves of the same names, so that a change to the facts, which take
// seconds, does not cost the backbone's readings, which take half an hour.

func lineJobs(_ context.Context, o Options) (string, []job, error) {
	jobs, err := adapterJobs(o, bug.lineExample)
	return llmao.ReadingFit(), jobs, err
}

func factJobs(_ context.Context, o Options) (string, []job, error) {
	jobs, err := adapterJobs(o, bug.factExample)
	return llmao.Fit(), jobs, err
}

func adapterJobs(o Options, example func(bug, context.Context, *models.Model) ([]byte, error)) ([]job, error) {
	bugs, err := readBugs(o.Data, syntax.Names()...)
	if err != nil {
		return nil, err
	}
	made, err := injectBugs(o.Data)
	if err != nil {
		return nil, err
	}
	fromProjects, err := projectBugs(o.Out)
	// The contests' long programs cost the most and teach the least, so they come last, where a limit leaves them out.
	long := sort.Search(len(bugs), func(i int) bool { return bugs[i].tier() > 1 })
	var jobs []job
	for _, b := range slices.Concat(bugs[:long], made, fromProjects, bugs[long:]) {
		jobs = append(jobs, modelJob(b.name, func(ctx context.Context, m *models.Model) ([]byte, error) {
			return example(b, ctx, m)
		}))
	}
	return jobs, err
}

// window returns the lines of the window that holds the faulty one.
func (b bug) window(m *models.Model) (w analysis.Span) {
	for {
		size := llmao.Fitting(m, b.before.Code[w.Start:])
		w.End = w.Start + size
		if b.line < w.End {
			return w
		}
		w.Start += size - size/4
	}
}

func (b bug) lineExample(ctx context.Context, m *models.Model) ([]byte, error) {
	w := b.window(m)
	tree, features, err := llmao.Inputs(ctx, m, b.before.Code[w.Start:w.End])
	if err != nil {
		return nil, err
	}
	states, err := m.States(ctx, tree)
	if err != nil {
		return nil, err
	}
	labels := make([]float32, w.End-w.Start)
	labels[b.line-w.Start] = 1
	return safetensors(b.metadata(llmao.ReadingFit()), append(features, states, vector("labels", labels))...)
}

func (b bug) factExample(_ context.Context, m *models.Model) ([]byte, error) {
	found, err := checks.Find(languages.Of(b.before.Language).Checks, b.before, nil)
	if err != nil {
		return nil, err
	}
	facts, err := llmao.Facts(b.before, languages.Of(b.before.Language).Features, found)
	if err != nil {
		return nil, err
	}
	w := b.window(m)
	return safetensors(b.metadata(llmao.Fit()), feature.Matrix("facts", facts[w.Start:w.End]))
}
