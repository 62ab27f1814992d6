package testrun

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"darn/analysis/syntax"
)

// part is what a file gives to an example.
type part uint8

const (
	noPart part = iota
	inputPart
	argsPart
	outputPart
	statusPart
	folderPart
	partCount
)

// outputExtensions are in order of preference, since NAME.out beside NAME.ans may be what some run printed.
var outputExtensions = strings.Fields(".ans .answer .expected .expect .exp .out .output .stdout .sol .res .ok")

// partOfExtension ignores ".txt", which Notepad adds to any name.
func partOfExtension(name string) (stem string, p part, rank int) {
	if strings.EqualFold(path.Ext(name), ".txt") {
		name = name[:len(name)-len(".txt")]
	}
	extension := strings.ToLower(path.Ext(name))
	stem = name[:len(name)-len(extension)]
	switch extension {
	case ".in", ".input", ".inp", ".stdin":
		return stem, inputPart, 0
	case ".args":
		return stem, argsPart, 0
	case ".status":
		return stem, statusPart, 0
	case ".files":
		return stem, folderPart, 0
	}
	if rank := slices.Index(outputExtensions, extension); rank >= 0 {
		return stem, outputPart, rank
	}
	return name, noPart, len(outputExtensions)
}

var (
	nameWord    = regexp.MustCompile(`\p{Lu}?\p{Ll}+|\pL+|\d+`)
	inputWords  = strings.Fields("in input inputs stdin")
	outputWords = strings.Fields("out output outputs stdout expected ans answer answers")
)

// partOfWords reads a name such as input1.txt. The key is what the names of one example's files have in common.
func partOfWords(stem string) (key string, p part) {
	var rest []string
	for _, word := range nameWord.FindAllString(stem, -1) {
		word = strings.ToLower(word)
		switch {
		case slices.Contains(inputWords, word):
			p = max(p, inputPart)
		case slices.Contains(outputWords, word):
			p = outputPart
		default:
			rest = append(rest, word)
		}
	}
	return strings.Join(rest, " "), p
}

// fileSet is the files of one example, by their paths from the folder of examples.
type fileSet struct {
	names     [partCount]string
	stem, key string
	rank      int  // of the output's extension
	byWords   bool // no extension says that it is an example
}

func (f *fileSet) runs() bool {
	return f.names[inputPart]+f.names[argsPart]+f.names[folderPart] != ""
}

func (f *fileSet) name() string {
	return f.names[slices.IndexFunc(f.names[:], func(name string) bool { return name != "" })]
}

// pairFiles groups a folder's files into examples. It fails for files that look like part of one and fit none, since an
// example would then pass whatever the program prints. isData says that the program is meant to read a file.
func pairFiles(names []string, isData func(name string) bool) ([]*fileSet, error) {
	sets, others := groupByStem(names)
	others = slices.DeleteFunc(others, isData)
	for _, set := range sets {
		if set.runs() && set.names[outputPart] == "" {
			joinByKey(set, sets)
		}
	}
	for _, set := range sets {
		if !set.byWords {
			others = joinText(set, others)
		}
	}
	hasExtensions := slices.ContainsFunc(sets, func(set *fileSet) bool { return set.runs() && !set.byWords })
	sets = slices.DeleteFunc(sets, func(set *fileSet) bool {
		isWhole := set.runs() && set.names[outputPart] != ""
		isEmpty := set.names == [partCount]string{}
		return isEmpty || set.byWords && !isWhole && (hasExtensions || isData(set.name()))
	})
	return sets, unpaired(sets, others)
}

// groupByStem joins files whose names differ only in the extension. It also returns those that are no part by name.
func groupByStem(names []string) (sets []*fileSet, others []string) {
	byStem := map[string]*fileSet{}
	for _, name := range names {
		stem, p, rank := partOfExtension(name)
		key, worded := partOfWords(stem)
		byWords := p == noPart
		if byWords && (worded == noPart || path.Ext(stem) != "" && stem == name) {
			others = append(others, name)
			continue
		}
		if byWords {
			p = worded
		}
		set := byStem[stem]
		if set == nil {
			set = &fileSet{stem: stem, key: key, byWords: byWords}
			byStem[stem] = set
			sets = append(sets, set)
		}
		set.byWords = set.byWords && byWords
		if p == outputPart && (set.names[p] == "" || rank < set.rank) {
			set.names[p] = name
			set.rank = rank
		} else if set.names[p] == "" {
			set.names[p] = name
		}
	}
	return sets, others
}

