package search

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/analysis/testrun"
	"darn/engines/internal/common/patch"
)

// world is a fake of both generators and the validator. It runs on synctest's clock, and logs what it is asked.
// A patch's title says how it does: "pass" passes, "slow" passes only a patient test, "hang" never ends, "broken"
// does not compile, and any other fails.
type world struct {
	listed, written map[int][]patch.Patch
	perTry          time.Duration
	trouble         error
	log             []string
}

func proposal(line int, title string, prior float64) patch.Patch {
	tokens := []syntax.Token{{Text: title}}
	return patch.Patch{Title: title, Prior: prior, Line: &patch.Line{Index: line, Tokens: tokens}}
}

// failures returns so many patches of line 0, each less likely than the last.
func failures(n int) (patches []patch.Patch) {
	for i := range n {
		patches = append(patches, proposal(0, fmt.Sprint("f", i), 0.2/float64(i+1)))
	}
	return patches
}

func (w *world) List(line int) []patch.Patch {
	w.log = append(w.log, fmt.Sprint("list:", line))
	return w.listed[line]
}

func (w *world) Write(_ context.Context, line int, round Round, _ time.Time) ([]patch.Patch, error) {
	w.log = append(w.log, fmt.Sprint("write:", line))
	time.Sleep(time.Duration(round.Width) * 50 * time.Millisecond)
	return w.written[line], nil
}

func (w *world) BatchSize() int { return 1 }

// titled stands for a patch by its title.
func titled(p patch.Patch) analysis.Edits { return analysis.Edits{{Text: p.Title}} }

func (w *world) job(weights ...float64) Job {
	version := Version{File: &syntax.File{Language: syntax.C}, Weights: weights, Lister: w, Edits: titled}
	return Job{Version: version, Validator: w, Tuning: DefaultTuning(), Deadline: time.Now().Add(time.Minute)}
}

func (w *world) Screen(_ context.Context, all []analysis.Edits) (sound []bool, err error) {
	for _, edits := range all {
		sound = append(sound, edits[0].Text != "broken")
	}
	return sound, nil
}

func (w *world) Test(_ context.Context, all []analysis.Edits, o testrun.RunOptions) ([]testrun.Result, error) {
	results := make([]testrun.Result, len(all))
	for i, edits := range all {
		title := edits[0].Text
		time.Sleep(w.perTry)
		entry := title
		if o.Patient {
			entry += ":patient"
		}
		w.log = append(w.log, entry)
		switch {
		case strings.HasPrefix(title, "pass"), title == "slow" && o.Patient:
			results[i].Verdict = testrun.Passes
		case title == "slow", title == "hang":
			results[i].Verdict = testrun.Late
		}
	}
	return results, w.trouble
}

// search runs a search with a budget of a minute.
func (w *world) search(t *testing.T, weights ...float64) (passes []patch.Patch, tried int, err error) {
	synctest.Test(t, func(t *testing.T) {
		job := w.job(weights...)
		if w.written != nil {
			job.Writer = w
		}
		s := New(job)
		passes, err = s.Run(t.Context(), job.Deadline)
		tried = s.Tried()
	})
	return passes, tried, err
}

func byLine(patches ...patch.Patch) map[int][]patch.Patch {
	lines := map[int][]patch.Patch{}
	for _, p := range patches {
		lines[p.Line.Index] = append(lines[p.Line.Index], p)
	}
	return lines
}

