package settings

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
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

	forWindows bool // it was written there
}

// commandList holds a database's entries by the base name of their file. Each has its two paths in full.
type commandList map[string][]compileCommand

var databases = fileCache[commandList]{parse: parseDatabase}

func parseDatabase(path, text string) (commandList, error) {
	var commands []compileCommand
	if err := json.Unmarshal([]byte(text), &commands); err != nil {
		return nil, fmt.Errorf("%s: %w; generate it again", path, err)
	}
	list := commandList{}
	for _, c := range commands {
		c.forWindows = strings.Contains(c.Directory+c.File, `\`)
		c.Directory = from(filepath.Dir(path), c.Directory)
		c.File = from(c.Directory, c.File)
		list[filepath.Base(c.File)] = append(list[filepath.Base(c.File)], c)
	}
	return list, nil
}

// from resolves a path, which may have either kind of slash, against a folder.
func from(folder, path string) string {
	path = filepath.FromSlash(strings.ReplaceAll(path, `\`, "/"))
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(folder, path)
}

// apply gives the settings a file's flags. The database's compiler is not used, as it may be for another machine.
func (d database) apply(s *Settings, path string, l language) error {
	if filepath.Ext(d.path) == ".txt" {
		return d.applyList(s, l)
	}
	list, err := databases.read(d.path)
	if err != nil {
		return err
	}
	c, isListed := list.commandFor(path)
	if !isListed {
		c = list.nearest(path, l.sources)
	}
	if c.File == "" {
		return nil
	}
	if c.Arguments == nil {
		c.Arguments, err = splitCommand(c.Command, c.forWindows)
		if err != nil {
			return fmt.Errorf("%s: the command for %s: %w", d.path, c.File, err)
		}
	}
	arguments, isWhole := withResponseFiles(c.Arguments, c.Directory)
	s.Flags = forChecking(arguments)
	if isListed {
		s.Flags = append(s.Flags, fatalWarnings(arguments, l.fatal)...)
	} else {
		s.Flags = slices.DeleteFunc(s.Flags, oldStandard.MatchString)
	}
	s.Dir = c.Directory
	if !exists(s.Dir) { // no compiler can start there
		s.Dir = d.root
		isWhole = false
	}
	s.Complete = isListed && isWhole
	return nil
}

// oldStandard matches the standards that allow less than a compiler's default. They may not bind an unlisted file.
var oldStandard = regexp.MustCompile(`^-(?:ansi|std=.*(?:89|9\w|0\w|1[14xy]|c17|:\d+))$`)

// applyList takes the flags of a compile_flags.txt, which has one on each line.
func (d database) applyList(s *Settings, l language) error {
	text, err := smallFiles.read(d.path)
	if err != nil {
		return err
	}
	var lines []string
	for line := range strings.Lines(text) {
		if flag := strings.TrimSpace(line); flag != "" {
			lines = append(lines, flag)
		}
	}
	arguments, isWhole := withResponseFiles(lines, d.root)
	isOther := func(flag string) bool { return !strict.MatchString(flag) }
	strictness := slices.DeleteFunc(slices.Clone(arguments), isOther)
	s.Flags = slices.Concat(forChecking(arguments), strictness, fatalWarnings(arguments, l.fatal))
	s.Dir = d.root
	s.Complete = isWhole
	return nil
}

func (list commandList) commandFor(path string) (compileCommand, bool) {
	own, _ := os.Stat(path)
	for _, c := range list[filepath.Base(path)] {
		if other, err := os.Stat(c.File); err == nil && own != nil && os.SameFile(own, other) {
			return c, true
		}
	}
	return compileCommand{}, false
}

// nearest returns the entry whose flags best suit a header or a new file: that of a source with the same stem, or else
// in the nearest folder. It is empty if no source of the language exists.
func (list commandList) nearest(path string, extensions []string) (best compileCommand) {
	stem := func(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }
	most := -1
	for name, commands := range list {
		if !slices.Contains(extensions, strings.ToLower(filepath.Ext(name))) {
			continue
		}
		for _, c := range commands {
			likeness := len(commonFolder(path, c.File))
			if stem(name) == stem(path) {
				likeness += len(path)
			}
			if (likeness > most || likeness == most && c.File < best.File) && isFile(c.File) {
				best, most = c, likeness
			}
		}
	}
	return best
}

// commonFolder returns the innermost folder that holds two files, with a separator at its end.
func commonFolder(a, b string) string {
	n := 0
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return a[:strings.LastIndexByte(a[:n], filepath.Separator)+1]
}
