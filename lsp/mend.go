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

// repairResult is the result of mendCommand or repairCommand.
type repairResult struct {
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

func (s *server) mend(ctx context.Context, argument protocol.LSPAny) (*repairResult, error) {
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
		p := s.beginForeground(d.ctx, "Searching for a patch that passes the tests")
		goal.Progress = func(tried, passed int) { p.report(fmt.Sprintf("%d tried, %d pass", tried, passed), 0, 0) }
		return p.during(ctx, func() error {
			m, err = s.searchWithTests(p.ctx, d, goal)
			return err
		})
	})
	if err != nil {
		return nil, d.failure("test", err)
	}
	result := &repairResult{withoutLinks(m.String()), []candidate{}}
	for _, c := range m.Candidates {
		result.Candidates = append(result.Candidates, s.describe(d, c, verdict(c)))
	}
	return result, nil
}

// describe puts a candidate in the form that the client reads.
func (s *server) describe(d *snapshot, c engines.Candidate, verdict string) candidate {
	return candidate{c.Title, c.Checked, c.Passes, verdict, s.workspaceEdit(d, c.Edits)}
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
		const message = `"tests", "testCommand" and "folder" must be strings, and "budgetMs" above zero`
		return engines.Goal{}, jsonrpc2.NewError(jsonrpc2.InvalidParams, message)
	}
	if named.Tests != "" && !filepath.IsAbs(named.Tests) {
		named.Tests = filepath.Join(named.Folder, named.Tests)
	}
	tests := engines.Tests{Examples: named.Tests, Command: named.TestCommand, Dir: named.Folder}
	return engines.Goal{Tests: tests, Top: patchesShown, Budget: named.Budget.duration()}, nil
}

// searchWithTests looks for patches that pass the tests. It asks for trust if the project's test command needs it.
func (s *server) searchWithTests(ctx context.Context, d *snapshot, goal engines.Goal) (engines.Mending, error) {
	program, err := d.program.wait(ctx)
	if err != nil {
		return engines.Mending{}, err
	}
	free, err := acquire(ctx, s.patching)
	if err != nil {
		return engines.Mending{}, err
	}
	defer free()
	if !engines.Confined() {
		s.warnOnce(errors.New("this system cannot keep a test from writing outside its scratch copy"))
	}
	m, err := program.Mend(ctx, goal)
	untrusted, ok := errors.AsType[*settings.UntrustedError](err)
	if !ok {
		return m, err
	}
	const question = "The project in %s has a test command, which can run any program. Trust this folder?"
	if !s.ask(ctx, fmt.Sprintf(question, untrusted.Folder), "Trust") {
		return m, err
	}
	if _, err := settings.Trust(untrusted.Folder); err != nil {
		return m, err
	}
	return program.Mend(ctx, goal)
}
