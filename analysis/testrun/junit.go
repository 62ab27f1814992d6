package testrun

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"darn/analysis"
	"darn/analysis/compiler"
	"darn/analysis/syntax"
	"darn/analysis/testrun/internal/cell"
)

// A command that runs JUnit 4 costs a second or, with Maven, many. The coverage probes record the JVM that it starts,
// and tries then run in JVMs like it that stay warm.

//go:embed Warm.java
var warmJava []byte

// junit is how to start such a JVM.
type junit struct {
	java       string
	properties string // the file that the probes wrote
	said       string // what the command printed
}

const (
	jvmRecord = ".jvm" // follows the name of the coverage record
	// firstLimit is for a try's first test, and jvmLimit for all of a try, with starting the JVM.
	firstLimit, jvmLimit = 120 * time.Millisecond, time.Minute
)

var quickJVM = []string{"-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData"}

// warmJUnit starts a JVM in each room. It keeps them if each fails the program, as the command does.
func (s *Suite) warmJUnit(ctx context.Context) error {
	javac, err := compiler.Locate(syntax.Java, s.compiler)
	record := filepath.Join(s.rooms[0].Temp.Name(), coverageRecord+jvmRecord)
	if _, missing := s.rooms[0].Temp.Stat(filepath.Base(record)); err != nil || missing != nil {
		return nil
	}
	j := &junit{compiler.JavaBeside(javac.Command[0]), record, s.said}
	verdicts := make([]string, len(s.rooms))
	group, ctx := errgroup.WithContext(ctx)
	for i, r := range s.rooms {
		group.Go(func() (err error) {
			verdicts[i], err = j.ask(ctx, r, s.file.Text, 4*firstLimit, s.patience/4)
			return err
		})
	}
	err = group.Wait()
	if !slices.ContainsFunc(verdicts, func(v string) bool { return v != "fails" && v != "late" }) {
		s.junit = j
		return err
	}
	for _, r := range s.rooms {
		r.cool()
	}
	return err
}

func (s *Suite) tryInJVM(ctx context.Context, r *room, edits analysis.Edits, patient bool) (Verdict, error) {
	limit := firstLimit
	if patient {
		limit = s.patience / 2
	}
	answer, err := s.junit.ask(ctx, r, edits.Apply(s.file.Text), limit, s.patience)
	return map[string]Verdict{"passes": Passes, "late": Late}[answer], err
}

// ask gives no answer for a text that ends the JVM. The next call starts another.
func (j *junit) ask(ctx context.Context, r *room, text string, first, most time.Duration) (answer string, err error) {
	const driver, said = "DarnWarm.java", "darn-said"
	source := filepath.Base(r.source)
	if text, err = interruptible(text); err != nil {
		return "", err
	}
	if err := r.Temp.WriteFile(source, analysis.NewLines(text).Plain(), 0o600); err != nil {
		return "", err
	}
	if r.warm == nil {
		if err := errors.Join(r.Temp.WriteFile(driver, warmJava, 0o600), r.Temp.WriteFile(said, []byte(j.said), 0o600)); err != nil {
			return "", err
		}
		in := func(name string) string { return filepath.Join(r.Temp.Name(), name) }
		args := slices.Concat([]string{j.java}, quickJVM, []string{"-Xmx512m", in(driver), in(source), j.properties, in(said)})
		if r.warm, err = r.Reside(args); err != nil {
			return "", nil // as on Windows
		}
	}
	answer, err = r.warm.Ask(ctx, fmt.Sprint(first.Milliseconds(), most.Milliseconds()), jvmLimit)
	if errors.Is(err, cell.ErrResidentGone) {
		r.cool()
		return "", ctx.Err()
	}
	return answer, err
}

// interruptible has each loop and method end when its thread is interrupted, since Java cannot kill a thread.
func interruptible(text string) (string, error) {
	const check = "{if (Thread.currentThread().isInterrupted()) throw new Error();"
	file, err := syntax.Java.Parse(text)
	if err != nil {
		return "", err
	}
	root, err := file.Tree()
	var edits analysis.Edits
	for n := range root.All("function", "for", "each", "while", "do") {
		if body := n.Get("body"); body != nil && !body.Has("explicit_constructor_invocation") {
			edits = append(edits, analysis.Edit{Span: analysis.Span{Start: body.Start, End: body.Start}, Text: check},
				analysis.Edit{Span: analysis.Span{Start: body.End, End: body.End}, Text: "}"})
		}
	}
	slices.SortStableFunc(edits, func(a, b analysis.Edit) int { return a.Start - b.Start })
	return edits.Apply(text), err
}
