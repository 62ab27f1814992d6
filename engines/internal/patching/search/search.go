// Package search searches for patches that pass the user's tests. At each step it does whatever promises the most
// chance of the fix for each second: trying the likeliest patches, or having more written at some line.
// It does not know how a patch is made, or how a test is run.
package search

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"darn/analysis/syntax"
	"darn/analysis/testrun"
	"darn/engines/internal/common/feature"
	"darn/engines/internal/common/patch"
)

// Lister is a generator that costs next to nothing.
type Lister interface {
	// List returns the patches of File.Code[line]. Each prior supposes that the line is the faulty one.
	List(line int) []patch.Patch
}

// Writer is a generator that costs so much that the search must choose between it and trying patches.
type Writer interface {
	// Write returns patches of File.Code[line]. Their priors need only compare with each other.
	Write(ctx context.Context, line int, round Round, deadline time.Time) ([]patch.Patch, error)
}

// Validator judges patches.
type Validator interface {
	// BatchSize is how many patches are best judged at once.
	BatchSize() int
	// Screen reports which patches are worth a run of the tests.
	Screen(ctx context.Context, patches []patch.Patch) ([]bool, error)
	// Test gives each patch a result, even when an error cuts it short. A patient test has a longer time limit.
	Test(ctx context.Context, patches []patch.Patch, patient bool) ([]testrun.Result, error)
}

// Job is what a search is given.
type Job struct {
	File      *syntax.File
	Weights   []float64 // each code line's chance of holding the fault; a line with none is left alone
	Lister    Lister
	Writer    Writer // may be nil
	Validator Validator
	Tuning    Tuning
	Deadline  time.Time
	Progress  func(tried, passed int) // may be nil
}

type search struct {
	Job
	queue    queue
	unlisted []int       // the lines that are yet to be listed, likeliest first
	rounds   map[int]int // for each listed line, how many rounds the writer has had there
	passes   []patch.Patch
	tried    int

	// The costs are learned as the search goes.
	secondsPerTry, secondsPerWidth float64
}

// Search returns the patches that passed, likeliest first, and how many were tried. The deadline is no error.
func Search(ctx context.Context, job Job) (passes []patch.Patch, tried int, err error) {
	s := &search{
		Job:             job,
		queue:           queue{file: job.File, known: map[patch.Key]*entry{}},
		rounds:          map[int]int{},
		secondsPerWidth: job.Tuning.SecondsPerWidth,
	}
	for line, weight := range job.Weights {
		if weight > 0 {
			s.unlisted = append(s.unlisted, line)
		}
	}
	slices.SortStableFunc(s.unlisted, func(a, b int) int { return cmp.Compare(job.Weights[b], job.Weights[a]) })

	timed, cancel := context.WithDeadline(ctx, job.Deadline)
	defer cancel()
	err = s.run(timed)
	if timed.Err() != nil {
		err = ctx.Err()
	}
	patch.Sort(s.passes)
	return s.passes[:min(len(s.passes), job.Tuning.MaxPasses)], s.tried, err
}

func (s *search) run(ctx context.Context) (err error) {
	start := time.Now()
	end := s.Deadline
	for err == nil && time.Now().Before(end) && len(s.passes) < s.Tuning.MaxPasses {
		s.list()
		hadPassed := len(s.passes) > 0
		switch visit := s.bestVisit(); {
		case s.worthwhile(visit, end):
			err = s.write(ctx, visit.line)
		case s.queue.best() > s.leastChance():
			err = s.tryBatch(ctx)
		default:
			return nil
		}
		if !hadPassed && len(s.passes) > 0 { // from now on it only collects rivals
			share := time.Duration(s.Tuning.RivalTimeShare * float64(time.Since(start)))
			end = time.Now().Add(max(s.Tuning.RivalTime, share))
		}
		if s.Progress != nil {
			s.Progress(s.tried, len(s.passes))
		}
	}
	return err
}

// leastChance is the chance of finding the fix below which a step is not taken. It is 0 until a patch has passed.
func (s *search) leastChance() (least float64) {
	for _, p := range s.passes {
		least = max(least, s.Tuning.RivalOdds*p.Prior)
	}
	return least
}

// list queues the patches of each line that might have a likelier one than the queue has.
func (s *search) list() {
	for len(s.unlisted) > 0 && s.queue.len() < s.Tuning.MaxQueued {
		line := s.unlisted[0]
		if s.Tuning.BestListed*s.Weights[line] <= s.queue.best() {
			return
		}
		s.unlisted = s.unlisted[1:]
		s.rounds[line] = 0
		for _, p := range s.Lister.List(line) {
			p.Prior *= s.Weights[line]
			s.queue.add(p)
		}
	}
}

