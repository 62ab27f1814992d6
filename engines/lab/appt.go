package lab

import (
	"context"
	"slices"
	"strings"
	"time"

	"darn/analysis"
	"darn/analysis/compiler"
	"darn/analysis/syntax"
	"darn/engines/internal/alpharepair"
	"darn/engines/internal/appt"
	"darn/engines/internal/feature"
	"darn/engines/internal/verify"
	"darn/models"
)

func patchJobs(ctx context.Context, o Options) (string, []job, error) {
	bugs, err := readBugs(o.Data, "c")
	if err != nil {
		return "", nil, err
	}
	c, err := compiler.Find(ctx, syntax.C, compiler.Options{Command: o.Compilers[:1], Flags: courseFlags})
	if err != nil {
		return "", nil, err
	}
	// A search is dear, so the bugs come first whose fix it might find: small ones, and students' whole fixes.
	cost := func(b bug) int {
		old, fresh := b.lines()
		if size := changed(old, fresh); size > 4 && len(fresh) > 0 {
			return 2
		}
		return int(feature.Flag(b.origin != whole))
	}
	slices.SortStableFunc(bugs, func(a, b bug) int { return cost(a) - cost(b) })
	jobs := make([]job, len(bugs))
	for i, b := range bugs {
		jobs[i] = job{b.name + ".safetensors", true, func(ctx context.Context, m *models.Model) ([]byte, error) {
			return b.patchExample(ctx, m, c)
		}}
	}
	return appt.Fit(), jobs, nil
}

// lines returns the line before and after the fix. One is empty if the fix adds or removes it.
func (b bug) lines() (old, fresh []syntax.Token) {
	h := b.hunks[0]
	if h.Old.Start < h.Old.End {
		old = b.before.Code[h.Old.Start].Tokens
	}
	if h.New.Start < h.New.End {
		fresh = b.after.Code[h.New.Start].Tokens
	}
	return old, fresh
}

// changed counts the tokens of the longer side of a change.
func changed(old, fresh []syntax.Token) (size int) {
	for _, h := range analysis.Diff(syntax.Texts(old), syntax.Texts(fresh)) {
		size += max(h.Old.End-h.Old.Start, h.New.End-h.New.Start)
	}
	return size
}

// patchExample is the classifier's inputs for darn's own patches at the faulty line, in AlphaRepair's
// order. If the student's fix is not among them, it is added last.
func (b bug) patchExample(ctx context.Context, m *models.Model, c compiler.Compiler) ([]byte, error) {
	subject, err := verify.Examine(ctx, c, "", b.before)
	if err != nil || len(subject.Errors) > 0 {
		return nil, err
	}
	found, err := alpharepair.Propose(ctx, m, b.before, b.line, subject.Harmless, time.Now().Add(time.Hour))
	if err != nil || len(found.Patches) == 0 {
		return nil, err
	}
	fixed := syntax.Texts(b.after.Language.Lex(b.after.Text))
	var labels []float32
	var masks, titles []string
	for _, p := range found.Patches {
		tokens := b.before.Language.Lex(p.Edits.Apply(b.before.Text))
		labels = append(labels, feature.Flag(slices.Equal(syntax.Texts(tokens), fixed)))
		masks, titles = append(masks, p.Mask), append(titles, p.Title)
	}
	metadata := b.metadata(appt.Fit())
	if metadata["found"] = "yes"; !slices.Contains(labels, 1) {
		old, fresh := b.lines()
		given := alpharepair.Given(m, b.before, b.line, old, fresh)
		found.Patches, labels, titles, metadata["found"] = append(found.Patches, given), append(labels, 1), append(titles, given.Title), "no"
	}
	metadata["line"] = syntax.Format(b.before.Code[b.line].Tokens)
	metadata["masks"], metadata["titles"] = strings.Join(masks, "\n"), strings.Join(titles, "\n")
	tree, features, err := appt.Inputs(ctx, m, b.before, b.before.Code[b.line], found)
	if err != nil {
		return nil, err
	}
	states, err := m.States(ctx, tree)
	if err != nil {
		return nil, err
	}
	return safetensors(metadata, append(features, states, vector("labels", labels))...)
}
