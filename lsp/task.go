package lsp

import (
	"context"
	"errors"
	"sync"
)

// task is a result that is worked out at most once, in the background, when it is first wanted.
// Whoever stops waiting for it does not stop it.
type task[T any] struct {
	start func()
	done  chan struct{}
	value T
	err   error
}

func newTask[T any](s *server, work func() (T, error)) *task[T] {
	t := &task[T]{done: make(chan struct{}), err: errors.New("darn failed; its log says where")}
	t.start = sync.OnceFunc(func() {
		s.spawn(func() {
			defer close(t.done)
			t.value, t.err = work()
		})
	})
	return t
}

// wait starts the work, and returns a result that is ready even if ctx has ended.
func (t *task[T]) wait(ctx context.Context) (value T, err error) {
	t.start()
	if _, ready := t.peek(); ready {
		return t.value, t.err
	}
	select {
	case <-t.done:
		return t.value, t.err
	case <-ctx.Done():
		return value, ctx.Err()
	}
}

// peek returns the result if it is ready. It neither waits nor starts the work.
func (t *task[T]) peek() (value T, ready bool) {
	select {
	case <-t.done:
		return t.value, true
	default:
		return value, false
	}
}
