package terminal

import (
	"bytes"
	"os"
	"strings"
)

// MaxKept is how much of a stream is recorded.
const MaxKept = 1 << 20

// excerpt keeps the start of a stream, and perhaps its end.
type excerpt struct {
	keepsEnd   bool
	start, end []byte
}

func (e *excerpt) add(data []byte) {
	fits := min(len(data), MaxKept-len(e.start))
	e.start = append(e.start, data[:fits]...)
	if e.keepsEnd {
		e.end = append(e.end, data[fits:]...)
	}
	if len(e.end) > 2*MaxKept {
		e.end = bytes.Clone(e.end[len(e.end)-MaxKept:])
	}
}

// String ends each line with "\n" alone, whatever a terminal has made of it.
func (e *excerpt) String() string {
	return strings.ReplaceAll(string(e.start)+string(e.end), "\r\n", "\n")
}

// writer makes a function an io.Writer that never fails.
type writer func([]byte)

func (w writer) Write(data []byte) (int, error) {
	w(data)
	return len(data), nil
}

func (s *session) typed(data []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.input.add(data)
}

func (s *session) endInput() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.inputEnded = true
}

// outputWriter takes the program's standard output.
func (s *session) outputWriter() writer {
	limit := s.limitFor(s.Out)
	return func(data []byte) {
		s.mu.Lock()
		s.output.add(data)
		s.mu.Unlock()
		s.show(s.Out, data, limit)
	}
}

// errorWriter takes the program's error stream.
func (s *session) errorWriter() writer {
	limit := s.limitFor(s.Err)
	return func(data []byte) { s.show(s.Err, s.holdReport(data), limit) }
}

// holdReport records a part of the error stream, and returns as much as comes before any crash's report.
func (s *session) holdReport(data []byte) []byte {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.errors.add(data)
	shown := len(data)
	if s.holding {
		shown = 0
	} else if s.Report != nil {
		if match := s.Report.FindIndex(data); match != nil {
			s.holding = true
			shown = match[0]
		}
	}
	s.unshown.add(data[shown:])
	return data[:shown]
}

func (s *session) limitFor(stream *os.File) int64 {
	if isTerminal(stream) {
		return s.Screen
	}
	return s.File
}

// show passes output on to the user, until there has been too much of it or nobody reads it.
func (s *session) show(to *os.File, data []byte, limit int64) {
	s.mu.Lock()
	s.printed += int64(len(data))
	floods := limit > 0 && s.printed > limit
	if floods {
		s.haltLocked(Flooding)
	} else if len(data) > 0 {
		s.midLine = data[len(data)-1] != '\n'
	}
	s.mu.Unlock()
	if floods || len(data) == 0 {
		return
	}
	if _, err := to.Write(data); err != nil {
		s.halt(Interrupted)
	}
}
