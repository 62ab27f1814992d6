package lab

import (
	"context"
	"encoding/json"
	"hash/crc32"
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
	Broken   string           `json:"broken"`
	Compiler string           `json:"compiler"` // its version
	Errors   []compiler.Error `json:"errors"`
	Lesson   *macer.MinedFix  `json:"lesson"` // if the fix is one that MACER could learn
}

const (
	corruptedPrograms = 500 // of each language
	// A program is corrupted in this many ways, or in half as many if students' own mistakes are at hand.
	slipsEach = 6
	// The compilers take turns, and this many in a row see each student's mistake.
	compilersEach = 2
)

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
	picked := toCorrupt(correct)
	borrowed := inherited(real)
	rows := slices.Concat(real, borrowed, picked, exercises(slices.Concat(picked, borrowed)))
	rows = slices.DeleteFunc(rows, func(r row) bool { return o.Language != "" && r.Language != o.Language })
	compilers, err := findCompilers(ctx, rows, o.Compilers)
	if err != nil {
		return "", nil, err
	}
	var jobs []job
	for _, r := range rows {
		run := func(ctx context.Context, _ *models.Model) ([]byte, error) { return r.cases(ctx, compilers[r.Language]) }
		jobs = append(jobs, job{name: r.caseName(), run: run})
	}
	slices.SortFunc(jobs, byName) // which mixes the languages, so that every compiler is kept busy
	return casesFolder(o), jobs, nil
}

// inherited returns the courses' mistakes as those of their heir language, if the data has any rows of that.
func inherited(rows []row) (borrowed []row) {
	if !slices.ContainsFunc(rows, func(r row) bool { return r.Language == heirLanguage }) {
		return nil
	}
	for _, r := range rows {
		if fromCourse(r.Language) {
			r.Language = heirLanguage
			r.borrowed = true
			borrowed = append(borrowed, r)
		}
	}
	return borrowed
}

func (r row) caseName() string {
	if r.borrowed {
		return digest(r.Language, r.Broken, r.Fixed) + ".json"
	}
	return digest(r.Broken, r.Fixed) + ".json"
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
			slips := slipsEach
			if fromCourse(r.Language) {
				slips /= 2
			}
			picked = append(picked, row{Language: r.Language, Group: r.Group, Fixed: r.Fixed, slips: slips})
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
	abstract := macerOf(fixed).Abstract(fixed)
	all := cases{macer.Fit, r.Group, r.Language, r.Broken == "", r.Fixed, abstract, []compileCase{}}
	versions, err := r.versions(ctx, fixed, compilers[0])
	if err != nil || len(versions) == 0 {
		return nil, err
	}
	turns := min(compilersEach, len(compilers))
	if all.Synthetic { // these are plentiful
		turns = 1
	}
	first := int(crc32.ChecksumIEEE([]byte(r.Fixed)) >> 8)
	for i, text := range versions {
		for turn := range turns {
			found, err := newCase(ctx, compilers[(first+i+turn)%len(compilers)], text, fixed)
			if err != nil {
				return nil, err
			}
			if len(found.Errors) == 0 {
				break
			}
			all.Cases = append(all.Cases, found)
		}
	}
	return json.Marshal(all)
}

// versions returns the programs that each differ from the fixed one by one mistake.
func (r row) versions(ctx context.Context, fixed *syntax.File, c compiler.Compiler) (versions []string, err error) {
	if r.Broken == "" || r.borrowed {
		if errs, err := compiler.Build(ctx, c, "", r.Fixed); err != nil || len(errs) > 0 {
			return nil, err
		}
	}
	if r.Broken != "" {
		whole, err := r.parse()
		if err != nil {
			return nil, err
		}
		for _, part := range r.separate(whole) {
			versions = append(versions, part.Buggy)
		}
		return versions, nil
	}
	for seed := range uint64(r.slips) {
		if text := corrupt(fixed, seed); !slices.Contains(versions, text) {
			versions = append(versions, text)
		}
	}
	return versions, nil
}

// newCase compiles a broken program. The case has no errors if it builds, or if the fix does not mend them.
func newCase(ctx context.Context, c compiler.Compiler, text string, fixed *syntax.File) (compileCase, error) {
	errs, err := compiler.Build(ctx, c, "", text)
	if err != nil || len(errs) == 0 {
		return compileCase{}, err
	}
	found := compileCase{Broken: text, Compiler: c.Version(), Errors: errs}
	broken, err := fixed.Language.Parse(text)
	if err != nil {
		return compileCase{}, err
	}
	if lesson, ok := found.mine(broken, fixed); ok {
		found.Lesson = &lesson
		return found, nil
	}
	if !fromCourse(fixed.Language.Name) {
		return found, nil
	}
	// The error is far from the change. A newer compiler than the course's may reject the fixed program too.
	left, err := compiler.Build(ctx, c, "", fixed.Text)
	if err != nil || len(left) > 0 {
		return compileCase{}, err
	}
	return found, nil
}

func (c compileCase) mine(broken, fixed *syntax.File) (macer.MinedFix, bool) {
	return macerOf(fixed).Mine(broken, fixed, c.Errors[0])
}

func macerOf(file *syntax.File) macer.Language { return languages.Of(file.Language).Fixes.MACER }
