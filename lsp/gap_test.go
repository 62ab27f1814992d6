package lsp

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestWhatIsNotCheckedIsSaidAndIsInTheStatus(t *testing.T) {
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "Makefile"), []byte("CFLAGS = -Ibuild"), 0o600); err != nil {
		t.Fatal(err)
	}
	e := start(t, modern, prompt)
	e.uri = "file://" + filepath.ToSlash(folder) + "/a.c"
	e.open("#include \"config.h\"\nint n = LIMIT;\n")
	said := e.await("window/showMessage", nil).Get("message").Str
	status, _ := e.command(statusCommand)
	if !strings.Contains(said, "'config.h' was not found") || status.Get("unchecked").Str != said {
		t.Errorf("it said %q, and the status is %s", said, status)
	}
}

func TestAMarkIsDismissedWithAComment(t *testing.T) {
	e := start(t, modern, prompt)
	e.uri = "file://" + filepath.ToSlash(t.TempDir()) + "/a.c"
	e.open(marked)
	edits := e.actions(5, automatic).Get(`#(title%"*with a comment").edit.documentChanges.0.edits`)
	if !strings.Contains(edits.Raw, "// darn: ignore assignment-in-condition") {
		t.Fatalf("the edits are %s", edits)
	}
	e.apply(edits)
	e.shows(`["unbounded-read"]`)
}
