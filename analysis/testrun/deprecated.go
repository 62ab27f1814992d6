package testrun

// Program is the former name of Target.
//
// Deprecated: Use Target.
type Program = Target

// Outcome is the former name of TestReport.
//
// Deprecated: Use TestReport.
type Outcome = TestReport

// Appetite is the former name of BatchSize.
//
// Deprecated: Use BatchSize.
func (s *Suite) Appetite() int { return s.BatchSize() }
