package lab

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/compiler"
	"darn/analysis/syntax"
	"darn/engines/internal/common/change"
	"darn/engines/internal/compilefix/macer"
	"darn/models"
)

// cases is what one fixed program teaches of compile errors.
type cases struct {
	Fit       string        `json:"fit"`
	Group     string        `json:"group"`
	Language  string        `json:"language"`
	Synthetic bool          `json:"synthetic"`
	Fixed     string        `json:"fixed"`
	Program   string        `json:"program"` // the same, abstracted
	Cases     []compileCase `json:"cases"`
}

// compileCase keeps its errors, so that the rankers' examples need no compiler.
type compileCase struct {
	Broken string           `json:"broken"`
	Errors []compiler.Error `json:"errors"`
	Lesson *macer.Lesson    `json:"lesson"` // if the fix is one that MACER could learn
}

// How many correct programs of each language are corrupted, and in how many ways each.
const corruptedPrograms, slipsEach = 500, 4

func casesFolder(o Options) string { return macer.Fit + "-" + digest(o.Compilers...) }

func caseJobs(ctx context.Context, o Options) (string, []job, error) {
	real, err := readRows(o.Data, "compile")
	if err != nil {
		return "", nil, err
	}
	correct, err := readRows(o.Data, "bugs")
	if err != nil {
		return "", nil, err
	}
	compilers := map[string][]compiler.Compiler{}
	for _, name := range append([]string{"python", "java"}, o.Compilers...) {
		language, options := syntax.Named(name), compiler.Options{}
		if language == nil {
			language, options = syntax.C, compiler.Options{Command: []string{name}, Flags: courseFlags}
		}
		c, err := compiler.Find(ctx, language, options)
		if err != nil {
			return "", nil, err
		}
		context.AfterFunc(ctx, c.Close)
		compilers[language.Name] = append(compilers[language.Name], c)
	}
	var jobs []job
	for _, r := range slices.Concat(real, toCorrupt(correct)) {
		jobs = append(jobs, job{name: digest(r.Broken, r.Fixed) + ".json", run: func(ctx context.Context, _ *models.Model) ([]byte, error) {
			return r.cases(ctx, compilers[r.Language])
		}})
	}
	slices.SortFunc(jobs, func(a, b job) int { return strings.Compare(a.name, b.name) }) // so that every compiler is kept busy
	return casesFolder(o), jobs, nil
}

// toCorrupt picks short fixed programs, of a beginner's size.
func toCorrupt(rows []row) (picked []row) {
	const maxBytes = 1500
	slices.SortFunc(rows, func(a, b row) int { return strings.Compare(digest(a.Fixed), digest(b.Fixed)) })
	taken := map[string]int{}
	for _, r := range slices.CompactFunc(rows, func(a, b row) bool { return a.Fixed == b.Fixed }) {
		if len(r.Fixed) <= maxBytes && taken[r.Language] < corruptedPrograms {
			picked = append(picked, row{Language: r.Language, Group: r.Group, Fixed: r.Fixed})
			taken[r.Language]++
		}
	}
	return picked
}

// cases takes a student's fix one change at a time, and keeps those whose undoing breaks the build.
// A row with no broken program is corrupted instead.
func (r row) cases(ctx context.Context, compilers []compiler.Compiler) ([]byte, error) {
	fixed, err := syntax.Named(r.Language).Parse(r.Fixed)
	if err != nil {
		return nil, err
	}
	all := cases{macer.Fit, r.Group, r.Language, r.Broken == "", r.Fixed, macer.Abstract(fixed), []compileCase{}}
	var versions []string
	if all.Synthetic {
		if errs, err := compiler.Build(ctx, compilers[0], "", r.Fixed); err != nil || len(errs) > 0 {
			return nil, err
		}
		for seed := range uint64(slipsEach) {
			versions = append(versions, corrupt(fixed, seed))
		}
	} else {
		whole, err := r.parse()
		if err != nil {
			return nil, err
		}
		for _, part := range r.separate(whole) {
			versions = append(versions, part.Buggy)
		}
	}
	for i, text := range versions {
		judges := compilers
		if all.Synthetic { // these are plentiful, so the compilers take turns
			judges = compilers[i%len(compilers):][:1]
		}
		for _, c := range judges {
			errs, err := compiler.Build(ctx, c, "", text)
			if err != nil {
				return nil, err
			}
			if len(errs) == 0 {
				break
			}
			found := compileCase{Broken: text, Errors: errs}
			broken, err := fixed.Language.Parse(text)
			if err != nil {
				return nil, err
			}
			if lesson, ok := found.mine(broken, fixed); ok {
				found.Lesson = &lesson
			}
			all.Cases = append(all.Cases, found)
		}
	}
	return json.Marshal(all)
}

func (c compileCase) mine(broken, fixed *syntax.File) (macer.Lesson, bool) {
	hunks := analysis.Diff(change.Texts(broken), change.Texts(fixed))
	if len(hunks) != 1 || !change.OneLine(hunks[0]) {
		return macer.Lesson{}, false
	}
	return macer.Mine(broken, fixed, hunks[0], c.Errors[0])
}
