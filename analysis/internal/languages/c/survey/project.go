// Package survey reads a C or C++ project without running any of it: where its headers are, which names its files
// have, and what its build files say. It does not know what a compiler makes of them.
package survey

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"
)

// Project is what one look at a folder found. Its zero value is a project with no files.
type Project struct {
	Root string
	// Whole says that the top of the build is in sight, and that all of its files were listed.
	Whole bool
	Build

	sources []string            // with the headers
	byName  map[string][]string // every file, by its base name
}

var sourceExtensions = strings.Fields(".c .h .cc .cpp .cxx .c++ .hh .hpp .hxx .h++ .ipp .tpp .inl .inc .def " +
	".s .m .y .l .in .cmake")

const (
	maxEntries = 30_000
	// A listing serves the checks that follow each other closely, as those of one search do.
	freshFor = 3 * time.Second
)

var last struct {
	sync.Mutex
	project *Project
	at      time.Time
}

// Of surveys the project in a folder. Given "", it returns an empty one.
func Of(root string) *Project {
	if root == "" {
		return &Project{}
	}
	last.Lock()
	defer last.Unlock()
	if last.project == nil || last.project.Root != root || time.Since(last.at) > freshFor {
		last.project = list(root)
		last.at = time.Now()
	}
	return last.project
}

func list(root string) *Project {
	p := &Project{Root: root, byName: map[string][]string{}}
	var buildFiles []string
	entries := 0
	// The separator makes the walk follow a root that is a link.
	_ = filepath.WalkDir(root+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		entries++
		switch {
		case entries > maxEntries:
			return fs.SkipAll
		case err != nil: // the compiler could not read it either
		case entry.IsDir() && entries > 1 && isToolsOwn(entry.Name()):
			return fs.SkipDir
		case entry.IsDir():
		case isBuildFile(entry.Name()):
			buildFiles = append(buildFiles, path)
		default:
			p.byName[entry.Name()] = append(p.byName[entry.Name()], path)
			if slices.Contains(sourceExtensions, strings.ToLower(filepath.Ext(path))) {
				p.sources = append(p.sources, path)
			}
		}
		return nil
	})
	p.Build = readBuild(buildFiles)
	p.Whole = entries <= maxEntries && !p.isPartOfLarger(root)
	return p
}

func isToolsOwn(folder string) bool {
	return strings.HasPrefix(folder, ".") || folder == "node_modules" || folder == "CMakeFiles"
}

// FolderOf returns the folder from which an include of a name finds one of the project's headers, or "". Of several it
// takes the nearest to a file, and is not sure.
func (p *Project) FolderOf(header, near string) (folder string, sure bool) {
	var folders []string
	for _, path := range p.byName[filepath.Base(header)] {
		if folder, ok := strings.CutSuffix(path, string(filepath.Separator)+filepath.Clean(header)); ok {
			folders = append(folders, folder)
		}
	}
	if len(folders) == 0 {
		return "", false
	}
	distance := func(folder string) int {
		way, _ := filepath.Rel(filepath.Dir(near), folder) // both are under the root
		return 100*strings.Count(way, "..") + strings.Count(way, string(filepath.Separator))
	}
	return slices.MinFunc(folders, func(a, b string) int { return distance(a) - distance(b) }), len(folders) == 1
}

// FileNames returns the base names of the project's files.
func (p *Project) FileNames() (names []string) {
	for name := range p.byName {
		names = append(names, name)
	}
	return names
}

// Holds reports whether a file is in the project.
func (p *Project) Holds(path string) bool {
	return p.Root != "" && strings.HasPrefix(filepath.Clean(path), p.Root+string(filepath.Separator))
}

// MentionsElsewhere reports whether any source or header but one has a name.
func (p *Project) MentionsElsewhere(name, except string) bool {
	return slices.ContainsFunc(p.sources, func(path string) bool {
		return path != except && len(Read(path).Mentions(name)) > 0
	})
}

// IsIncluded reports whether the project includes a source in another, as one part of it. A test that does so, to reach
// static functions, does not count.
func (p *Project) IsIncluded(source string) bool {
	return slices.ContainsFunc(p.sources, func(path string) bool {
		inner := strings.ToLower(strings.TrimPrefix(path, p.Root))
		if strings.Contains(inner, "test") || strings.Contains(inner, "fuzz") {
			return false
		}
		for _, name := range Read(path).Includes() {
			if filepath.Base(name) == filepath.Base(source) {
				return true
			}
		}
		return false
	})
}
