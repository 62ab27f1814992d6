package lsp

import (
	"encoding/json"
	"fmt"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"darn/engines"
	"darn/engines/settings"
)

// dismissal is the argument of dismissCommand.
type dismissal struct {
	URI uri.URI `json:"uri"`
	settings.Dismissal
}

// dismissals returns the actions that silence each finding, on its line and in its file.
func (s *server) dismissals(d *snapshot, findings []engines.Finding) ([]protocol.CommandOrCodeAction, error) {
	if pathOf(d.key) == "" { // a dismissal is kept by the file's name
		return nil, nil
	}
	program, _ := d.program.peek()
	var actions []protocol.CommandOrCodeAction
	var offered []settings.Dismissal
	for _, f := range findings {
		for i, silenced := range []settings.Dismissal{program.Dismissal(f), {Code: f.Code}} {
			if slices.Contains(offered, silenced) {
				continue
			}
			offered = append(offered, silenced)
			argument, err := json.Marshal(dismissal{d.key, silenced})
			if err != nil {
				return nil, err
			}
			title := fmt.Sprintf("Dismiss %s %s", f.Code, []string{"on this line", "in this file"}[i])
			command := protocol.Command{Title: title, Command: dismissCommand, Arguments: []protocol.LSPAny{argument}}
			if !s.can.actionLiterals {
				actions = append(actions, &command)
				continue
			}
			actions = append(actions, &protocol.CodeAction{
				Title:       title,
				Kind:        new(protocol.CodeActionKindQuickFix),
				Diagnostics: []protocol.Diagnostic{d.diagnostic(f)},
				Command:     command,
			})
		}
	}
	return append(actions, s.dismissingComments(d, program, findings)...), nil
}

// dismissingComments returns the actions that silence each mark or risk for everyone who has the file. The other
// findings come and go, so they get none.
func (s *server) dismissingComments(
	d *snapshot, program *engines.Program, findings []engines.Finding,
) (actions []protocol.CommandOrCodeAction) {
	var offered []string
	marks, _ := d.marks.peek()
	for _, f := range findings {
		isMark := slices.ContainsFunc(marks, func(m engines.Mark) bool { return m.Finding == f })
		if !isMark || !s.can.actionLiterals || slices.Contains(offered, f.Code) {
			continue
		}
		offered = append(offered, f.Code)
		if edits := program.DismissingComment(f); len(edits) > 0 {
			actions = append(actions, &protocol.CodeAction{
				Title:       fmt.Sprintf("Dismiss %s with a comment", f.Code),
				Kind:        new(protocol.CodeActionKindQuickFix),
				Diagnostics: []protocol.Diagnostic{d.diagnostic(f)},
				Edit:        s.workspaceEdit(d, edits),
			})
		}
	}
	return actions
}

func (s *server) dismiss(argument protocol.LSPAny) error {
	var d dismissal
	if err := json.Unmarshal(argument, &d); err != nil || d.Code == "" {
		return errNotOffered
	}
	if err := settings.Dismiss(pathOf(d.URI), d.Dismissal); err != nil {
		return fmt.Errorf("darn could not dismiss it: %w", err)
	}
	s.dropPointers(d)
	s.refresh()
	return nil
}

func (s *server) restore(argument protocol.LSPAny) (count int, err error) {
	d, _, err := s.target(argument)
	if err != nil || pathOf(d.key) == "" {
		return 0, err
	}
	defer s.refresh()
	return settings.Restore(pathOf(d.key))
}
