package lsp

import (
	"context"
	"fmt"
	"os"
	"slices"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"darn/engines"
	"darn/engines/settings"
	"darn/models"
)

// status is statusCommand's result: what darn works with, for one document.
type status struct {
	Compiler        string `json:"compiler"`
	CompilerProblem string `json:"compilerProblem,omitzero"`
	Unchecked       string `json:"unchecked,omitzero"` // what needs the project's build, and how to tell darn of it
	Model           string `json:"model"`
	ModelState      string `json:"modelState"` // ready, missing or off
	Device          string `json:"device"`     // empty until the model has run
	ProjectTests    bool   `json:"projectTests"`
	// Examples holds the folders of the user's own examples for this program.
	Examples []string `json:"examples"`
}

// status neither loads the model nor runs a test.
func (s *server) status(ctx context.Context, argument protocol.LSPAny) (*status, error) {
	d, _, err := s.target(argument)
	if err != nil {
		return nil, err
	}
	jsonrpc2.Async(ctx)
	program, err := s.programOf(ctx, d)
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
	result.Unchecked = withoutLinks(unchecked(d, program))
	installed, _ := models.Installed() // set-up reports any trouble with the cache
	if !program.UsesModel() {
		result.ModelState = "off"
	} else if installed.HasBackbone && (installed.HasRuntime || program.Inference.Runtime != "") {
		result.ModelState = "ready"
	}
	result.ProjectTests = hasProjectTests(d)
	result.Examples = exampleFolders(d)
	return result, nil
}

// unchecked says what darn could not check of a document, or is "".
func unchecked(d *snapshot, program *engines.Program) string {
	gap := program.Unchecked()
	if gap.What == "" {
		return ""
	}
	return fmt.Sprintf("darn has not checked %s in full: %s. %s", d.name(), gap.What, gap.Remedy)
}

// tellOfGap says what was not checked, once for each project. Where trust is all that is lacking, it asks for that.
func (s *server) tellOfGap(d *snapshot, program *engines.Program) {
	gap := program.Unchecked()
	if gap.What == "" || !d.options.Errors || !s.firstTime(gap.Remedy) {
		return
	}
	if gap.Trust == "" {
		s.showMessage(protocol.MessageTypeInfo, unchecked(d, program))
		return
	}
	const question = "darn has not checked %s in full: %s. The build tool can list the libraries, " +
		"which lets the project in %s run programs. Trust this folder?"
	s.spawn(func() {
		if s.ask(s.life, unprompted, fmt.Sprintf(question, d.name(), gap.What, gap.Trust), "Trust") {
			_, err := settings.Trust(gap.Trust)
			s.warnOnce(err)
			s.refresh()
		}
	})
}

// hasProjectTests reports whether darn.toml names any tests.
func hasProjectTests(d *snapshot) bool {
	path := pathOf(d.key)
	if path == "" {
		return false
	}
	_, err := engines.Tests{}.Resolve(path, true) // trust is wanted only to run them
	return err == nil
}

// exampleFolders returns those of a document's own folders of examples that have anything in them.
func exampleFolders(d *snapshot) []string {
	path := pathOf(d.key)
	if path == "" {
		return []string{}
	}
	own, plain := engines.ExamplesFolders(path)
	return slices.DeleteFunc([]string{own, plain}, func(folder string) bool {
		entries, _ := os.ReadDir(folder) // one that cannot be read has no examples to offer
		return len(entries) == 0
	})
}
