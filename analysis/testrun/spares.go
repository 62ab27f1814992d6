package testrun

import (
	"sync"
	"sync/atomic"
)

// spares keeps workspaces whose servers build, since such a server takes seconds to start and can take any text.
type spares struct {
	mu     sync.Mutex
	idle   []*workspace
	closed bool
	saved  atomic.Pointer[[]byte] // the servers' script, once one has compiled it
}

// borrow returns a workspace with its server started, if that builds. Closing it may only put it by for the next.
func (r recipe) borrow() (*workspace, error) {
	if w := r.spares.take(); w != nil {
		return w, nil
	}
	w, err := r.open()
	if err == nil {
		w.startBuilder()
	}
	return w, err
}

func (s *spares) take() *workspace {
	if s == nil {
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.idle) == 0 {
		return nil
	}
	w := s.idle[0]
	s.idle = s.idle[1:]
	return w
}

// keep reports whether it has taken a workspace.
func (s *spares) keep(w *workspace) bool {
	if s == nil || w.resident == nil || !w.isProven {
		return false
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed || len(s.idle) == workers() {
		return false
	}
	s.idle = append(s.idle, w)
	return true
}

func (s *spares) close() {
	if s == nil {
		return
	}
	s.mu.Lock()
	s.closed = true
	s.mu.Unlock()
	for w := s.take(); w != nil; w = s.take() {
		w.close()
	}
}
