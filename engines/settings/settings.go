// Package settings gathers what the user, the editor and a project's darn.toml ask for, and remembers
// which projects are trusted. It imports nothing of darn's.
package settings

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/mattn/go-shellwords"
)

// Settings apply to one file.
type Settings struct {
	Model    bool     // the backbone may be used
	Compiler []string // the program and its own arguments; empty for the first on the PATH
	Flags    []string
	Dir      string // what relative paths in those two refer to; empty for the working directory
	// Untrusted is the folder of a darn.toml whose compiler and flags were ignored for want of trust.
	Untrusted string
}

// Request is what the user asks for directly, by flags or in the editor.
type Request struct {
	NoModel bool
	Trust   bool // in whatever project the file is in
}

// For returns the settings of the file at path, which is empty for a buffer that was never saved.
// CC replaces the project's compiler, and CFLAGS follow its flags.
func For(path string, request Request) (Settings, error) {
	s := Settings{Model: !request.NoModel}
	if path != "" {
		if err := s.addProject(path, request.Trust); err != nil {
			return s, err
		}
	}
	compiler, compilerErr := words("CC")
	flags, flagsErr := words("CFLAGS")
	if len(compiler) > 0 {
		s.Compiler = compiler
	}
	s.Flags = append(s.Flags, flags...)
	return s, errors.Join(compilerErr, flagsErr)
}

func (s *Settings) addProject(path string, trust bool) error {
	p, folder, err := findProject(path)
	if err != nil {
		return err
	}
	s.Model = s.Model && p.Model
	if p.C.Compiler == "" && len(p.C.Flags) == 0 {
		return nil
	}
	if !trust {
		if trust, err = trusted(folder); err != nil {
			return err
		}
	}
	if !trust { // even a flag can make a compiler run a program
		s.Untrusted = folder
		return nil
	}
	if s.Flags, s.Dir = p.C.Flags, folder; p.C.Compiler != "" {
		s.Compiler = []string{p.C.Compiler}
	}
	return nil
}

func words(variable string) ([]string, error) {
	// A backslash in a Windows path is not an escape.
	list, err := shellwords.Parse(filepath.ToSlash(os.Getenv(variable)))
	if err != nil {
		return nil, fmt.Errorf("%s cannot be split into words (%w); check its quotes", variable, err)
	}
	return list, nil
}
