package c

import (
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"darn/analysis/internal/toolchain"
)

// project is what can be told of a file's build without running any of it.
type project struct {
	path string // the file's own, in full
	root string
	// unknown says that the build may give the file macros and headers that darn has not been told of.
	unknown bool
	// known says that darn has been given all of the file's flags.
	known bool
	// lead is, for a header, the text that a source has before it, if that is known.
	lead string
	// guess is how one version of the file is compiled, if the build is unknown.
	guess *guess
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
	absolute, err := filepath.Abs(path)
	if path == "" || err != nil {
		return project{}
	}
	p := findBuild(absolute)
	if c.options.Complete {
		return project{path: absolute, root: p.root, known: true}
	}
	p.path = absolute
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
	if p.unknown {
		p.root = toolchain.TopOfBuild(root, buildFiles...)
	}
	return p
}

// flags guesses where a project keeps its headers, and which macros it defines.
func (p project) flags(scratch string) (flags []string) {
	if p.root != "" && !p.known {
		for _, folder := range []string{"include", "src", "."} {
			flags = append(flags, "-idirafter", filepath.Join(p.root, folder))
		}
	}
	if p.guess == nil {
		return flags
	}
	p.guess.writeStandIns(scratch)
	return slices.Concat(flags, p.guess.flags, []string{"-idirafter", filepath.Join(scratch, standInFolder)})
}
