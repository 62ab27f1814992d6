package lsp

import (
	"cmp"
	"context"
	"fmt"
	"sync"
	"time"

	"go.lsp.dev/protocol"
)

// progress is work that the user can watch and cancel, where the client allows.
type progress struct {
	ctx    context.Context // for the work
	cancel context.CancelFunc
	server *server
	token  string

	mu           sync.Mutex
	shown, ended bool
	last         string
}

func (s *server) beginProgress(ctx context.Context, title string) *progress {
	return s.begin(ctx, "darn-", title)
}

// beginForeground is for long work that the user is waiting on.
// The prefix of its token tells the VS Code extension to show it as a notification.
func (s *server) beginForeground(ctx context.Context, title string) *progress {
	return s.begin(ctx, "darn-errand-", title)
}

func (s *server) begin(ctx context.Context, prefix, title string) *progress {
	p := &progress{server: s}
	p.ctx, p.cancel = context.WithCancel(ctx)
	if !s.can.progress {
		return p
	}
	s.mu.Lock()
	s.serial++
	p.token = fmt.Sprint(prefix, s.serial)
	s.running[p.token] = p.cancel
	s.mu.Unlock()
	s.spawn(func() { p.show(title) })
	return p
}

// show asks the client to display the progress. The work does not wait for the answer, so show then sends what the
// client has missed.
func (p *progress) show(title string) {
	ctx, cancel := context.WithTimeout(p.server.life, time.Minute)
	defer cancel()
	params := &protocol.WorkDoneProgressCreateParams{Token: protocol.String(p.token)}
	if p.server.client.WorkDoneProgressCreate(ctx, params) != nil {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.shown = true
	p.send(protocol.WorkDoneProgressBegin{Kind: "begin", Title: title, Cancellable: new(true)})
	if p.last != "" {
		p.send(protocol.WorkDoneProgressReport{Kind: "report", Message: &p.last})
	}
	if p.ended {
		p.send(protocol.WorkDoneProgressEnd{Kind: "end"})
	}
}

// report shows the current step. It has the type of models.Progress.
func (p *progress) report(step string, done, total int64) {
	if total > 0 {
		step = fmt.Sprintf("%s (%d%%)", step, 100*done/total)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if step != p.last && !p.ended {
		p.last = step
		p.send(protocol.WorkDoneProgressReport{Kind: "report", Message: &step})
	}
}

// during runs a request's work, which the request's end cancels too, and then ends the progress.
func (p *progress) during(request context.Context, work func() error) error {
	defer p.end()
	defer context.AfterFunc(request, p.cancel)()
	err := work()
	return cmp.Or(context.Cause(p.ctx), err)
}

func (p *progress) end() {
	p.cancel()
	p.mu.Lock()
	p.ended = true
	p.send(protocol.WorkDoneProgressEnd{Kind: "end"})
	p.mu.Unlock()
	p.server.mu.Lock()
	defer p.server.mu.Unlock()
	delete(p.server.running, p.token)
}

// send tells the client of a change, once it has accepted the token. p.mu must be held.
func (p *progress) send(value any) {
	if !p.shown {
		return
	}
	data, err := protocol.Marshal(value)
	if err == nil {
		params := &protocol.ProgressParams{Token: protocol.String(p.token), Value: data}
		err = p.server.client.Progress(p.server.life, params)
	}
	logFailure(err)
}

func (s *server) WorkDoneProgressCancel(_ context.Context, params *protocol.WorkDoneProgressCancelParams) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if token, ok := params.Token.(protocol.String); ok && s.running[string(token)] != nil {
		s.running[string(token)]()
	}
	return nil
}
