package lsp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"darn/engines/settings"
)

const (
	// applyCommand is for clients that take commands in place of code actions.
	applyCommand   = "darn.apply"
	setupCommand   = "darn.setup"
	findBugCommand = "darn.findBug"
	scoresCommand  = "darn.scores"
	statusCommand  = "darn.status"
	repairCommand  = "darn.repair"
	mendCommand    = "darn.mend"
	dismissCommand = "darn.dismiss"
	restoreCommand = "darn.restore"
	usageCommand   = "darn.usage"

	prepareRunCommand  = "darn.prepareRun"
	ranCommand         = "darn.ran"
	saveExampleCommand = "darn.saveExample"
)

var commands = []string{
	applyCommand, setupCommand, findBugCommand, scoresCommand, statusCommand,
	repairCommand, mendCommand, dismissCommand, restoreCommand, usageCommand,
	prepareRunCommand, ranCommand, saveExampleCommand,
}

func (s *server) ExecuteCommand(ctx context.Context, params *protocol.ExecuteCommandParams) (protocol.LSPAny, error) {
	null := protocol.LSPAny("null")
	switch {
	case params.Command == setupCommand:
		s.spawn(func() { s.setup() })
		return null, nil
	case params.Command == usageCommand:
		return json.Marshal(s.usage())
	case params.Command == applyCommand && len(params.Arguments) == 1:
		return null, s.apply(ctx, params.Arguments[0])
	case params.Command == findBugCommand && len(params.Arguments) == 1:
		return marshalled(s.findBug(ctx, params.Arguments[0]))
	case params.Command == scoresCommand && len(params.Arguments) == 1:
		return marshalled(s.scores(ctx, params.Arguments[0]))
	case params.Command == statusCommand && len(params.Arguments) == 1:
		return marshalled(s.status(ctx, params.Arguments[0]))
	case params.Command == repairCommand && len(params.Arguments) == 1:
		return marshalled(s.repair(ctx, params.Arguments[0]))
	case params.Command == mendCommand && len(params.Arguments) == 1:
		return marshalled(s.mend(ctx, params.Arguments[0]))
	case params.Command == prepareRunCommand && len(params.Arguments) == 1:
		return marshalled(s.prepareRun(params.Arguments[0]))
	case params.Command == ranCommand && len(params.Arguments) == 1:
		return marshalled(s.ran(params.Arguments[0]))
	case params.Command == saveExampleCommand && len(params.Arguments) == 1:
		return marshalled(s.saveExample(params.Arguments[0]))
	case params.Command == dismissCommand && len(params.Arguments) == 1:
		return null, s.dismiss(params.Arguments[0])
	case params.Command == restoreCommand && len(params.Arguments) == 1:
		return marshalled(s.restore(params.Arguments[0]))
	}
	message := fmt.Sprintf("darn has no command %q with %d arguments", params.Command, len(params.Arguments))
	return nil, jsonrpc2.NewError(jsonrpc2.InvalidParams, message)
}

func (s *server) apply(ctx context.Context, ticket protocol.LSPAny) error {
	edit, err := s.redeem(ticket)
	if err != nil {
		return err
	}
	jsonrpc2.Async(ctx)
	answer, err := s.client.ApplyEdit(ctx, &protocol.ApplyWorkspaceEditParams{Edit: *edit})
	if err == nil && answer != nil && !answer.Applied {
		return errors.New("the editor did not apply darn's edit")
	}
	return err
}

func marshalled(result any, err error) (protocol.LSPAny, error) {
	if err != nil {
		return nil, err
	}
	return json.Marshal(result)
}

var errNoDocument = jsonrpc2.NewError(jsonrpc2.InvalidParams,
	`the argument must be an object whose "uri" names an open document`)

// target reads the argument of a command on a document. The line is negative if none is given.
func (s *server) target(argument protocol.LSPAny) (d *snapshot, line int, err error) {
	named := struct {
		URI  string
		Line int
	}{Line: -1}
	if json.Unmarshal(argument, &named) != nil {
		return nil, 0, errNoDocument
	}
	key, err := uri.Parse(named.URI)
	if err != nil {
		return nil, 0, errNoDocument
	}
	d = s.current(key)
	if d == nil {
		return nil, 0, errNoDocument
	}
	return d, named.Line, nil
}

func (s *server) offerTrust(folder string) {
	const question = "The project in %s chooses a compiler or its flags, which lets it run programs. Trust this folder?"
	if s.askOnce(fmt.Sprintf(question, folder), "Trust") {
		_, err := settings.Trust(folder)
		s.warnOnce(err)
		s.refresh()
	}
}
