package testrun

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"darn/analysis/compiler"
	"darn/analysis/internal/frameworks"
	"darn/analysis/internal/languages"
	"darn/analysis/internal/runner"
	"darn/analysis/internal/sandbox"
	"darn/analysis/internal/toolchain"
	"darn/analysis/syntax"
)

// recipe says how to make a text into a run: a language's recipe or a test command, and where and how it runs.
type recipe struct {
	runner.Recipe
	project     project
	unsaved     map[string]string // texts that stand in for the project's files, by their paths in it
	sources     []runner.Source   // of a program that darn builds itself
	source      string            // where the text goes, in a workspace
	plainSource bool              // as in runner.Runner
	buildIn     string            // the compiler's working directory
	limits      sandbox.Limits
	doctests    *runner.Doctests
	spares      *spares // shared by the copies of a recipe for examples
}

// exampleRecipe builds and runs the program with its sibling files.
func exampleRecipe(p Target, language runner.Runner) (recipe, error) {
	o, err := compiler.Locate(p.File.Language, p.Compiler)
	if err != nil {
		return recipe{}, err
	}
	if language.Recipe == nil {
		return recipe{}, fmt.Errorf("darn cannot run %s on examples; give it a test command", p.File.Language.Name)
	}
	folder, err := filepath.Abs(filepath.Dir(p.Path))
	if err != nil {
		return recipe{}, err
	}
	named := runner.Source{Path: filepath.Join(folder, filepath.Base(p.Path)), File: p.File}
	sources, err := language.Sources(named)
	if err != nil {
		return recipe{}, err
	}
	saysMain := slices.Contains(syntax.Texts(sources[0].File.Tokens), "main")
	if language.Linkage != nil && !saysMain {
		return recipe{}, errors.New("it has no main, and no program beside it uses it, so there is nothing to run")
	}
	program := runner.Program{Path: p.Path, Folder: folder, File: p.File, Sources: sources}
	program.Compiler = toolchain.Options(o)
	return recipe{
		Recipe:      language.Recipe(program),
		sources:     sources,
		source:      filepath.Base(p.Path),
		plainSource: language.PlainSource,
		buildIn:     o.Dir,
		doctests:    language.Doctests,
		limits:      exampleLimits,
		spares:      &spares{},
	}, nil
}

// trialRecipe builds a text with no siblings.
func trialRecipe(l *syntax.Language, options compiler.Options, language runner.Runner) (recipe, error) {
	file, err := l.Parse(language.Sanitizer.Trial)
	if err != nil {
		return recipe{}, err
	}
	return exampleRecipe(Target{Path: "darn-trial", File: file, Compiler: options}, language)
}

// sanitized returns the recipe with a sanitizer, which cannot start under a limit on allocation.
func (r recipe) sanitized(sanitizer *runner.Sanitizer) recipe {
	plain := r.Build
	r.Build = func(scratch string) []string { return append(plain(scratch), sanitizer.Flags...) }
	r.limits.Memory = 0
	return r
}

// forkServerFor returns a fork server of any language's that can stand in for a command, or nil.
func forkServerFor(command string) *runner.ForkServer {
	for _, l := range languages.All {
		if l.Runner.ForkServer == nil {
			continue
		}
		if server := l.Runner.ForkServer(command); server != nil {
			return server
		}
	}
	return nil
}

// projectRecipe runs the user's command in a copy of the project. It has yet to be given a source.
func projectRecipe(ctx context.Context, t Tests) (recipe, error) {
	r := recipe{limits: commandLimits}
	r.Recipe = runner.Recipe{Run: sandbox.Shell(t.Command), Env: frameworks.Env(workers())}
	r.ForkServer = forkServerFor(t.Command)
	root, err := resolve(t.Dir)
	if err != nil {
		return r, err
	}
	r.project, err = listProject(ctx, root, t.Command)
	return r, err
}

// commandRecipe is projectRecipe for versions of one file.
func commandRecipe(ctx context.Context, t Tests, p Target, language runner.Runner) (recipe, error) {
	root, err := resolve(t.Dir)
	if err != nil {
		return recipe{}, err
	}
	source, err := within(root, p.Path)
	if err != nil {
		return recipe{}, err
	}
	r, err := projectRecipe(ctx, t)
	r.source = source
	r.plainSource = language.PlainSource
	return r, err
}

// within returns a file's path in the project at a root, which has been resolved.
func within(root, path string) (string, error) {
	folder, err := resolve(filepath.Dir(path))
	if err != nil {
		return "", err
	}
	relative, err := filepath.Rel(root, filepath.Join(folder, filepath.Base(path)))
	if err != nil || !filepath.IsLocal(relative) {
		return "", fmt.Errorf("it is outside %s, which is all that the test command gets a copy of; "+
			"run darn from a folder that holds both", root)
	}
	return relative, nil
}

func resolve(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}
