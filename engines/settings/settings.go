// Package settings gathers what the user, the editor and a project's files ask for, and remembers which
// projects are trusted and which findings are dismissed. It imports nothing of darn's.
package settings

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"github.com/mattn/go-shellwords"
)

// Settings apply to one file.
type Settings struct {
	Model    bool     // the backbone may be used
	Compiler []string // the program and its own arguments; empty for the first on the PATH
	Flags    []string
	Dir      string // what relative paths in those two refer to; empty for the working directory
	Complete bool   // the flags are all that the project's own build gives
	// Untrusted is the folder of a project whose compiler or flags were ignored for want of trust.
	Untrusted string
	Hide      Levels
	Inference Inference
}

// Levels has a switch for each thing that darn shows, unprompted, about a program that builds.
type Levels struct {
	Hover bool `json:"hover" toml:"hover" doc:"Explain a line that ranks high when it is hovered."`
	Hints bool `json:"hints" toml:"hints" doc:"Hint at the three lines most likely to hold a bug."`
	Marks bool `json:"marks" toml:"marks" doc:"Warn where there is evidence of a mistake."`
	Risks bool `json:"risks" toml:"risks" doc:"Point out code that works today and is unsafe."`
}

// AllLevels has every switch on.
func AllLevels() Levels { return Levels{true, true, true, true} }

// Without returns l with the switches of other turned off.
func (l Levels) Without(other Levels) Levels {
	return Levels{l.Hover && !other.Hover, l.Hints && !other.Hints, l.Marks && !other.Marks, l.Risks && !other.Risks}
}

// Request is what the user asks for directly, by flags or in the editor.
type Request struct {
	NoModel bool
	Trust   bool // in whatever project the file is in
	Hide    Levels
	// Restricted forbids running anything, even the compiler on the PATH.
	Restricted bool
	Inference  Inference
}

// For returns the settings of the file at path, which is empty for a buffer that was never saved.
// The environment comes last: CC replaces the project's compiler, and CFLAGS follow its flags.
// After an error the settings are still usable, with the model off, since the project may forbid it.
func For(path, language string, request Request) (Settings, error) {
	s := Settings{Model: !request.NoModel, Hide: request.Hide, Inference: request.Inference}
	var err error
	if path != "" {
		if err = s.addProject(path, language, request.Trust); err != nil {
			s = Settings{Hide: request.Hide}
		}
	}
	return s, errors.Join(err, s.addEnvironment(language), request.Inference.Validate())
}

func (s *Settings) addProject(path, language string, trust bool) error {
	path, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	p, folder, err := findProject(path)
	if err != nil {
		return err
	}
	s.Model, s.Hide = s.Model && p.Model, AllLevels().Without(p.Show.Without(s.Hide))
	// Even a flag can make a compiler run a program.
	ifTrusted := func(folder string, apply func() error) error {
		if ok, err := trusted(folder); !ok && !trust {
			s.Untrusted = folder
			return err
		}
		return apply()
	}
	if p.PatchModel != "" && s.Inference.PatchModel == "" { // which can be a download of many gigabytes
		err := ifTrusted(folder, func() error {
			if s.Inference.PatchModel = p.PatchModel; isFile(filepath.Join(folder, p.PatchModel, "config.json")) {
				s.Inference.PatchModel = filepath.Join(folder, p.PatchModel)
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	if language == "python" {
		home, _ := os.UserHomeDir() // which is no project, and must not be offered for trust as one
		for folder := range upwards(path) {
			if python := interpreterIn(filepath.Join(folder, ".venv")); folder != home && isFile(python) {
				return ifTrusted(folder, func() error {
					s.Compiler = []string{python}
					return nil
				})
			}
		}
	}
	if language != "c" {
		return nil
	}
	if p.C.Compiler != "" || len(p.C.Flags) > 0 {
		return ifTrusted(folder, func() error {
			if s.Flags, s.Dir = p.C.Flags, folder; p.C.Compiler != "" {
				s.Compiler = []string{p.C.Compiler}
			}
			return nil
		})
	}
	if d, ok := findDatabase(path); ok {
		return ifTrusted(d.root, func() error { return d.apply(s, path) })
	}
	return nil
}

func (s *Settings) addEnvironment(language string) error {
	switch language {
	case "python":
		if active := os.Getenv("VIRTUAL_ENV"); active != "" && isFile(interpreterIn(active)) {
			s.Compiler, s.Untrusted = []string{interpreterIn(active)}, ""
		}
	case "java":
		if home := os.Getenv("JAVA_HOME"); home != "" {
			s.Compiler = []string{filepath.Join(home, "bin", "javac")}
		}
	case "c":
		compiler, compilerErr := words("CC")
		flags, flagsErr := words("CFLAGS")
		if s.Flags = append(s.Flags, flags...); len(compiler) > 0 {
			s.Compiler = compiler
		}
		return errors.Join(compilerErr, flagsErr)
	}
	return nil
}

func interpreterIn(environment string) string {
	if runtime.GOOS == "windows" {
		return filepath.Join(environment, "Scripts", "python.exe")
	}
	return filepath.Join(environment, "bin", "python")
}

func words(variable string) ([]string, error) {
	// A backslash in a Windows path is not an escape.
	list, err := shellwords.Parse(filepath.ToSlash(os.Getenv(variable)))
	if err != nil {
		return nil, fmt.Errorf("%s cannot be split into words (%w); check its quotes", variable, err)
	}
	return list, nil
}
