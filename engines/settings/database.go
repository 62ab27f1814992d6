package settings

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/mattn/go-shellwords"
)

// database is a compile_commands.json or a compile_flags.txt.
type database struct {
	path string
	root string // the project's folder, which is what gets trusted
}

// findDatabase looks where clangd does: at and above the file, and in a folder named build at each level.
func findDatabase(path string) (database, bool) {
	names := []string{"compile_commands.json", filepath.Join("build", "compile_commands.json"), "compile_flags.txt"}
	for folder := range upwards(path) {
		for _, name := range names {
			if isFile(filepath.Join(folder, name)) {
				return database{filepath.Join(folder, name), folder}, true
			}
		}
	}
	return database{}, false
}

type compileCommand struct {
	Directory, File, Command string
	Arguments                []string
}

// strict matches the flags about warnings that every gcc and clang takes. They are kept from a compile_flags.txt,
// which is written for the user's own compiler.
var strict = regexp.MustCompile(`^-(?:Wall|Wextra|Wshadow|Werror|W?pedantic|pedantic-errors|Wno-[\w=-]+)$`)

// apply gives the settings a file's flags. The database's compiler is not used, as it may be for another machine.
func (d database) apply(s *Settings, path string) error {
	text, err := readText(d.path)
	if err != nil {
		return err
	}
	if filepath.Ext(d.path) == ".txt" {
		for line := range strings.Lines(text) {
			if flag := strings.TrimSpace(line); flag != "" {
				s.Flags = append(s.Flags, flag)
			}
		}
		isOther := func(flag string) bool { return !strict.MatchString(flag) }
		strictness := slices.DeleteFunc(slices.Clone(s.Flags), isOther)
		s.takeBuildFlags(s.Flags, d.root)
		s.Flags = append(s.Flags, strictness...)
		return nil
	}
	var commands []compileCommand
	if err := json.Unmarshal([]byte(text), &commands); err != nil {
		return fmt.Errorf("%s: %w; generate it again", d.path, err)
	}
	own, _ := os.Stat(path)
	i := slices.IndexFunc(commands, func(c compileCommand) bool {
		if filepath.Base(c.File) != filepath.Base(path) {
			return false
		}
		if !filepath.IsAbs(c.File) {
			c.File = filepath.Join(c.Directory, c.File)
		}
		other, err := os.Stat(c.File)
		return err == nil && own != nil && os.SameFile(own, other)
	})
	if i < 0 {
		return nil
	}
	c := commands[i]
	if c.Arguments == nil {
		c.Arguments, err = shellwords.Parse(c.Command)
		if err != nil {
			return fmt.Errorf("%s: the command for %s: %w", d.path, c.File, err)
		}
	}
	s.takeBuildFlags(c.Arguments, c.Directory)
	return nil
}

// takeBuildFlags takes the arguments that the project's own build gives the compiler in a folder.
func (s *Settings) takeBuildFlags(arguments []string, folder string) {
	s.Flags = forChecking(arguments)
	s.Dir = folder
	s.Complete = true
}

// forChecking keeps the flags that change what a program means. The others write files, load plugins, turn
// warnings into errors, or may be unknown to the user's compiler.
func forChecking(arguments []string) (flags []string) {
	withValue := []string{"-D", "-U", "-I", "-isystem", "-iquote", "-idirafter", "-include", "-imacros"}
	alone := []string{
		"-std=", "-ansi", "-pthread", "-fopenmp", "-funsigned-char", "-fms-extensions", "-march=", "-msse", "-mavx",
		"-fpermissive", "-fcoroutines", "-fconcepts", "-fchar8_t", "-fno-char8_t", "-fno-access-control",
	}
	for i := 0; i < len(arguments); i++ {
		starts := func(prefix string) bool { return strings.HasPrefix(arguments[i], prefix) }
		known := slices.ContainsFunc(withValue, starts) || slices.ContainsFunc(alone, starts)
		if slices.Contains(withValue, arguments[i]) && i+1 < len(arguments) {
			flags = append(flags, arguments[i], arguments[i+1])
			i++
		} else if known && !starts("-include-pch") {
			flags = append(flags, arguments[i])
		}
	}
	return flags
}
