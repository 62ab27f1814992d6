package lab

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/engines/internal/common/change"
	"darn/models"
)

// Real projects teach the line scorer what long code looks like. Each costs the backbone more than a student's program,
// so each project gives only so many examples.
const (
	releasedPerProject = 60
	functionsInjected  = 20
	filesInjected      = 5
	// A function of fewer lines leaves nothing to choose from.
	minFunctionLines = 6
	maxFunctionLines = 60
	// Larger files are mostly generated.
	maxSourceBytes = 120_000
)

// release holds the sources of one version of a project, by their paths within it.
type release map[string]string

// projectRow is how a project's bug is kept between its export and the line scorer's.
type projectRow struct {
	row
	Origin string `json:"origin"`
}

// projectsFit names the folder of those rows. Raise it with any change to how they are chosen.
const projectsFit = "1"

// projectJobs reads a folder that has a subfolder for each project, and in that one for each release, oldest first.
func projectJobs(_ context.Context, o Options) (folder string, jobs []job, err error) {
	projects, err := os.ReadDir(o.Releases)
	for _, project := range projects {
		jobs = append(jobs, job{name: project.Name() + ".json", run: func(context.Context, *models.Model) ([]byte, error) {
			return projectRows(filepath.Join(o.Releases, project.Name()))
		}})
	}
	return projectsFit, jobs, err
}

func projectRows(project string) ([]byte, error) {
	releases, err := readReleases(project)
	if err != nil || len(releases) == 0 {
		return nil, cmp.Or(err, errors.New("the project has no release"))
	}
	group := "projects/" + filepath.Base(project)
	fixes, err := releasedFixes(group, releases)
	if err != nil {
		return nil, err
	}
	made, err := injectRelease(group, releases[len(releases)-1])
	if err != nil {
		return nil, err
	}
	var rows []projectRow
	for _, b := range slices.Concat(fixes[:min(len(fixes), releasedPerProject)], made) {
		r := row{Language: b.before.Language.Name, Group: group, Buggy: b.before.Text, Fixed: b.after.Text}
		rows = append(rows, projectRow{r, b.origin})
	}
	return json.Marshal(rows)
}

// projectBugs reads what projectJobs wrote, if they were run.
func projectBugs(out string) (bugs []bug, err error) {
	paths, _ := filepath.Glob(filepath.Join(out, "projects", projectsFit, "*.json"))
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		var rows []projectRow
		if err := json.Unmarshal(data, &rows); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		for _, r := range rows {
			bugs, err = appendBug(bugs, r.row, r.Origin)
			if err != nil {
				return nil, err
			}
		}
	}
	return bugs, nil
}

func readReleases(project string) (releases []release, err error) {
	versions, err := os.ReadDir(project)
	for _, version := range versions {
		sources, err := readRelease(os.DirFS(filepath.Join(project, version.Name())))
		if err != nil {
			return nil, err
		}
		releases = append(releases, sources)
	}
	return releases, err
}

func readRelease(files fs.FS) (release, error) {
	sources := release{}
	err := fs.WalkDir(files, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || syntax.ForPath(path) == nil || strings.Contains(path, "test") {
			return err
		}
		text, err := fs.ReadFile(files, path)
		if len(text) <= maxSourceBytes {
			sources[path] = string(text)
		}
		return err
	})
	return sources, err
}

// paths lists the sources in a fixed, shuffled order.
func (r release) paths() (paths []string) {
	for path := range r {
		paths = append(paths, path)
	}
	slices.SortFunc(paths, func(a, b string) int { return strings.Compare(digest(a), digest(b)) })
	return paths
}

// functionsToLearn returns the outermost functions of a useful length.
func functionsToLearn(file *syntax.File) (functions []*syntax.Node, err error) {
	root, err := file.Tree()
	if err != nil {
		return nil, err
	}
	for f := range root.All("function") {
		lines := change.LineAt(file, f.End-1) - change.LineAt(file, f.Start) + 1
		if f.Within("function") == nil && f.Get("body") != nil && lines >= minFunctionLines && lines <= maxFunctionLines {
			functions = append(functions, f)
		}
	}
	return functions, nil
}

// linesOf returns the bytes of the whole lines that a node stands on.
func linesOf(file *syntax.File, n *syntax.Node) analysis.Span {
	first, last := file.Lines.Whole(file.Lines.At(n.Start)), file.Lines.Whole(file.Lines.At(n.End-1))
	return analysis.Span{Start: first.Start, End: last.End}
}

// standalone takes the first line's indentation off every line, so that a method parses outside its class.
func standalone(function string) string {
	indent := function[:len(function)-len(strings.TrimLeft(function, " \t"))]
	return strings.ReplaceAll(function[len(indent):], "\n"+indent, "\n")
}

// injectRelease puts one fault each into some of a release's functions, and into some of its whole files.
func injectRelease(group string, sources release) ([]bug, error) {
	var inFunctions, inFiles []bug
	for _, path := range sources.paths() {
		if len(inFunctions) >= functionsInjected && len(inFiles) >= filesInjected {
			break
		}
		file, err := syntax.ForPath(path).Parse(sources[path])
		if err != nil {
			return nil, err
		}
		functions, err := functionsToLearn(file)
		if err != nil {
			return nil, err
		}
		r := row{Language: file.Language.Name, Group: group}
		if len(functions) > 2 && len(inFiles) < filesInjected {
			r.Fixed = file.Text
			inFiles, err = appendInjected(inFiles, r, developerFaults)
			if err != nil {
				return nil, err
			}
		}
		for _, f := range functions[:min(len(functions), 3)] {
			span := linesOf(file, f)
			r.Fixed = standalone(file.Text[span.Start:span.End])
			inFunctions, err = appendInjected(inFunctions, r, developerFaults)
			if err != nil {
				return nil, err
			}
		}
	}
	return append(inFunctions[:min(len(inFunctions), functionsInjected)], inFiles...), nil
}
