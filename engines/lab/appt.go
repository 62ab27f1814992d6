package lab

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"darn/analysis/compiler"
	"darn/analysis/syntax"
	"darn/engines/internal/common/feature"
	"darn/engines/internal/common/verify"
	"darn/engines/internal/patching/alpharepair"
	"darn/engines/internal/patching/appt"
	"darn/engines/internal/patching/mutation"
	"darn/models"
)

// patchLanguages names the rows that APPT is trained on.
var patchLanguages = []string{courseLanguage, "python"}

// patchJobs lists darn's own patches at each bug's faulty line. A search is slow, so it keeps only the bugs whose fix
// is small enough to be found, and takes the languages in turn.
func patchJobs(ctx context.Context, o Options) (string, []job, error) {
	const maxChange = 6
	w, err := newSearcher(ctx, o)
	if err != nil {
		return "", nil, err
	}
	bugs, err := readBugs(o.Data, patchLanguages...)
	if err != nil {
		return "", nil, err
	}
	bugs = slices.DeleteFunc(bugs, func(b bug) bool {
		old, fresh := b.lines()
		return changed(old, fresh) > maxChange && len(fresh) > 0
	})
	slices.SortStableFunc(bugs, func(a, b bug) int { return strings.Compare(b.origin, a.origin) }) // whole fixes first
	turns := map[string]int{}
	seen := map[*syntax.Language]int{}
	for _, b := range bugs {
		seen[b.before.Language]++
		turns[b.name] = seen[b.before.Language]
	}
	slices.SortStableFunc(bugs, func(a, b bug) int { return turns[a.name] - turns[b.name] })
	jobs := make([]job, len(bugs))
	for i, b := range bugs {
		jobs[i] = modelJob(b.name, func(ctx context.Context, m *models.Model) ([]byte, error) {
			return w.patchExample(ctx, m, b)
		})
	}
	return appt.Fit(), jobs, nil
}

// searcher holds the compilers and the held-out weights that a search for patches needs.
type searcher struct {
	compilers map[*syntax.Language]compiler.Compiler
	folds     []*mutation.Weights
}

func newSearcher(ctx context.Context, o Options) (w searcher, err error) {
	w.compilers = map[*syntax.Language]compiler.Compiler{}
	for _, name := range patchLanguages {
		var options compiler.Options
		if fromCourse(name) {
			options = compiler.Options{Command: o.Compilers[:1], Flags: courseFlags}
		}
		language := syntax.Named(name)
		c, err := compiler.Find(ctx, language, options)
		if err != nil {
			return w, err
		}
		w.compilers[language] = c
		context.AfterFunc(ctx, c.Close)
	}
	paths, _ := filepath.Glob(filepath.Join(o.Folds, "?.json.gz"))
	if len(paths) == 0 {
		return w, fmt.Errorf("--folds %q holds no weights", o.Folds)
	}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			return w, err
		}
		weights, err := mutation.Load(data)
		if err != nil {
			return w, err
		}
		w.folds = append(w.folds, weights)
	}
	return w, nil
}

// study ranks tweaks with weights that never saw the bug's group, or APPT would learn to trust them too much.
func (w searcher) study(b bug) (*mutation.Program, error) {
	return mutation.Study(b.before, heldOut(w.folds, b.group))
}

func (w searcher) patchExample(ctx context.Context, m *models.Model, b bug) ([]byte, error) {
	subject, err := verify.Examine(ctx, w.compilers[b.before.Language], "", b.before)
	if err != nil || len(subject.Errors) > 0 {
		return nil, err
	}
	program, err := w.study(b)
	if err != nil {
		return nil, err
	}
	found, err := alpharepair.Propose(ctx, m, program.Site(b.line), subject.Harmless, time.Now().Add(time.Hour))
	if err != nil || len(found.Patches) == 0 {
		return nil, err
	}
	var labels []float32
	for _, p := range found.Patches {
		labels = append(labels, feature.Flag(b.fixedBy(found.Site, p.Draft)))
	}
	return encodePatches(ctx, m, b.metadata(appt.Fit()), []alpharepair.Result{found}, vector("labels", labels))
}

// encodePatches writes APPT's inputs for the patches at one line or several, under every truncation.
func encodePatches(
	ctx context.Context, m *models.Model, about map[string]string, results []alpharepair.Result, more ...models.Tensor,
) ([]byte, error) {
	var branches [][]int32
	var measures [][]float32
	var states []models.Tensor
	for _, r := range results {
		tree, rows, err := appt.Inputs(ctx, m, r)
		if err != nil {
			return nil, err
		}
		own, err := m.States(ctx, tree)
		if err != nil {
			return nil, err
		}
		branches = append(branches, tree.Branches...)
		measures = append(measures, rows...)
		states = append(states, own)
		for _, p := range r.Patches {
			about["patches"] += fmt.Sprintf("%d %s: %s\n", r.Site.Line.Number+1, p.Source, r.Site.Title(p.Draft))
		}
	}
	joined := states[0]
	for _, later := range states[1:] {
		joined.Shape[0] += later.Shape[0]
		joined.Values = append(joined.Values, later.Values...)
	}
	tensors := slices.Concat(more, snippets(branches, appt.SnippetTokens))
	tensors = append(tensors, joined, feature.Matrix("measures", measures))
	return safetensors(about, tensors...)
}

func snippets(branches [][]int32, slots int) (tensors []models.Tensor) {
	for _, t := range appt.Truncations {
		before, after := appt.Snippets(branches, slots, t)
		tensors = append(tensors, feature.Matrix("before "+string(t), before))
		tensors = append(tensors, feature.Matrix("after "+string(t), after))
	}
	return tensors
}
