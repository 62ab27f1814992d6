package engines

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"sync"

	"darn/analysis/syntax"
	"darn/analysis/testrun"
	"darn/engines/internal/solutions"
)

// solutionSet holds the programs that are believed right. A class has hundreds, so each is vetted only when it is
// wanted. The nil set has none. It is safe for concurrent use, while its suite is open.
type solutionSet struct {
	all    []solutions.Solution
	suite  *testrun.Suite
	engine *Engine

	mu       sync.Mutex
	faults   map[*syntax.File]string // of those that were vetted; empty for one that passed
	setAside int
}

// files returns every solution that is not known to fail. Call vet before relying on one.
func (s *solutionSet) files() (files []*syntax.File) {
	if s == nil {
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, solution := range s.all {
		if s.faults[solution.File] == "" {
			files = append(files, solution.File)
		}
	}
	return files
}

// vet reports whether one of the files builds and passes the user's tests. It runs each at most once.
func (s *solutionSet) vet(ctx context.Context, file *syntax.File) (bool, error) {
	s.mu.Lock()
	fault, known := s.faults[file]
	s.mu.Unlock()
	if known {
		return fault == "", nil
	}
	fault, err := s.suite.Vet(ctx, file.Text)
	if err != nil {
		return false, err
	}
	s.record(file, fault)
	return fault == "", nil
}

// record keeps a verdict, and tells the user of a solution that is set aside.
func (s *solutionSet) record(file *syntax.File, fault string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.faults[file] = fault
	if fault == "" {
		return
	}
	const maxNamed = 5
	s.setAside++
	if s.setAside > maxNamed {
		s.engine.notifyOnce("more solutions are set aside for such reasons")
		return
	}
	i := slices.IndexFunc(s.all, func(other solutions.Solution) bool { return other.File == file })
	s.engine.notifyOnce(fmt.Sprintf("the solution %s is set aside, because it %s", s.all[i].Path, fault))
}

// consult has the solutions add tests to the suite, and perhaps a failure to the trial.
func (t *Trial) consult(ctx context.Context) error {
	s := t.solutions
	details, found, err := s.suite.Consult(ctx, s.files(), t.details, s.record)
	if err != nil {
		return err
	}
	t.details, t.made = details, found.Made
	switch {
	case found.Voters == 0 && len(s.files()) > 0:
		s.engine.notifyOnce(fmt.Sprintf("none of the first %d solutions passes the tests, so only the tests are used",
			s.setAside))
		t.solutions = nil
	case found.Voters == 0:
		s.engine.notifyOnce("no solution passes the tests, so only the tests are used")
		t.solutions = nil
	case s.suite.Size() == 0:
		s.engine.notifyOnce("a test command has no inputs that darn can vary, " +
			"so the solutions can suggest patches but cannot reveal more bugs; examples or doctests let them")
	case found.Made == 0:
		s.engine.notifyOnce("darn could make no new input on which the solutions agree, so nothing was compared " +
			"with them; more examples, and more varied ones, may help")
	}
	return nil
}

// readSolutions returns nil if there are none to use. A folder that only darn.toml names may be missing, since a course
// can give its students that file and keep the solutions.
func (p *Program) readSolutions(folder string, mayBeMissing bool, suite *testrun.Suite) (*solutionSet, error) {
	if folder == "" {
		return nil, nil
	}
	all, err := solutions.Read(folder, p.source.Path, p.subject.File)
	if mayBeMissing && errors.Is(err, fs.ErrNotExist) {
		p.engine.notifyOnce("the solutions that darn.toml names are not on this computer, so only the tests are used")
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	if len(all) == 0 {
		p.engine.notifyOnce(fmt.Sprintf("%s has no other program in this one's language, so only the tests are used",
			folder))
		return nil, nil
	}
	return &solutionSet{all: all, suite: suite, engine: p.engine, faults: map[*syntax.File]string{}}, nil
}

// notifyOnce tells the user something, unless this engine has done so already.
func (e *Engine) notifyOnce(message string) {
	if _, said := e.notified.LoadOrStore(message, true); !said && e.Notify != nil {
		e.Notify(message)
	}
}
