package c

import (
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/internal/toolchain"
	"darn/analysis/syntax"
)

// project is what can be told of a file's build without running any of it.
type project struct {
	root string
	// unknown says that the build may give the file macros and headers that darn has not been told of.
	unknown bool
	// lead is, for a header, the text that a source has before it, if that is known.
	lead string
}

var (
	// configures matches a Makefile or CMakeLists.txt that does more than call the compiler.
	configures = regexp.MustCompile(`(?mi)[\s="]-(?:[DI]|include|isystem)|pkg.config|^\s*-?include\b|` +
		`_definitions|_directories|find_package|configure_file|add_subdirectory`)
	wholeCMake = regexp.MustCompile(`(?mi)^project\s*\(`)
)

// buildFiles mark the top of a project.
var buildFiles = []string{
	"CMakeLists.txt", "meson.build", "configure", "configure.ac", "setup.py", "compile_commands.json",
	"build/compile_commands.json", "compile_flags.txt", "platformio.ini", "BUILD.bazel",
	"GNUmakefile", "Makefile", "makefile",
}

// findProject is given the file's text too, which may not be the saved one.
func (c *compiler) findProject(path, text string) project {
	if path == "" || c.options.Complete {
		return project{}
	}
	p := findBuild(path)
	if !p.unknown && c.isHeader(path) {
		if c.ChecksHeaders {
			p.lead = c.leadOf(path, text)
		}
		p.unknown = p.lead == "" // a header may rely on what its includer has declared
	}
	return p
}

func findBuild(path string) project {
	root, build := toolchain.BuildRoot(path, buildFiles...)
	if build == "" {
		return project{}
	}
	p := project{root: root, unknown: true}
	if file, err := os.Open(filepath.Join(root, build)); err == nil {
		defer file.Close()
		text, err := io.ReadAll(io.LimitReader(file, 1<<20))
		topCMake := strings.HasSuffix(build, "CMakeLists.txt") && wholeCMake.Match(text)
		readable := strings.HasSuffix(build, "akefile") || topCMake
		p.unknown = err != nil || !readable || configures.Match(text)
	}
	return p
}

// includes guesses where a project keeps its headers.
func (p project) includes() (flags []string) {
	if p.root == "" {
		return nil
	}
	for _, folder := range []string{"include", "src", "."} {
		flags = append(flags, "-idirafter", filepath.Join(p.root, folder))
	}
	return flags
}

var macroLike = regexp.MustCompile(`^_*[A-Z][A-Z\d_]+$`)

// certain keeps the errors that no flag of an unknown build could explain: bad syntax that the parser sees
// too, away from any macro, and a lone misspelling of a name that the file declares. Errors after the first
// may follow from it. Once a header has failed, the parser's word stands alone.
func (d Driver) certain(errs []toolchain.Error, text string) ([]toolchain.Error, error) {
	if len(errs) == 0 {
		return nil, nil
	}
	file, err := d.Syntax.Parse(text)
	if err != nil {
		return nil, err
	}
	first := errs[0]
	around := file.Lines.At(first.At)
	near := analysis.Span{Start: file.Lines.Span(max(around-1, 0)).Start, End: file.Lines.Span(around).End}
	tokens := file.Tokens[file.TokenFrom(near.Start):file.TokenFrom(near.End)]
	inDirective := strings.HasPrefix(strings.TrimSpace(file.Lines.Text(around)), "#")
	if strings.HasPrefix(first.Message, inHeader) || inDirective {
		return toolchain.Obvious(file), nil
	}
	mayBeMacro := func(t syntax.Token) bool { return t.Text != "NULL" && macroLike.MatchString(t.Text) }
	if slices.ContainsFunc(tokens, mayBeMacro) {
		return nil, nil
	}
	parserAgrees := slices.ContainsFunc(file.Unparsed, near.Touches) ||
		slices.ContainsFunc(file.Missing, func(t syntax.Token) bool { return near.Touches(t.Span) })
	badSyntax := first.Phase == toolchain.Parsing && !strings.HasPrefix(first.Message, "unknown type")
	if badSyntax && parserAgrees || misspelling(file, first, near) {
		return errs[:1], nil
	}
	return nil, nil
}

func misspelling(file *syntax.File, e toolchain.Error, near analysis.Span) bool {
	quotes := e.Quotes()
	isUnknown := strings.Contains(e.Message, "undeclared") || strings.Contains(e.Message, "was not declared")
	if !isUnknown || len(quotes) != 2 {
		return false
	}
	_, declared := file.Visible(near)[quotes[1]]
	uses := slices.DeleteFunc(syntax.Texts(file.Tokens), func(text string) bool { return text != quotes[0] })
	return declared && len(uses) == 1
}