// joinByKey gives an input the output that is named like it, as output1.txt is like input1.txt.
func joinByKey(set *fileSet, sets []*fileSet) {
	var found *fileSet
	for _, other := range sets {
		if other.key != set.key || other.runs() || other.names[outputPart] == "" {
			continue
		}
		if found == nil || strings.Contains(strings.ToLower(other.stem), "expected") {
			found = other
		}
	}
	if found == nil {
		return
	}
	set.names[outputPart] = found.names[outputPart]
	for _, other := range sets {
		if other.key == set.key && !other.runs() {
			other.names[outputPart] = ""
		}
	}
}

// joinText takes NAME.txt for the input or the output that an example lacks, and returns the files that are left.
func joinText(set *fileSet, others []string) []string {
	i := slices.IndexFunc(others, func(name string) bool { return strings.EqualFold(name, set.stem+".txt") })
	switch {
	case i < 0:
		return others
	case set.runs() && set.names[outputPart] == "":
		set.names[outputPart] = others[i]
	case !set.runs() && set.names[outputPart] != "":
		set.names[inputPart] = others[i]
	default:
		return others
	}
	return slices.Delete(others, i, i+1)
}

// unpaired allows an output with no input only where no example has one, as for a program that reads nothing.
func unpaired(sets []*fileSet, others []string) error {
	anyRuns := slices.ContainsFunc(sets, (*fileSet).runs)
	for _, set := range sets {
		if !set.runs() && anyRuns {
			return fmt.Errorf("%s has no input to go with it; add %s.in, which may be empty, or rename it",
				set.name(), set.stem)
		}
		if set.names[outputPart] != "" {
			continue
		}
		for _, other := range others {
			extension := path.Ext(other)
			isNote := extension == "" || extension == ".md" || extension == ".exe" || syntax.ForPath(other) != nil
			if !isNote && strings.EqualFold(strings.TrimSuffix(other, extension), set.stem) {
				return fmt.Errorf("darn cannot tell whether %s is the expected output of %s; "+
					"if it is, rename it to %s.out, and otherwise give it another name", other, set.name(), set.stem)
			}
		}
	}
	return nil
}

// listExamples returns the names in a folder. If none is an example's, it adds those one folder down, as in
// input/1.txt or 1/input.txt.
func listExamples(folder string) ([]string, error) {
	names, folders, err := listFolder(folder, "")
	if err != nil {
		return nil, fmt.Errorf("cannot read the folder of tests: %w", err)
	}
	if sets, _ := groupByStem(names); len(sets) > 0 || slices.ContainsFunc(names, isDoctest) {
		return names, nil
	}
	for _, inner := range folders {
		more, _, _ := listFolder(folder, inner) // one that cannot be read holds no example
		names = append(names, more...)
	}
	return names, nil
}

func listFolder(top, inner string) (names, folders []string, err error) {
	entries, err := os.ReadDir(filepath.Join(top, inner))
	for _, entry := range entries {
		name := path.Join(inner, entry.Name())
		switch _, p, _ := partOfExtension(name); {
		case strings.HasPrefix(entry.Name(), "."), entry.Name() == "a.out" && isBuilt(filepath.Join(top, name)):
		case entry.IsDir() && p == noPart:
			folders = append(folders, name)
		default:
			names = append(names, name)
		}
	}
	return names, folders, err
}

// isBuilt tells a compiler's a.out from an example's.
func isBuilt(path string) bool {
	text, err := readText(path)
	return err != nil || strings.Contains(text, "\x00")
}

func isDoctest(name string) bool { return strings.EqualFold(path.Ext(name), ".doctest") }
