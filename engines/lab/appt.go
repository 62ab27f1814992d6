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
	"darn/engines/internal/common/patch"
	"darn/engines/internal/common/verify"
	"darn/engines/internal/languages"
	"darn/engines/internal/patching"
	"darn/engines/internal/patching/appt"
	"darn/engines/internal/patching/mutation"
	"darn/models"
)

// patchLanguages names the rows that APPT is trained on.
var patchLanguages = []string{courseLanguage, "python", "cpp"}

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

// newBareSearcher returns a searcher that has no weights yet. Its compilers end with the context.
func newBareSearcher(ctx context.Context, o Options) (w searcher, err error) {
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
	return w, nil
}

func newSearcher(ctx context.Context, o Options) (searcher, error) {
	w, err := newBareSearcher(ctx, o)
	if err != nil {
		return w, err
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

// patcher ranks mutations with weights that never saw the bug's group, or APPT would learn to trust them too much.
// It returns nil if the bug does not compile.
func (w searcher) patcher(ctx context.Context, m *models.Model, b bug) (*patching.Patcher, error) {
	subject, err := verify.Examine(ctx, w.compilers[b.before.Language], "", b.before)
	if err != nil || len(subject.Errors) > 0 {
		return nil, err
	}
	mutator, err := mutation.Study(b.before, languages.Of(b.before.Language).Mutations, heldOut(w.folds, b.group))
	if err != nil {
		return nil, err
	}
	language := languages.Of(b.before.Language)
	return &patching.Patcher{
		Mutator:       mutator,
		Fills:         language.Fills,
		Features:      language.Features,
		Restructuring: language.Restructuring,
		Model:         m,
		Compiles:      subject.Harmless,
	}, nil
}

func (w searcher) patchExample(ctx context.Context, m *models.Model, b bug) ([]byte, error) {
	patcher, err := w.patcher(ctx, m, b)
	if patcher == nil {
		return nil, err
	}
	patches, err := patcher.Propose(ctx, b.line, time.Now().Add(time.Hour))
	if err != nil || len(patches) == 0 {
		return nil, err
	}
	var labels []float32
	for _, p := range patches {
		labels = append(labels, feature.Flag(b.fixedBy(patcher.Mutator, p)))
	}
	return b.encodePatches(ctx, patcher, [][]patch.Patch{patches}, vector("labels", labels))
}

// encodePatches writes APPT's inputs, under every truncation, for groups of patches that are each of one line.
func (b bug) encodePatches(
	ctx context.Context, patcher *patching.Patcher, groups [][]patch.Patch, more ...models.Tensor,
) ([]byte, error) {
	about := b.metadata(appt.Fit())
	var branches [][]int32
	var measures [][]float32
	var states []models.Tensor
	for _, group := range groups {
		judge := patcher.Judge(group[0].Line.Index)
		tree, rows, err := judge.Inputs(ctx, group)
		if err != nil {
			return nil, err
		}
		own, err := patcher.Model.States(ctx, tree)
		if err != nil {
			return nil, err
		}
		branches = append(branches, tree.Branches...)
		measures = append(measures, rows...)
		states = append(states, own)
		for _, p := range group {
			about["patches"] += fmt.Sprintf("%d %s: %s\n", judge.Site.Line.Number+1, p.Origin.Rule, p.Title)
		}
	}
	for _, later := range states[1:] {
		states[0].Shape[0] += later.Shape[0]
		states[0].Values = append(states[0].Values, later.Values...)
	}
	tensors := slices.Concat(more, snippets(branches, appt.SnippetTokens))
	return safetensors(about, append(tensors, states[0], feature.Matrix("measures", measures))...)
}

func snippets(branches [][]int32, slots int) (tensors []models.Tensor) {
	for _, t := range appt.Truncations {
		before, after := appt.Snippets(branches, slots, t)
		tensors = append(tensors, feature.Matrix("before "+string(t), before))
		tensors = append(tensors, feature.Matrix("after "+string(t), after))
	}
	return tensors
}
