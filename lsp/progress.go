package lsp

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"go.lsp.dev/protocol"
)

// progress is work that the user can watch and cancel, where the client allows.
type progress struct {
	ctx    context.Context // for the work
	cancel context.CancelFunc
	server *server
	token  string // empty if nothing is shown
	last   string
}

func (s *server) beginProgress(ctx context.Context, title string) *progress {
	return s.begin(ctx, "darn-", title)
}

// beginErrand is for long work that the user is waiting on. Its token tells the VS Code extension to show it plainly.
func (s *server) beginErrand(ctx context.Context, title string) *progress {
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
	token := fmt.Sprint(prefix, s.serial)
	s.mu.Unlock()
	brief, cancel := context.WithTimeout(ctx, time.Second) // the work does not depend on an answer
	defer cancel()
	if s.client.WorkDoneProgressCreate(brief, &protocol.WorkDoneProgressCreateParams{Token: protocol.String(token)}) != nil {
		return p
	}
	s.mu.Lock()
	p.token, s.running[token] = token, p.cancel
	s.mu.Unlock()
	p.send(protocol.WorkDoneProgressBegin{Kind: "begin", Title: title, Cancellable: new(true)})
	return p
}

// report is a models.Progress.
func (p *progress) report(step string, done, total int64) {
	if total > 0 {
		step = fmt.Sprintf("%s (%d%%)", step, 100*done/total)
	}
	if step != p.last {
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
	p.send(protocol.WorkDoneProgressEnd{Kind: "end"})
	p.server.mu.Lock()
	defer p.server.mu.Unlock()
	delete(p.server.running, p.token)
}

func (p *progress) send(value any) {
	if p.token == "" {
		return
	}
	data, err := protocol.Marshal(value)
	if err == nil {
		err = p.server.client.Progress(p.server.life, &protocol.ProgressParams{Token: protocol.String(p.token), Value: data})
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
