package search

import "time"

// Tuning holds the numbers that steer a search. "darn-lab sweep" measures other values for any of them.
type Tuning struct {
	// BestListed is about the highest prior that a listed patch has. A line is listed once its weight, times this,
	// is more than the chance of the likeliest patch in the queue.
	BestListed float64
	// MaxQueued is the length of the queue at which no more lines are listed.
	MaxQueued int

	// Rounds are the writer's visits to one line, in order.
	Rounds []Round
	// WrittenChance is the chance that the fix is among one round's patches, supposing that the line is faulty.
	WrittenChance float64
	// WrittenSoftening is the power to which a written patch's prior is raised to give its share of that chance.
	WrittenSoftening float64
	// SecondsPerWidth is the first guess at what a round costs for each unit of its width.
	SecondsPerWidth float64
	// WritingLearningRate is the weight of the latest round in the estimate of that cost.
	WritingLearningRate float64

	// FirstBatchShare is how much of the first batch's time counts as trying. The rest is warming up.
	FirstBatchShare float64
	// TryingLearningRate is the weight of the latest batch in the estimate of what a try costs.
	TryingLearningRate float64
	// LateFactor scales the chance of a patch that ran out of time. Most never end, and a few are only slow.
	LateFactor float64
	// PatientCost is how many first tries cost as much as one second try with a longer time limit.
	PatientCost int

	// ThoroughChance is the chance of being the fix above which a patch runs every test, even after it has failed one.
	ThoroughChance float64
	// MaxSteps is the most patches that are joined into one.
	MaxSteps int
	// ClimbShare is the chance that the fix goes through one of a version's footholds.
	ClimbShare float64
	// PriorPower is the power to which a foothold's prior is raised to give its weight.
	PriorPower float64
	// MendingFactor scales the weight of a foothold that passes a test which its version failed.
	MendingFactor float64
	// GainPower says how fast a foothold's weight grows with the share of the missing credit that it gains.
	GainPower float64
	// LevelFactor scales the weight of a foothold that changes what the program does, and gains nothing.
	LevelFactor float64
	// SetbackFactor scales the weight of a foothold that fails a test which its version passed.
	SetbackFactor float64
	// UnseenWeight is the weight of all the footholds that have not been found.
	UnseenWeight float64
	// FreshBest is about the prior of the likeliest patch in a version that has not been searched.
	FreshBest float64
	// CarriedChance is the chance that a foothold's next step is another of the same version's footholds.
	CarriedChance float64
	// StepOdds is how much likelier a patch is as a step to a passing one than its prior says.
	StepOdds float64
	// SureChance is the prior from which a patch is a foothold even if it gains nothing.
	SureChance float64
	// These scale a patch in a later version if, wherever it was tried, it did not build or end, lost credit, or
	// gained none.
	BrokenStanding, WorseStanding, LevelStanding float64

	// RivalTime is how long, at least, the search goes on after the first patch has passed.
	RivalTime time.Duration
	// RivalTimeShare makes that longer: it is a share of the time that the first pass took to find.
	RivalTimeShare float64
	// RivalOdds is how likely a patch must be, beside the likeliest that has passed, to be tried at all.
	RivalOdds float64
	// MaxPasses is the number of passing patches at which the search stops.
	MaxPasses int
}

// Round is one visit of the writer to a line.
type Round struct {
	// Width and Steps are the size of the writer's beam.
	Width, Steps int
	// Blind hides the line from the writer, so that it does not copy.
	Blind bool
	// Spans has the writer fill several lines at once.
	Spans bool
	// Gain is the chance that the round finds a fix that the listed patches and the earlier rounds did not.
	Gain float64
}

// size is what a round's cost grows with. A beam of one line narrows and ends early, and one of several does not.
func (r Round) size() float64 {
	const stepsOfALine = 8
	if r.Spans {
		return float64(r.Width*r.Steps) / stepsOfALine
	}
	return float64(r.Width)
}

// DefaultTuning returns the numbers that darn uses.
func DefaultTuning() Tuning {
	return Tuning{
		BestListed: 0.3,
		MaxQueued:  200_000,

		Rounds: []Round{
			{Width: 24, Steps: 8, Gain: 0.07},
			{Width: 24, Steps: 10, Blind: true, Gain: 0.04},
			{Width: 10, Steps: 28, Spans: true, Gain: 0.025},
			{Width: 72, Steps: 12, Gain: 0.035},
			{Width: 72, Steps: 14, Blind: true, Gain: 0.025},
		},
		WrittenChance:       0.24,
		WrittenSoftening:    0.5,
		SecondsPerWidth:     0.05,
		WritingLearningRate: 0.5,

		FirstBatchShare:    0.5,
		TryingLearningRate: 0.3,
		LateFactor:         0.003,
		PatientCost:        20,

		ThoroughChance: 0.004,
		MaxSteps:       6,
		ClimbShare:     0.9,
		PriorPower:     0.7,
		MendingFactor:  2,
		GainPower:      4,
		LevelFactor:    0.1,
		SetbackFactor:  0.1,
		UnseenWeight:   0.06,
		FreshBest:      0.03,
		CarriedChance:  0.2,
		StepOdds:       10,
		SureChance:     0.45,
		BrokenStanding: 0.02,
		WorseStanding:  0.15,
		LevelStanding:  0.5,

		RivalTime:      1200 * time.Millisecond,
		RivalTimeShare: 0.25,
		RivalOdds:      0.01,
		MaxPasses:      24,
	}
}