// visit is a round of the writer at a line, with its chance of finding the fix and its cost.
type visit struct {
	line          int
	gain, seconds float64
}

// bestVisit finds the line where the writer would gain the most for its time. If there is none, the gain is 0.
func (s *search) bestVisit() visit {
	best := visit{seconds: 1}
	if s.Writer == nil {
		return best
	}
	for line, weight := range s.Weights {
		done, listed := s.rounds[line]
		if !listed || done == len(s.Tuning.Rounds) {
			continue
		}
		round := s.Tuning.Rounds[done]
		v := visit{line: line, gain: weight * round.Gain, seconds: s.secondsPerWidth * float64(round.Width)}
		if v.gain/v.seconds > best.gain/best.seconds {
			best = v
		}
	}
	return best
}

// worthwhile reports whether a visit promises more for each second than the next try does, and can end in time.
func (s *search) worthwhile(v visit, end time.Time) bool {
	beatsTrying := v.gain*s.secondsPerTry >= s.queue.best()*v.seconds
	endsInTime := time.Until(end).Seconds() > v.seconds
	return v.gain > s.leastChance() && beatsTrying && endsInTime
}

// write gives the writer its next round at a line, and queues what it writes.
func (s *search) write(ctx context.Context, line int) error {
	round := s.Tuning.Rounds[s.rounds[line]]
	s.rounds[line]++
	began := time.Now()
	written, err := s.Writer.Write(ctx, line, round, s.Deadline)
	cost := time.Since(began).Seconds() / float64(round.Width)
	s.secondsPerWidth += s.Tuning.WritingLearningRate * (cost - s.secondsPerWidth)

	shares := make([]float64, len(written))
	for i, p := range written {
		shares[i] = math.Pow(p.Prior, s.Tuning.WrittenSoftening)
	}
	feature.Normalise(shares)
	for i, p := range written {
		p.Prior = s.Weights[line] * s.Tuning.WrittenChance * shares[i]
		s.queue.add(p)
	}
	return err
}

// tryBatch judges a batch of the likeliest patches.
func (s *search) tryBatch(ctx context.Context) error {
	began := time.Now()
	fresh, late := s.takeBatch()
	if len(fresh) > 0 {
		if err := s.tryFresh(ctx, fresh); err != nil {
			return err
		}
		s.learnTryCost(time.Since(began).Seconds() / float64(len(fresh)))
	}
	if len(late) == 0 {
		return nil
	}
	return s.retryLate(ctx, late)
}

// takeBatch takes a batch from the queue, and separates the patches that have run out of time before.
func (s *search) takeBatch() (fresh, late []*entry) {
	for s.queue.len() > 0 && len(fresh)+s.Tuning.PatientCost*len(late) < s.Validator.BatchSize() {
		e := s.queue.pop()
		if e.late {
			late = append(late, e)
		} else {
			fresh = append(fresh, e)
		}
		s.list()
	}
	return fresh, late
}

func (s *search) learnTryCost(seconds float64) {
	if s.secondsPerTry == 0 {
		s.secondsPerTry = s.Tuning.FirstBatchShare * seconds
		return
	}
	s.secondsPerTry += s.Tuning.TryingLearningRate * (seconds - s.secondsPerTry)
}

// tryFresh gives patches their first try. One that runs out of time goes back in the queue, far down.
func (s *search) tryFresh(ctx context.Context, batch []*entry) error {
	sound, err := s.Validator.Screen(ctx, patchesOf(batch))
	if err != nil {
		return err
	}
	var screened []*entry
	for i, e := range batch {
		if sound[i] {
			screened = append(screened, e)
		}
	}
	results, err := s.Validator.Test(ctx, patchesOf(screened), false)
	s.tried += len(screened)
	for i, e := range screened {
		switch results[i].Verdict {
		case testrun.Passes:
			s.passes = append(s.passes, e.Patch)
		case testrun.Late:
			e.late = true
			e.Prior *= s.Tuning.LateFactor
			s.queue.push(e)
		}
	}
	return err
}

// retryLate gives patches a second and last try, with more time. One that passes has its first prior back.
func (s *search) retryLate(ctx context.Context, batch []*entry) error {
	results, err := s.Validator.Test(ctx, patchesOf(batch), true)
	for i, e := range batch {
		if results[i].Verdict == testrun.Passes {
			e.Prior /= s.Tuning.LateFactor
			s.passes = append(s.passes, e.Patch)
		}
	}
	return err
}

func patchesOf(entries []*entry) []patch.Patch {
	patches := make([]patch.Patch, len(entries))
	for i, e := range entries {
		patches[i] = e.Patch
	}
	return patches
}
