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
	leads, err := s.scores(ctx, argument)
	return leads[:min(len(leads), leadsShown)], err
}

// scores returns every line that has any logic, best first.
func (s *server) scores(ctx context.Context, argument protocol.LSPAny) ([]lead, error) {
	d, line, err := s.target(argument)
	if err != nil {
		return nil, err
	}
	jsonrpc2.Async(ctx)
	var found []engines.Lead
	d, err = s.withModel(ctx, d, func(d *snapshot) error {
		p := s.beginProgress(d.ctx, "Ranking lines")
		return p.during(ctx, func() error {
			program, err := d.program.wait(p.ctx)
			if err == nil {
				found, err = program.FindBug(p.ctx, line)
			}
			return err
		})
	})
	if err != nil {
		return nil, d.failure("rank", err)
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
