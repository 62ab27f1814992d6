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
	plain := make([]protocol.TextEdit, len(edits))
	elements := make([]protocol.TextDocumentEditElement, len(edits))
	for i, e := range edits {
		plain[i] = protocol.TextEdit{Range: d.mapper.Range(e.Span), NewText: e.Text}
		elements[i] = &plain[i]
	}
	if !s.can.versionedEdits {
		return &protocol.WorkspaceEdit{Changes: map[uri.URI][]protocol.TextEdit{uri.URI(d.URI): plain}}
	}
	change := &protocol.TextDocumentEdit{Edits: elements}
	change.TextDocument.URI = uri.URI(d.URI)
	change.TextDocument.Version = new(d.Version)
	return &protocol.WorkspaceEdit{DocumentChanges: []protocol.DocumentChange{change}}
}

var piece = regexp.MustCompile(`(?s)\r\n|\w+|.`)

// narrowed shrinks edits to the words that really change. Rewriting unchanged text would move the editor's cursor and
// marks, and could corrupt a buffer that is not Unicode, of which the server's copy is inexact.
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
