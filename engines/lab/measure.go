package lab

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"darn/analysis"
	"darn/analysis/compiler"
	"darn/analysis/syntax"
	"darn/engines/internal/common/feature"
	"darn/engines/internal/common/patch"
	"darn/engines/internal/common/verify"
	"darn/engines/internal/compilefix"
	"darn/engines/internal/languages"
)

// Measurement says what to measure.
type Measurement struct {
	Sets  []string // gzipped JSON Lines. Rows with no broken program have their fixed one corrupted.
	Limit int      // rows of each set, taken in a fixed, shuffled order
	// Methods are "darn", "macer", "fix-it" and "clangd".
	Methods     []string
	Calibration bool
	Misses      io.Writer // if not nil, gets a line for each program whose first repair is not its fix
}

// method returns up to three whole repairs of a program, best first.
type method func(context.Context, *verify.Subject) ([]string, error)

// trial is a broken program whose fix, if known, builds.
type trial struct {
	subject *verify.Subject
	fixed   string // its fingerprint
	text    string
}

// Measure compares ways of fixing compile errors on the same programs, and prints a table.
func Measure(ctx context.Context, m Measurement, out io.Writer) error {
	ctx, cancel := context.WithCancel(ctx) // which ends the helper processes
	defer cancel()
	trials, err := m.trials(ctx)
	if err != nil || len(trials) == 0 {
		return cmp.Or(err, errors.New("no row of those sets is broken"))
	}
	repairer, err := languages.Of(trials[0].subject.File.Language).Repairer()
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "%d programs\n| Method | First | Top 3 | Builds | Seconds |\n", len(trials))
	for _, name := range m.Methods {
		repair := darnWith(repairer, name)
		if name == "clangd" {
			repair, err = startClangd(ctx)
			if err != nil {
				return err
			}
		}
		if err := m.score(ctx, name, repair, trials, out); err != nil {
			return err
		}
	}
	if !m.Calibration {
		return nil
	}
	return calibration(ctx, repairer, trials, out)
}

func darnWith(repairer compilefix.Repairer, source string) method {
	if source != "darn" {
		repairer.Only = source
		repairer.Guesses = true // one source alone has no scores to hold to a floor
	}
	return func(ctx context.Context, s *verify.Subject) (texts []string, err error) {
		repairs, err := repairer.Repairs(ctx, s, compilefix.Shown, time.Now().Add(time.Minute))
		for _, r := range repairs {
			texts = append(texts, r.Text)
		}
		return texts, err
	}
}

func (m Measurement) trials(ctx context.Context) (trials []trial, err error) {
	var c compiler.Compiler
	for _, set := range m.Sets {
		rows, err := appendRows(nil, set)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", set, err)
		}
		slices.SortFunc(rows, func(a, b row) int {
			return strings.Compare(digest(a.Broken, a.Fixed), digest(b.Broken, b.Fixed))
		})
		for full := len(trials) + m.Limit; len(rows) > 0 && len(trials) < full; rows = rows[1:] {
			if c == nil {
				c, err = compiler.Find(ctx, syntax.Named(rows[0].Language), compiler.Options{Flags: courseFlags})
				if err != nil {
					return nil, err
				}
				context.AfterFunc(ctx, c.Close)
			}
			t, err := rows[0].trial(ctx, c)
			if err != nil {
				return nil, err
			}
			if t.subject != nil {
				trials = append(trials, t)
			}
		}
	}
	return trials, nil
}

// trial makes a trial of a row. It has no subject if the fix does not build, or the broken program does.
func (r row) trial(ctx context.Context, c compiler.Compiler) (trial, error) {
	fixed, err := syntax.Named(r.Language).Parse(r.Fixed)
	if err != nil {
		return trial{}, err
	}
	if errs, err := compiler.Build(ctx, c, "", r.Fixed); err != nil || len(errs) > 0 {
		return trial{}, err
	}
	broken, err := fixed.Language.Parse(cmp.Or(r.Broken, corrupt(fixed, 0)))
	if err != nil {
		return trial{}, err
	}
	subject, err := verify.Examine(ctx, c, "", broken)
	if err != nil || len(subject.Errors) == 0 {
		return trial{}, err
	}
	return trial{subject, patch.Fingerprint(fixed, nil), r.Fixed}, nil
}

// right reports whether an edit of the program gives its author's fix.
func (t trial) right(text string) bool {
	file := t.subject.File
	return patch.Fingerprint(file, analysis.Between(file.Text, text)) == t.fixed
}

func (m Measurement) score(ctx context.Context, name string, repair method, trials []trial, out io.Writer) error {
	var first, among, builds int
	var spent time.Duration
	for _, t := range trials {
		broken := t.subject.File.Text
		start := time.Now()
		texts, err := repair(ctx, t.subject)
		if err != nil {
			return err
		}
		spent += time.Since(start)
		texts = append(texts, broken) // so that a method with no repair leaves the program as it is
		outcomes, err := t.subject.Build(ctx, []analysis.Edits{analysis.Between(broken, texts[0])})
		if err != nil {
			return err
		}
		rank := slices.IndexFunc(texts, t.right)
		first += count(rank == 0)
		among += count(rank >= 0)
		builds += count(len(outcomes[0].Errors) == 0)
		if rank != 0 && m.Misses != nil {
			want, got := changes(broken, t.text), changes(broken, texts[0])
			fmt.Fprintf(m.Misses, "%s\n  want %q\n  got  %q\n", t.subject.Errors[0].Message, want, got)
		}
	}
	n := len(trials)
	_, err := fmt.Fprintf(out, "| %s | %s | %s | %s | %.2f |\n",
		name, percent(first, n), percent(among, n), percent(builds, n), spent.Seconds()/float64(n))
	return err
}

func changes(before, after string) (lines []string) {
	for _, e := range analysis.Between(before, after) {
		lines = append(lines, strings.TrimRight(before[e.Start:e.End]+"→"+e.Text, "\n"))
	}
	return lines
}

// calibration compares the score of each program's first quick fix with how often that fix alone is the author's.
func calibration(ctx context.Context, m compilefix.Repairer, trials []trial, out io.Writer) error {
	m.Guesses = true
	var bands [5]struct {
		n, right int
		scores   float64
	}
	for _, t := range trials {
		fixes, err := m.Fixes(ctx, t.subject, 0, compilefix.Shown)
		if err != nil {
			return err
		}
		if len(fixes) > 0 {
			band := &bands[min(int(fixes[0].Score*4), 3)+count(fixes[0].Preferred())]
			band.n++
			band.right += count(t.right(fixes[0].Variant.Text))
			band.scores += fixes[0].Score
		}
	}
	fmt.Fprintln(out, "| First quick fix | Programs | Mean score | Right |")
	for i, name := range []string{"Under 0.25", "0.25 to 0.5", "0.5 to 0.75", "Over 0.75, not preferred", "Preferred"} {
		b := bands[i]
		fmt.Fprintf(out, "| %s | %d | %.1f | %s |\n", name, b.n, 100*b.scores/float64(b.n), percent(b.right, b.n))
	}
	return nil
}

func count(b bool) int { return int(feature.Flag(b)) }

func percent(part, whole int) string { return fmt.Sprintf("%.1f", 100*float64(part)/float64(whole)) }
