package lsp

import (
	"regexp"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"darn/analysis"
)

func (s *server) workspaceEdit(d *snapshot, edits analysis.Edits) *protocol.WorkspaceEdit {
	edits = narrowed(d.Text, edits)
	plain, elements := make([]protocol.TextEdit, len(edits)), make([]protocol.TextDocumentEditElement, len(edits))
	for i, e := range edits {
		plain[i] = protocol.TextEdit{Range: d.mapper.Range(e.Span), NewText: e.Text}
		elements[i] = &plain[i]
	}
	if !s.can.versionedEdits {
		return &protocol.WorkspaceEdit{Changes: map[uri.URI][]protocol.TextEdit{uri.URI(d.URI): plain}}
	}
	change := &protocol.TextDocumentEdit{Edits: elements}
	change.TextDocument.URI, change.TextDocument.Version = uri.URI(d.URI), new(d.Version)
	return &protocol.WorkspaceEdit{DocumentChanges: []protocol.DocumentChange{change}}
}

var piece = regexp.MustCompile(`(?s)\r\n|\w+|.`)

// narrowed leaves out of the edits what they would only write again. The server's copy of that may be inexact, where
// a buffer is not Unicode, and an editor would move the cursor and marks in it.
func narrowed(text string, edits analysis.Edits) (narrow analysis.Edits) {
	for _, e := range edits {
		old, fresh := piece.FindAllString(text[e.Start:e.End], -1), piece.FindAllString(e.Text, -1)
		offsets := []int{e.Start}
		for i, p := range old {
			offsets = append(offsets, offsets[i]+len(p))
		}
		for _, h := range analysis.Diff(old, fresh) {
			span := analysis.Span{Start: offsets[h.Old.Start], End: offsets[h.Old.End]}
			narrow = append(narrow, analysis.Edit{Span: span, Text: strings.Join(fresh[h.New.Start:h.New.End], "")})
		}
	}
	return narrow
}
