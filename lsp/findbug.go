package lsp

import (
	"context"
	"errors"
	"fmt"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"darn/models"
)

const leadsShown = 10

// lead is one entry of findBugCommand's result.
type lead struct {
	Range protocol.Range `json:"range"`
	Rank  int            `json:"rank"`
	Score float64        `json:"score"`
	Why   string         `json:"why"`
}

func (s *server) findBug(ctx context.Context, argument protocol.LSPAny) ([]lead, error) {
	d, line, err := s.target(argument)
	if err != nil {
		return nil, err
	}
	jsonrpc2.Async(ctx)
	p := s.beginProgress(d.ctx, "Ranking lines")
	defer p.end()
	defer context.AfterFunc(ctx, p.cancel)()
	program, err := d.program.wait(p.ctx)
	if err != nil {
		return nil, err
	}
	found, err := program.FindBug(p.ctx, line)
	if errors.Is(err, models.ErrNotInstalled) {
		s.spawn(s.offerSetup)
	}
	if p.ctx.Err() != nil {
		return nil, context.Cause(p.ctx)
	}
	if err != nil {
		return nil, fmt.Errorf("darn cannot rank %s: %w", uri.Basename(d.key), err)
	}
	leads := []lead{}
	for _, l := range found[:min(len(found), leadsShown)] {
		leads = append(leads, lead{d.mapper.Range(l.Span), l.Rank, l.Line.Score, l.Why()})
	}
	return leads, nil
}
