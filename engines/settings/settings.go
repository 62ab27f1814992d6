// Package settings gathers what the user, the editor and a project's files ask for, and remembers which
// projects are trusted and which findings are dismissed. It imports nothing of darn's, and does not know
// how a setting is applied.
package settings

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"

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

	Reveal   Reveal
	Feedback map[string]Feedback // by code
	Fixer    string              // the file of a refitted compile fixer, or empty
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
	// Config, if set, is a darn.toml, which is trusted, or a folder to look for one from. It stands in for
	// everything around the file, which is someone else's.
	Config string
}

// For returns the settings of the file at path, which is empty for a buffer that was never saved.
// The environment comes last: CC replaces the project's compiler, and CFLAGS follow its flags.
// After an error the settings are still usable. If a darn.toml is the cause they reveal nothing, since it may say so.
func For(path, language string, request Request) (Settings, error) {
	s := Settings{Hide: request.Hide, Inference: request.Inference}
	path, found, err := request.projects(path)
	if err == nil {
		s.Model = !request.NoModel
		s.addPolicy(found)
		policy := s
		if err = s.addTools(found.own, path, language, request.Trust); err != nil {
			s = policy
		}
	}
	return s, errors.Join(err, s.addEnvironment(language), request.Inference.Validate())
}

// projects also returns the file's absolute path, or "" if what is around it has no say.
func (r Request) projects(path string) (_ string, found projects, err error) {
	var folder, named string
	if info, statErr := os.Stat(r.Config); statErr == nil && info.IsDir() {
		path = ""
		folder, err = filepath.Abs(r.Config)
	} else if r.Config != "" {
		path, named = "", r.Config
	} else if path != "" {
		path, err = filepath.Abs(path)
		folder = filepath.Dir(path)
	}
	if err == nil {
		found, err = findProjects(folder, named)
	}
	return path, found, err
}

// addPolicy takes what needs no trust. Of two switches or levels the stricter wins, and otherwise the nearer file.
func (s *Settings) addPolicy(found projects) {
	s.Reveal, s.Feedback = Reveal{Fix, Fix}, map[string]Feedback{}
	for _, p := range slices.Backward(found.policy) {
		s.Reveal = Reveal{min(s.Reveal.Compile, p.Reveal.Compile), min(s.Reveal.Logic, p.Reveal.Logic)}
		if maps.Copy(s.Feedback, p.Feedback); p.Fixer != "" {
			s.Fixer = p.path(p.Fixer)
		}
	}
	for _, p := range found.own {
		s.Model, s.Hide = s.Model && p.Model, AllLevels().Without(p.Show.Without(s.Hide))
	}
}

// addTools takes what a project may choose only if it is trusted. Even a flag can make a compiler run a program.
func (s *Settings) addTools(own []*project, path, language string, trust bool) (err error) {
	allowed := func(folder string, vouched bool) bool {
		if trust || vouched {
			return true
		}
		ok, cause := trusted(folder)
		if !ok {
			s.Untrusted, err = folder, cmp.Or(err, cause)
		}
		return ok
	}
	for _, p := range own {
		if p.PatchModel != "" && s.Inference.PatchModel == "" && allowed(p.folder, p.vouched) { // it can be a download of many gigabytes
			if s.Inference.PatchModel = p.PatchModel; isFile(filepath.Join(p.path(p.PatchModel), "config.json")) {
				s.Inference.PatchModel = p.path(p.PatchModel)
			}
		}
	}
	if language == "python" && path != "" {
		home, _ := os.UserHomeDir() // which is no project, and must not be offered for trust as one
		for folder := range upwards(path) {
			if python := interpreterIn(filepath.Join(folder, ".venv")); folder != home && isFile(python) {
				if allowed(folder, false) {
					s.Compiler = []string{python}
				}
				break
			}
		}
	}
	if language != "c" {
		return err
	}
	chosen := false
	for _, p := range own {
		if p.C.Compiler == "" && len(p.C.Flags) == 0 {
			continue
		}
		if chosen = true; allowed(p.folder, p.vouched) {
			if s.Flags, s.Dir = p.C.Flags, p.folder; p.C.Compiler != "" {
				s.Compiler = []string{p.C.Compiler}
			}
			break
		}
	}
	if chosen || path == "" {
		return err
	}
	if d, ok := findDatabase(path); ok && allowed(d.root, false) {
		return errors.Join(err, d.apply(s, path))
	}
	return err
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
