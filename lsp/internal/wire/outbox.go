package wire

import (
	"errors"
	"fmt"
	"io"
	"sync"
	"time"
)

// outbox writes in the background. Otherwise an editor that is writing, frozen or dead would hold up whoever
// has something to say, and through their locks the read loop and the server's exit.
type outbox struct {
	ended   func(error)
	drained chan struct{}

	mu      sync.Mutex
	news    *sync.Cond
	waiting []byte
	closed  bool
}

func newOutbox(out io.Writer, ended func(error)) *outbox {
	o := &outbox{ended: ended, drained: make(chan struct{})}
	o.news = sync.NewCond(&o.mu)
	go func() {
		defer close(o.drained)
		for batch := o.take(); batch != nil; batch = o.take() {
			if _, err := out.Write(batch); err != nil {
				ended(nil)
				return
			}
		}
	}()
	return o
}

// take waits for something to write, and returns nil when there will be no more.
func (o *outbox) take() (batch []byte) {
	o.mu.Lock()
	defer o.mu.Unlock()
	for o.waiting == nil && !o.closed {
		o.news.Wait()
	}
	batch, o.waiting = o.waiting, nil
	return batch
}

func (o *outbox) post(body []byte) {
	o.mu.Lock()
	full := !o.closed && len(o.waiting) > maxMessage
	if full {
		o.closed = true
	}
	if !o.closed {
		o.waiting = append(fmt.Appendf(o.waiting, "Content-Length: %d\r\n\r\n", len(body)), body...)
	}
	o.news.Signal()
	o.mu.Unlock()
	if full {
		o.ended(errors.New("the editor has stopped reading darn's answers"))
	}
}

func (o *outbox) flush() {
	o.mu.Lock()
	o.closed = true
	o.news.Signal()
	o.mu.Unlock()
	select {
	case <-o.drained:
	case <-time.After(2 * time.Second):
	}
}
