package engines

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"darn/analysis/syntax"
)

// ExamplesFolder returns the folder for a program's examples: the one that darn.toml names, or else its own.
func ExamplesFolder(path string) string {
	if project, err := (Tests{}).Resolve(path, false); err == nil && project.Examples != "" {
		return project.Examples
	}
	return OwnExamplesFolder(path)
}

// ExamplesFolders returns the two names that the folder beside a program may have: for mean.c, mean-c-tests and
// mean-tests.
func ExamplesFolders(path string) (own, plain string) {
	extension := filepath.Ext(path)
	stem := strings.TrimSuffix(path, extension)
	return stem + "-" + strings.ToLower(strings.TrimPrefix(extension, ".")) + "-tests", stem + "-tests"
}

// OwnExamplesFolder returns the folder beside a program in which a new example goes. That is the plain one only if it
// alone exists, and no program in another language has the same claim to it.
func OwnExamplesFolder(path string) string {
	own, plain := ExamplesFolders(path)
	isNamesake := func(extension string) bool {
		other := strings.TrimSuffix(path, filepath.Ext(path)) + "." + extension
		_, err := os.Stat(other)
		return err == nil && syntax.ForPath(other) != syntax.ForPath(path)
	}
	if isFolder(plain) && !isFolder(own) && !slices.ContainsFunc(syntax.Extensions(), isNamesake) {
		return plain
	}
	return own
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// SaveExample writes a run to a folder as a new example, and returns the path of its files less their extension.
// Without output, the example asks only that the program does not crash.
func (r Run) SaveExample(folder string, withOutput bool) (stem string, err error) {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return "", err
	}
	stem, err = unusedStem(folder)
	if err != nil {
		return "", err
	}
	if withOutput {
		err = create(stem+".out", r.Output)
	}
	if len(r.Args) > 0 {
		err = errors.Join(err, create(stem+".args", shellWords(r.Args)+"\n"))
	}
	return stem, errors.Join(err, create(stem+".in", r.Input))
}

func unusedStem(folder string) (string, error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return "", err
	}
	for number := 1; ; number++ {
		name := fmt.Sprint("example", number)
		hasName := func(entry fs.DirEntry) bool { return strings.HasPrefix(strings.ToLower(entry.Name()), name+".") }
		if !slices.ContainsFunc(entries, hasName) {
			return filepath.Join(folder, name), nil
		}
	}
}

// create never replaces a file.
func create(path, text string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Close())
}

var plainWord = regexp.MustCompile(`^[\pL\pN_.,:/=+-]+$`)

// shellWords writes arguments as they would be typed in a shell.
func shellWords(args []string) string {
	words := slices.Clone(args)
	for i, word := range words {
		if !plainWord.MatchString(word) {
			words[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(words, " ")
}
