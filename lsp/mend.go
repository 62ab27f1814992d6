package lsp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"darn/engines"
	"darn/engines/settings"
)

// mending is the result of mendCommand or repairCommand.
type mending struct {
	Message    string      `json:"message"`
	Candidates []candidate `json:"candidates"`
}

type candidate struct {
	Title   string                  `json:"title"`
	Checked string                  `json:"checked"`
	Passes  string                  `json:"passes,omitzero"`
	Verdict string                  `json:"verdict"`
	Edit    *protocol.WorkspaceEdit `json:"edit"`
}

func (s *server) mend(ctx context.Context, argument protocol.LSPAny) (*mending, error) {
	d, line, err := s.target(argument)
	if err != nil {
		return nil, err
	}
	goal, err := goalOf(argument, filepath.Dir(pathOf(d.key)))
	if err != nil {
		return nil, err
	}
	jsonrpc2.Async(ctx)
	var m engines.Mending
	goal.Line = line
	d, err = s.withModel(ctx, d, func(d *snapshot) (err error) {
		p := s.beginErrand(d.ctx, "Searching for a patch that passes the tests")
		goal.Progress = func(tried, passed int) { p.report(fmt.Sprintf("%d tried, %d pass", tried, passed), 0, 0) }
		return p.during(ctx, func() error {
			m, err = s.pursue(p.ctx, d, goal)
			return err
		})
	})
	if err != nil {
		return nil, d.failure("test", err)
	}
	result := &mending{plain(m.String()), []candidate{}}
	for _, c := range m.Candidates {
		result.Candidates = append(result.Candidates, candidate{c.Title, c.Checked, c.Passes, verdict(c), s.workspaceEdit(d, c.Edits)})
	}
	return result, nil
}

// verdict says how far a candidate got. Compile fixes are offered even if none passes.
func verdict(c engines.Candidate) string {
	switch {
	case c.Checked == engines.ByTests:
		return c.Passes + "; passing is not proof"
	case c.Errors > 0:
		return "still does not build, so it was not tested"
	}
	return "builds, but does not pass"
}

// goalOf reads the tests and the budget. Paths are relative to the folder, which is the document's unless one is given.
func goalOf(argument protocol.LSPAny, folder string) (engines.Goal, error) {
	named := struct {
		Tests, TestCommand, Folder string
		Budget                     milliseconds `json:"budgetMs"`
	}{Folder: folder, Budget: milliseconds(engines.DefaultBudget / time.Millisecond)}
	if err := json.Unmarshal(argument, &named); err != nil || named.Budget == 0 {
		return engines.Goal{}, jsonrpc2.NewError(jsonrpc2.InvalidParams, `"tests", "testCommand" and "folder" must be strings, and "budgetMs" above zero`)
	}
	if named.Tests != "" && !filepath.IsAbs(named.Tests) {
		named.Tests = filepath.Join(named.Folder, named.Tests)
	}
	tests := engines.Tests{Examples: named.Tests, Command: named.TestCommand, Dir: named.Folder}
	return engines.Goal{Tests: tests, Top: patchesShown, Budget: named.Budget.duration()}, nil
}

func (s *server) pursue(ctx context.Context, d *snapshot, goal engines.Goal) (engines.Mending, error) {
	program, err := d.program.wait(ctx)
	if err != nil {
		return engines.Mending{}, err
	}
	free, err := occupy(ctx, s.patching)
	if err != nil {
		return engines.Mending{}, err
	}
	defer free()
	if !engines.Confined() {
		s.complain(errors.New("this system cannot keep a test from writing outside its scratch copy"))
	}
	m, err := program.Mend(ctx, goal)
	untrusted, ok := errors.AsType[*settings.UntrustedError](err)
	if !ok || !s.ask(ctx, fmt.Sprintf("The project in %s has a test command, which can run any program. Trust this folder?", untrusted.Folder), "Trust") {
		return m, err
	}
	if _, err := settings.Trust(untrusted.Folder); err != nil {
		return m, err
	}
	return program.Mend(ctx, goal)
}
