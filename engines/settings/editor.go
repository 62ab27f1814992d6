package settings

import "fmt"

// Editor holds the settings that an editor gives the server. The reference and the extension's schema are
// generated from its tags.
type Editor struct {
	Errors bool `json:"errors" doc:"Show the compiler's errors. Turn it off to leave them to clangd, pyright or jdtls; darn's fixes stay in the code actions."`
	Model  bool `json:"model" doc:"Use the language model. Without it there are only compile errors, marks and risks."`
	Levels
	DelayMs       uint32 `json:"delayMs" doc:"The pause after an edit, in milliseconds, before new errors and marks appear and the model reads the file."`
	OnSave        bool   `json:"onSave" doc:"Check a file when it is opened or saved, and not as you type. This spares a battery."`
	PatchBudgetMs uint32 `json:"patchBudgetMs" doc:"The time for one line's patches, in milliseconds. The search narrows to fit."`
	Trust         string `json:"trust" enum:"ask,trusted,restricted" doc:"Whether a project may choose the compiler, its flags and the tests. With restricted, darn runs no compiler and no test at all."`
	Inference
}

// DefaultEditor returns the settings of an editor that gives none.
func DefaultEditor() Editor {
	return Editor{
		Errors: true, Model: true, Levels: AllLevels(), DelayMs: 750, PatchBudgetMs: 6000, Trust: "ask",
		Inference: Inference{Device: "auto", MemoryMB: 600, IdleSeconds: 300},
	}
}

// Validate says what is wrong with the settings.
func (e Editor) Validate() error {
	if e.Trust != "ask" && e.Trust != "trusted" && e.Trust != "restricted" {
		return fmt.Errorf("trust is %q, and must be ask, trusted or restricted", e.Trust)
	}
	return e.Inference.Validate()
}

// Request returns what the settings ask of each file.
func (e Editor) Request() Request {
	return Request{
		NoModel: !e.Model, Trust: e.Trust == "trusted", Restricted: e.Trust == "restricted",
		Hide: AllLevels().Without(e.Levels), Inference: e.Inference,
	}
}
