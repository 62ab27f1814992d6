package lsp

import (
	"context"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"darn/engines"
)

const (
	leadsShown = 10
	hottest    = 4
)

// lead is one entry of the result of findBugCommand or scoresCommand.
type lead struct {
	Range protocol.Range `json:"range"`
	Rank  int            `json:"rank"`
	Score float64        `json:"score"`
	Heat  int            `json:"heat"`
	Why   string         `json:"why"`
}

func (s *server) findBug(ctx context.Context, argument protocol.LSPAny) ([]lead, error) {
	d, line, err := s.target(argument)
	if err != nil {
		return nil, err
	}
	jsonrpc2.Async(ctx)
	leads, err := s.rank(ctx, d, line)
	s.sayIfStopped(d, "looking for the bug", err)
	return leads[:min(len(leads), leadsShown)], d.failure("rank the lines of", err)
}

// scores ends without a word, since a heat map asks for them as the user types.
func (s *server) scores(ctx context.Context, argument protocol.LSPAny) ([]lead, error) {
	d, line, err := s.target(argument)
	if err != nil {
		return nil, err
	}
	jsonrpc2.Async(ctx)
	leads, err := s.rank(ctx, d, line)
	return leads, d.failure("rank the lines of", err)
}

// rank returns every line that has any logic, best first.
func (s *server) rank(ctx context.Context, d *snapshot, line int) ([]lead, error) {
	var found []engines.Lead
	find := func(p *progress, program *engines.Program) (err error) {
		found, err = program.FindBug(p.ctx, line)
		return err
	}
	err := s.withModel(ctx, func() error { return s.perform(ctx, d, s.beginProgress, "Ranking lines", find) })
	if err != nil {
		return nil, err
	}
	leads := []lead{}
	for _, l := range found {
		level := heat(l.Line.Score, found[0].Line.Score)
		leads = append(leads, lead{d.mapper.Range(l.Span), l.Rank, l.Line.Score, level, l.Why()})
	}
	return leads, nil
}

// heat falls by one each time that a score halves, so that every editor shades a program alike.
func heat(score, best float64) int {
	level := hottest
	for ; level > 0 && score <= best/2; best /= 2 {
		level--
	}
	return level
}
