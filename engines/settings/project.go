package settings

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

const (
	projectFile    = "darn.toml"
	projectVersion = 1
)

// project is a darn.toml.
type project struct {
	Version    int    `toml:"version"`
	Model      bool   `toml:"model"`
	PatchModel string `toml:"patch_model"`
	Show       Levels `toml:"show"`
	Tests      Tests  `toml:"tests"`
	C          struct {
		Compiler string   `toml:"compiler"`
		Flags    []string `toml:"flags"`
	} `toml:"c"`
}

// findProject reads the nearest darn.toml at or above a file's folder. With none, it returns the defaults.
func findProject(path string) (p project, folder string, err error) {
	p = project{Version: projectVersion, Model: true, Show: AllLevels()}
	for folder := range upwards(path) {
		if name := filepath.Join(folder, projectFile); isFile(name) {
			if err := p.read(name); err != nil {
				return p, folder, fmt.Errorf("%s: %w", name, err)
			}
			return p, folder, nil
		}
	}
	return p, "", nil
}

func (p *project) read(name string) error {
	text, err := readText(name)
	if err != nil {
		return err
	}
	err = toml.NewDecoder(strings.NewReader(text)).DisallowUnknownFields().Decode(p)
	if p.Version != projectVersion {
		return fmt.Errorf("it is of version %d, and this darn reads version %d; upgrade darn", p.Version, projectVersion)
	}
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		row, _ := unknown.Errors[0].Position()
		key := strings.Join(unknown.Errors[0].Key(), ".")
		return fmt.Errorf("line %d: there is no setting %q; there are version, model, show.hover, show.hints, show.marks, show.risks, tests.examples, tests.command, c.compiler and c.flags", row, key)
	}
	if malformed, ok := errors.AsType[*toml.DecodeError](err); ok {
		row, _ := malformed.Position()
		return fmt.Errorf("line %d: %w", row, err)
	}
	return err
}