func TestTheOrderOfWork(t *testing.T) {
	for _, c := range []struct {
		name    string
		weights []float64
		listed  []patch.Patch
		want    string
		tried   int
	}{
		{
			"the likeliest goes first, and a line is listed only when it might have the likeliest",
			[]float64{0.1, 0.9, 0},
			[]patch.Patch{
				proposal(0, "c", 0.3), proposal(1, "d", 0.01), proposal(1, "a", 0.3), proposal(1, "b", 0.2),
				proposal(2, "unsuspected", 0.3),
			},
			"list:1 a b list:0 c d", 4,
		},
		{
			"a patch that is proposed twice moves up, and is tried once",
			[]float64{1},
			[]patch.Patch{proposal(0, "b", 0.3), proposal(0, "a", 0.2), proposal(0, "a", 0.2)},
			"list:0 a b", 2,
		},
		{
			"a patch that does not compile is not run",
			[]float64{1},
			[]patch.Patch{proposal(0, "broken", 0.3), proposal(0, "a", 0.2)},
			"list:0 a", 1,
		},
		{
			"a late patch gets one patient try, after the others",
			[]float64{1},
			[]patch.Patch{proposal(0, "hang", 0.3), proposal(0, "a", 0.01)},
			"list:0 hang a hang:patient", 2,
		},
		{
			"after a pass, only rivals with a chance are tried",
			[]float64{1},
			[]patch.Patch{proposal(0, "pass", 0.3), proposal(0, "rival", 0.01), proposal(0, "unlikely", 0.001)},
			"list:0 pass rival", 2,
		},
	} {
		w := &world{listed: byLine(c.listed...), perTry: time.Millisecond}
		_, tried, err := w.search(t, c.weights...)
		got := strings.Join(w.log, " ")
		if err != nil || got != c.want || tried != c.tried {
			t.Errorf("%s: did %q, and counted %d: %v", c.name, got, tried, err)
		}
	}
}

func TestASlowPassKeepsItsPrior(t *testing.T) {
	w := &world{listed: byLine(proposal(0, "slow", 0.2), proposal(0, "a", 0.1))}
	passes, _, err := w.search(t, 0.5)
	if err != nil || len(passes) != 1 || math.Abs(passes[0].Prior-0.1) > 1e-9 {
		t.Errorf("got %+v, %v", passes, err)
	}
}

func TestWritingComesSoonerWhenTriesAreDear(t *testing.T) {
	triesBeforeWriting := func(perTry time.Duration) int {
		w := &world{listed: byLine(failures(1000)...), written: byLine(proposal(0, "pass", 1e-9)), perTry: perTry}
		passes, _, err := w.search(t, 1)
		if err != nil || len(passes) != 1 {
			t.Fatalf("got %+v, %v", passes, err)
		}
		before, _, _ := strings.Cut(strings.Join(w.log, " "), "write:0")
		return strings.Count(before, "f")
	}
	cheap, dear := triesBeforeWriting(10*time.Millisecond), triesBeforeWriting(time.Second)
	if dear < 1 || dear > 8 || cheap < 200 || cheap > 500 {
		t.Errorf("it wrote after %d cheap tries, and after %d dear ones", cheap, dear)
	}
}

func TestTheWriterHasEachRoundOnceAtEachLine(t *testing.T) {
	w := &world{written: byLine()}
	if _, _, err := w.search(t, 0.1, 0.9); err != nil {
		t.Fatal(err)
	}
	want := "list:1 list:0" + strings.Repeat(" write:1", 5) + strings.Repeat(" write:0", 5)
	if got := strings.Join(w.log, " "); got != want {
		t.Errorf("did %q", got)
	}
}

func TestWhenASearchEnds(t *testing.T) {
	var manyPasses []patch.Patch
	for i := range 100 {
		manyPasses = append(manyPasses, proposal(0, fmt.Sprint("pass", i), 0.01))
	}
	for _, c := range []struct {
		name          string
		listed        []patch.Patch
		perTry        time.Duration
		passes, tried int
	}{
		{"at the deadline", failures(1000), time.Second, 0, 60},
		{"soon after the first pass", append(failures(1000), proposal(0, "pass", 0.3)), time.Second, 1, 3},
		{"with enough passes", manyPasses, time.Millisecond, 24, 24},
	} {
		w := &world{listed: byLine(c.listed...), perTry: c.perTry}
		passes, tried, err := w.search(t, 1)
		if err != nil || len(passes) != c.passes || tried != c.tried {
			t.Errorf("%s: %d of %d passed: %v", c.name, len(passes), tried, err)
		}
	}
}

func TestAValidatorsErrorEndsTheSearch(t *testing.T) {
	w := &world{listed: byLine(failures(5)...), trouble: errors.New("the disk is full")}
	_, tried, err := w.search(t, 1)
	if !errors.Is(err, w.trouble) || tried != 1 {
		t.Errorf("after %d tries, got %v", tried, err)
	}
}
