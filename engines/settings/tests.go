package settings

import (
	"errors"
	"path/filepath"
	"slices"
)

// Tests is a folder of examples or a command.
type Tests struct {
	Examples string `toml:"examples" doc:"The folder of examples for --project-tests and the editor."`
	Command  string `toml:"command" doc:"Or a command, which runs in a copy of this file's folder and passes by exiting with 0. Needs trust."`
	Dir      string `toml:"-"` // what the command gets a copy of; the working directory if empty
	Exact    bool   `toml:"exact" doc:"An example's output must match even in the white space at the ends of lines and of the whole."`
}

// UntrustedError says that a project's test command needs its folder to be trusted.
type UntrustedError struct{ Folder string }

func (e *UntrustedError) Error() string {
	return "the test command is the project's own; to run it, pass --trust or run 'darn trust' on " + e.Folder
}

// Resolve returns the tests that the user named or, if there are none, those of the project that holds path.
// The project's Exact holds for either.
func (t Tests) Resolve(path string, trust bool) (Tests, error) {
	if t.Examples != "" && t.Command != "" {
		return t, errors.New("choose either a folder of examples or a test command")
	}
	path, found, err := Request{}.projects(path)
	t.Exact = t.Exact || slices.ContainsFunc(found.own, func(p *project) bool { return p.Tests.Exact })
	if t.Examples != "" || t.Command != "" {
		return t, nil
	}
	if err != nil {
		return t, err
	}
	i := slices.IndexFunc(found.own, func(p *project) bool { return p.Tests.Examples+p.Tests.Command != "" })
	if i < 0 || found.own[i].Tests.Examples != "" && found.own[i].Tests.Command != "" {
		return t, errors.New("darn.toml must give one of tests.examples and tests.command; or name the tests yourself")
	}
	p := found.own[i]
	holdsFile := slices.Contains(slices.Collect(upwards(path)), p.folder)
	switch {
	case p.Tests.Examples != "":
		return Tests{Examples: p.path(p.Tests.Examples), Exact: t.Exact}, nil
	case p.vouched && !holdsFile: // a bundle's command runs in the file's folder, since the user's work is there
		return Tests{Command: p.Tests.Command, Dir: filepath.Dir(path)}, nil
	}
	if ok, err := trusted(p.folder); !ok && !trust && !p.vouched {
		return t, errors.Join(&UntrustedError{p.folder}, err)
	}
	return Tests{Command: p.Tests.Command, Dir: p.folder}, nil
}
