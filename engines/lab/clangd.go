package lab

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"os/exec"
	"slices"
	"strings"

	"github.com/sourcegraph/jsonrpc2"

	"darn/analysis"
	"darn/engines/internal/common/verify"
)

type clangdPosition struct{ Line, Character int }

type clangdDiagnostic struct {
	Severity    int
	Message     string
	CodeActions []struct {
		Edit struct {
			Changes map[string][]struct {
				Range   struct{ Start, End clangdPosition }
				NewText string
			}
		}
	}
}

// clangd is a peer to measure against. Its quick fixes arrive inside its diagnostics, in offsets of UTF-8.
type clangd struct {
	conn      *jsonrpc2.Conn
	published chan []clangdDiagnostic
	version   int
}

type object = map[string]any

const clangdFile = "file:///darn-lab/" + courseFile

func startClangd(ctx context.Context) (method, error) {
	process := exec.CommandContext(ctx, "clangd",
		"--background-index=false", "--clang-tidy=false", "--offset-encoding=utf-8", "--pch-storage=memory")
	in, inErr := process.StdinPipe()
	out, outErr := process.StdoutPipe()
	if err := errors.Join(inErr, outErr, process.Start()); err != nil {
		return nil, err
	}
	c := &clangd{published: make(chan []clangdDiagnostic, 1)}
	pipes := struct {
		io.Reader
		io.WriteCloser
	}{out, in}
	c.conn = jsonrpc2.NewConn(ctx, jsonrpc2.NewBufferedStream(pipes, jsonrpc2.VSCodeObjectCodec{}), c)
	diagnostics := object{"publishDiagnostics": object{"codeActionsInline": true}}
	err := c.conn.Call(ctx, "initialize", object{
		"capabilities":          object{"textDocument": diagnostics},
		"initializationOptions": object{"fallbackFlags": courseFlags},
	}, nil)
	if err == nil {
		document := object{"uri": clangdFile, "languageId": courseLanguage, "version": 0, "text": ""}
		err = c.conn.Notify(ctx, "textDocument/didOpen", object{"textDocument": document})
	}
	return c.repair, err
}

// Handle passes on the diagnostics of each change.
func (c *clangd) Handle(_ context.Context, _ *jsonrpc2.Conn, request *jsonrpc2.Request) {
	var params struct {
		Version     int
		Diagnostics []clangdDiagnostic
	}
	if request.Method != "textDocument/publishDiagnostics" {
		return
	}
	if json.Unmarshal(*request.Params, &params) == nil && params.Version > 0 {
		c.published <- params.Diagnostics
	}
}

// repair takes the first quick fix of the first error that has one, again and again, as a user would.
// The warning of an undeclared function counts, since that is all that clangd says of a call that will not link.
func (c *clangd) repair(ctx context.Context, s *verify.Subject) ([]string, error) {
	const rounds = 15
	text := s.File.Text
	for range rounds {
		c.version++
		err := c.conn.Notify(ctx, "textDocument/didChange", object{
			"textDocument": object{"uri": clangdFile, "version": c.version}, "contentChanges": []object{{"text": text}},
			"wantDiagnostics": true, "forceRebuild": true,
		})
		if err != nil {
			return nil, err
		}
		var diagnostics []clangdDiagnostic
		select {
		case diagnostics = <-c.published:
		case <-c.conn.DisconnectNotify():
			return nil, errors.New("clangd stopped")
		}
		i := slices.IndexFunc(diagnostics, func(d clangdDiagnostic) bool {
			return len(d.CodeActions) > 0 && (d.Severity == 1 || strings.HasPrefix(d.Message, "Implicit declaration"))
		})
		if i < 0 {
			break
		}
		lines := analysis.NewLines(text)
		at := func(p clangdPosition) int { return min(lines.Span(p.Line).Start+p.Character, len(text)) }
		var edits analysis.Edits
		for _, e := range diagnostics[i].CodeActions[0].Edit.Changes[clangdFile] {
			span := analysis.Span{Start: at(e.Range.Start), End: at(e.Range.End)}
			edits = append(edits, analysis.Edit{Span: span, Text: e.NewText})
		}
		slices.SortStableFunc(edits, func(a, b analysis.Edit) int { return a.Start - b.Start })
		text = edits.Apply(text)
	}
	return []string{text}, nil
}
