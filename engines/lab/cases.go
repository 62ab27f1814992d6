package lab

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"darn/analysis/compiler"
	"darn/analysis/syntax"
	"darn/engines/internal/compilefix/macer"
	"darn/engines/internal/languages"
	"darn/models"
)

// cases holds the broken versions of one fixed program, with their compile errors.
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
	Lesson *macer.MinedFix  `json:"lesson"` // if the fix is one that MACER could learn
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
	rows := slices.Concat(real, toCorrupt(correct))
	compilers, err := findCompilers(ctx, rows, o.Compilers)
	if err != nil {
		return "", nil, err
	}
	var jobs []job
	for _, r := range rows {
		run := func(ctx context.Context, _ *models.Model) ([]byte, error) { return r.cases(ctx, compilers[r.Language]) }
		jobs = append(jobs, job{name: digest(r.Broken, r.Fixed) + ".json", run: run})
	}
	slices.SortFunc(jobs, byName) // which mixes the languages, so that every compiler is kept busy
	return casesFolder(o), jobs, nil
}

// findCompilers returns the compilers for each language of the rows: the named ones for the courses' language, and
// the default for any other. They are closed when ctx ends.
func findCompilers(ctx context.Context, rows []row, commands []string) (map[string][]compiler.Compiler, error) {
	var forCourse []compiler.Options
	for _, command := range commands {
		forCourse = append(forCourse, compiler.Options{Command: []string{command}, Flags: courseFlags})
	}
	compilers := map[string][]compiler.Compiler{}
	for _, r := range rows {
		if compilers[r.Language] != nil {
			continue
		}
		choices := []compiler.Options{{}}
		if fromCourse(r.Language) {
			choices = forCourse
		}
		for _, options := range choices {
			c, err := compiler.Find(ctx, syntax.Named(r.Language), options)
			if err != nil {
				return nil, err
			}
			context.AfterFunc(ctx, c.Close)
			compilers[r.Language] = append(compilers[r.Language], c)
		}
	}
	return compilers, nil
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
	all := cases{macer.Fit, r.Group, r.Language, r.Broken == "", r.Fixed, macerOf(fixed).Abstract(fixed), []compileCase{}}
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

func (c compileCase) mine(broken, fixed *syntax.File) (macer.MinedFix, bool) {
	return macerOf(fixed).Mine(broken, fixed, c.Errors[0])
}

func macerOf(file *syntax.File) macer.Language { return languages.Of(file.Language).Fixes.MACER }
