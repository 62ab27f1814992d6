package lsp

import (
	"context"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"darn/engines"
	"darn/models"
)

// status is statusCommand's result: what darn works with, for one document.
type status struct {
	Compiler        string `json:"compiler"`
	CompilerProblem string `json:"compilerProblem,omitzero"`
	Model           string `json:"model"`
	ModelState      string `json:"modelState"` // ready, missing or off
	Device          string `json:"device"`     // empty until the model has run
	ProjectTests    bool   `json:"projectTests"`
}

// status neither loads the model nor runs a test.
func (s *server) status(ctx context.Context, argument protocol.LSPAny) (*status, error) {
	d, _, err := s.target(argument)
	if err != nil {
		return nil, err
	}
	jsonrpc2.Async(ctx)
	program, err := d.program.wait(ctx)
	if err != nil {
		return nil, d.failure("read", err)
	}
	result := &status{
		Compiler:   program.Compiler,
		Model:      models.Backbone(),
		ModelState: "missing",
		Device:     s.engine.Device(),
	}
	if program.CompilerTrouble != nil {
		result.CompilerProblem = withoutLinks(program.CompilerTrouble.Error())
	}
	installed, _ := models.Installed() // set-up reports any trouble with the cache
	if !program.UsesModel() {
		result.ModelState = "off"
	} else if installed.HasBackbone && (installed.HasRuntime || program.Inference.Runtime != "") {
		result.ModelState = "ready"
	}
	if path := pathOf(d.key); path != "" {
		_, err := engines.Tests{}.Resolve(path, true) // trust is wanted only to run them
		result.ProjectTests = err == nil
	}
	return result, nil
}
