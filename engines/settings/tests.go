package settings

import (
	"errors"
	"fmt"
	"path/filepath"
)

// Tests is a folder of examples or a command.
type Tests struct {
	Examples string `toml:"examples"`
	Command  string `toml:"command"`
	Dir      string `toml:"-"` // what the command gets a copy of; the working directory if empty
}

// UntrustedError says that a project's test command needs its folder to be trusted.
type UntrustedError struct{ Folder string }

func (e *UntrustedError) Error() string {
	return fmt.Sprintf("the test command is the project's own; to run it, pass --trust or run 'darn trust' on %s", e.Folder)
}

// Resolve returns the tests that the user named or, if there are none, those of the project that holds path.
func (t Tests) Resolve(path string, trust bool) (Tests, error) {
	if t.Examples != "" && t.Command != "" {
		return t, errors.New("choose either a folder of examples or a test command")
	}
	if t.Examples != "" || t.Command != "" {
		return t, nil
	}
	path, err := filepath.Abs(path)
	if err != nil {
		return t, err
	}
	p, folder, err := findProject(path)
	switch t = p.Tests; {
	case err != nil:
		return t, err
	case (t.Examples == "") == (t.Command == ""):
		return t, errors.New("darn.toml must give one of tests.examples and tests.command; or name the tests yourself")
	case t.Examples != "":
		return Tests{Examples: filepath.Join(folder, t.Examples)}, nil
	}
	if ok, err := trusted(folder); !ok && !trust {
		return t, errors.Join(&UntrustedError{folder}, err)
	}
	return Tests{Command: t.Command, Dir: folder}, nil
}
