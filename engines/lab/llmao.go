package lab

import (
	"context"

	"darn/engines/internal/llmao"
	"darn/models"
)

func lineJobs(_ context.Context, o Options) (string, []job, error) {
	bugs, err := readBugs(o.Data, "c", "python", "java")
	jobs := make([]job, len(bugs))
	for i, b := range bugs {
		jobs[i] = job{b.name + ".safetensors", true, b.lineExample}
	}
	return llmao.Fit(), jobs, err
}

// lineExample is the adapter's inputs for the window that holds the faulty line.
func (b bug) lineExample(ctx context.Context, m *models.Model) ([]byte, error) {
	code, line := b.before.Code, b.line
	size := llmao.Fitting(m, code)
	for line >= size {
		skip := size - size/4
		code, line = code[skip:], line-skip
		size = llmao.Fitting(m, code)
	}
	tree, features, err := llmao.Inputs(ctx, m, code[:size])
	if err != nil {
		return nil, err
	}
	states, err := m.States(ctx, tree)
	if err != nil {
		return nil, err
	}
	labels := make([]float32, size)
	labels[line] = 1
	return safetensors(b.metadata(llmao.Fit()), append(features, states, vector("labels", labels))...)
}
