package lsp

import (
	"context"
	"encoding/json"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

var errNotOffered = jsonrpc2.NewError(jsonrpc2.InvalidParams, "darn did not offer this action")

// ticket is what the client hands back to get an action's edit. It is good for one snapshot only.
type ticket struct {
	URI      uri.URI `json:"uri"`
	Snapshot int     `json:"snapshot"`
	Topic    topic   `json:"topic"`
	Index    int     `json:"index"`
}

func (s *server) CodeActionResolve(_ context.Context, action *protocol.CodeAction) (_ *protocol.CodeAction, err error) {
	if action.Edit == nil && action.Command.Command == "" {
		action.Edit, err = s.redeem(action.Data)
	}
	return action, err
}

// redeem returns the edit that a ticket stands for.
func (s *server) redeem(data protocol.LSPAny) (*protocol.WorkspaceEdit, error) {
	var t ticket
	if err := json.Unmarshal(data, &t); err != nil {
		return nil, errNotOffered
	}
	d := s.current(t.URI)
	if d == nil || d.serial != t.Snapshot {
		return nil, protocol.ErrContentModified
	}
	candidates, _ := s.offer(d, t.Topic).peek()
	if t.Index < 0 || t.Index >= len(candidates) {
		return nil, errNotOffered
	}
	return s.workspaceEdit(d, candidates[t.Index].Edits), nil
}
