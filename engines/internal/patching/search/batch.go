package search

import (
	"context"
	"time"

	"darn/analysis"
	"darn/analysis/testrun"
	"darn/engines/internal/common/patch"
)

// One batch holds the likeliest patches of all versions, so a version that leads nowhere costs only a few tries.

// try is a patch that has been taken from a front's queue.
type try struct {
	*entry
	front *front
	gain  float64 // its chance of being the fix
	edits analysis.Edits
}

// bestTry finds the front whose next patch is the likeliest to be the fix, and takes nothing from it. On the way it
// climbs each foothold that might have a likelier one.
func (s *Search) bestTry() try {
	for {
		best := s.bestFront()
		next, promise := s.bestFoothold()
		if promise <= max(best.gain, s.floor) || time.Now().After(s.job.Deadline) {
			return best
		}
		s.climb(next)
	}
}

func (s *Search) bestFront() (best try) {
	for _, f := range s.fronts {
		chance := f.chance()
		if f.steps > s.most || chance*f.bound() <= best.gain {
			continue
		}
		f.list()
		if gain := chance * f.queue.best(); gain > best.gain {
			best = try{front: f, gain: gain}
		}
	}
	return best
}

// takeBatch takes a batch from the queues, and separates the patches that have run out of time before.
func (s *Search) takeBatch() (fresh, late []try) {
	for len(fresh)+s.job.Tuning.PatientCost*len(late) < s.job.Validator.BatchSize() {
		t := s.bestTry()
		if t.gain <= s.floor {
			break
		}
		t.entry = t.front.queue.pop()
		if s.demote(t) {
			continue
		}
		t.edits = t.front.Edits(t.Patch)
		switch key := (patch.Patch{Edits: t.edits}).Key(s.job.File); {
		case t.late:
			late = append(late, t)
		case !s.taken[key]:
			s.taken[key] = true
			fresh = append(fresh, t)
		}
	}
	return fresh, late
}

// demote puts a patch back, further down, if it has done badly in other versions. That happens once at most.
func (s *Search) demote(t try) bool {
	if t.front.origin == nil || t.demoted {
		return false
	}
	factor, isKnown := s.standing[t.front.Climber.Name(t.Patch)]
	if !isKnown || factor == 1 {
		return false
	}
	t.demoted = true
	t.Prior *= factor
	t.front.queue.push(t.entry)
	return true
}

// record notes how a patch did that did not pass.
func (s *Search) record(t try, result testrun.Result) {
	if t.front.Climber == nil {
		return
	}
	factor := 1.0
	switch change := compare(t.front.Attempts, result.Attempts); {
	case len(result.Attempts) == 0 || result.Verdict == testrun.Late && change.gain < 0:
		factor = s.job.Tuning.BrokenStanding
	case change.gain < toleratedLoss:
		factor = s.job.Tuning.WorseStanding
	case change.gain <= noticedGain:
		factor = s.job.Tuning.LevelStanding
	}
	name := t.front.Climber.Name(t.Patch)
	s.standing[name] = max(s.standing[name], factor)
}

// tryBatch judges a batch of the likeliest patches.
func (s *Search) tryBatch(ctx context.Context) error {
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

func (s *Search) learnTryCost(seconds float64) {
	if s.secondsPerTry == 0 {
		s.secondsPerTry = s.job.Tuning.FirstBatchShare * seconds
		return
	}
	s.secondsPerTry += s.job.Tuning.TryingLearningRate * (seconds - s.secondsPerTry)
}

// tryFresh gives patches their first try. One that runs out of time goes back in the queue, far down.
func (s *Search) tryFresh(ctx context.Context, batch []try) error {
	sound, err := s.job.Validator.Screen(ctx, editsOf(batch))
	if err != nil {
		return err
	}
	var screened []try
	var options testrun.RunOptions
	for i, t := range batch {
		if !sound[i] {
			continue
		}
		screened = append(screened, t)
		// The likeliest patches run every test, since one may mend a test that is not the first to fail.
		thorough := t.front.Climber != nil && t.gain > s.job.Tuning.ThoroughChance
		options.Each = append(options.Each, testrun.RunOptions{From: t.front.Attempts, All: thorough})
	}
	results, err := s.job.Validator.Test(ctx, editsOf(screened), options)
	s.tried += len(screened)
	for i, t := range screened {
		switch results[i].Verdict {
		case testrun.Passes:
			s.pass(t.front, t.Patch)
		case testrun.Late:
			s.record(t, results[i])
			t.late = true
			t.Prior *= s.job.Tuning.LateFactor
			t.front.queue.push(t.entry)
		case testrun.Fails:
			s.record(t, results[i])
			t.front.consider(t.Patch, results[i].Attempts)
		}
	}
	return err
}

// retryLate gives patches a second and last try, with more time. One that passes has its first prior back.
func (s *Search) retryLate(ctx context.Context, batch []try) error {
	results, err := s.job.Validator.Test(ctx, editsOf(batch), testrun.RunOptions{Patient: true})
	for i, t := range batch {
		if results[i].Verdict == testrun.Passes {
			t.Prior /= s.job.Tuning.LateFactor
			s.pass(t.front, t.Patch)
		}
	}
	return err
}

func editsOf(batch []try) []analysis.Edits {
	edits := make([]analysis.Edits, len(batch))
	for i, t := range batch {
		edits[i] = t.edits
	}
	return edits
}
