package lsp

import (
	"context"
	"errors"
	"os"
	"runtime"
	"slices"
	"syscall"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

type stage uint8

const (
	starting stage = iota
	serving
	shutDown
)

// gate holds messages to the life cycle, and takes the two whose parameters the library misreads.
func (s *server) gate(next jsonrpc2.Handler) jsonrpc2.Handler {
	return func(ctx context.Context, request *jsonrpc2.Request) (any, error) {
		s.mu.Lock()
		now := s.stage
		s.mu.Unlock()
		switch method := request.Method(); {
		case method == protocol.MethodExit:
			s.exit()
			return nil, nil
		case now == shutDown:
			return nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server has shut down")
		case now == starting && method != protocol.MethodInitialize:
			return nil, jsonrpc2.NewError(jsonrpc2.Code(protocol.ErrorCodesServerNotInitialized), "initialize comes first")
		case now == serving && method == protocol.MethodInitialize:
			return nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server is initialized already")
		case method == protocol.MethodTextDocumentDidOpen:
			return nil, s.didOpen(request.Params())
		case method == protocol.MethodTextDocumentDidChange:
			return nil, s.didChange(request.Params())
		}
		return next(ctx, request)
	}
}

// capabilities is what the client can do.
type capabilities struct {
	encoding                 protocol.PositionEncodingKind
	progress, markdown       bool
	versionedEdits           bool
	actionLiterals, resolves bool
}

func readCapabilities(c protocol.ClientCapabilities) capabilities {
	yes := func(flag *bool) bool { return flag != nil && *flag }
	can := capabilities{encoding: protocol.PositionEncodingKindUTF16}
	if c.General != nil && slices.Contains(c.General.PositionEncodings, protocol.PositionEncodingKindUTF8) {
		can.encoding = protocol.PositionEncodingKindUTF8
	}
	can.progress = c.Window != nil && yes(c.Window.WorkDoneProgress)
	can.versionedEdits = c.Workspace != nil && c.Workspace.WorkspaceEdit != nil && yes(c.Workspace.WorkspaceEdit.DocumentChanges)
	if t := c.TextDocument; t != nil {
		can.markdown = t.Hover != nil && slices.Contains(t.Hover.ContentFormat, protocol.MarkupKindMarkdown)
		if a := t.CodeAction; a != nil {
			can.actionLiterals = a.CodeActionLiteralSupport.CodeActionKind.ValueSet != nil
			can.resolves = yes(a.DataSupport) && slices.Contains(a.ResolveSupport.Properties, "edit")
		}
	}
	return can
}

func (s *server) Initialize(_ context.Context, params *protocol.InitializeParams) (*protocol.InitializeResult, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.options.read(params.InitializationOptions); err != nil {
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidParams, err.Error())
	}
	s.stage, s.can = serving, readCapabilities(params.Capabilities)
	if params.ProcessID != nil {
		s.exitWith(int(*params.ProcessID))
	}
	var actions protocol.CodeActionProvider = protocol.Boolean(true)
	if s.can.actionLiterals {
		actions = &protocol.CodeActionOptions{CodeActionKinds: []protocol.CodeActionKind{protocol.CodeActionKindQuickFix, fixAll}, ResolveProvider: new(true)}
	}
	return &protocol.InitializeResult{
		ServerInfo: protocol.ServerInfo{Name: "darn", Version: protocol.NewOptional(s.version)},
		Capabilities: protocol.ServerCapabilities{
			PositionEncoding: s.can.encoding,
			TextDocumentSync: &protocol.TextDocumentSyncOptions{
				OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindIncremental), Save: protocol.Boolean(true),
			},
			HoverProvider:          protocol.Boolean(true),
			CodeActionProvider:     actions,
			ExecuteCommandProvider: protocol.ExecuteCommandOptions{Commands: commands},
		},
	}, nil
}

func (*server) Initialized(context.Context, *protocol.InitializedParams) error { return nil }

func (s *server) Shutdown(context.Context) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.stage = shutDown
	for _, d := range s.documents {
		d.cancel(protocol.ErrRequestCancelled)
	}
	clear(s.documents)
	return nil
}

// exitWith ends the session when the editor's process ends. One that cannot be seen to begin with, as from
// inside a container, is not watched.
func (s *server) exitWith(pid int) {
	editor, err := os.FindProcess(pid)
	if err != nil {
		return
	}
	gone := func() bool { return errors.Is(editor.Signal(syscall.Signal(0)), os.ErrProcessDone) }
	if gone() {
		return
	}
	go func() {
		if runtime.GOOS == "windows" { // where any process can be waited for, and none signalled
			_, _ = editor.Wait()
		} else {
			for pause(s.life, 2*time.Second) && !gone() {
			}
		}
		s.exit()
	}()
}

// pause reports whether the time passed before the context ended.
func pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
