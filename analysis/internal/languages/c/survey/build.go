package survey

import (
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"darn/analysis/internal/toolchain"
)

// Build is what a project's build files show to a reader. They are never run.
type Build struct {
	// ForcesHeader says that a source may get a header that it does not include.
	ForcesHeader bool
	// Relaxes says that the flags may allow what the compiler refuses by default.
	Relaxes bool
	// NamesStandard says that they may choose a late standard of C++.
	NamesStandard bool
	// LinksLibraries says that a function may come from outside the project and the standard library.
	LinksLibraries bool

	texts  map[string]string // by path, without comments
	macros map[string]bool   // all that it may define
}

var buildNames = strings.Fields(`CMakeLists.txt GNUmakefile Makefile makefile Makefile.am configure.ac meson.build
	setup.py BUILD.bazel platformio.ini compile_commands.json compile_flags.txt`)

func isBuildFile(name string) bool {
	isModule := strings.HasSuffix(name, ".mk") || strings.HasSuffix(name, ".cmake") && strings.Count(name, ".") == 1
	return isModule || slices.Contains(buildNames, name)
}

var (
	comment      = regexp.MustCompile(`(?m)(?:^|[ \t])#.*`)
	macroFlag    = regexp.MustCompile(`(?m)(?:^|[\s="'(;,])[-/]D ?([A-Za-z_]\w*)(=[^\s)]*)?`)
	cmakeMacros  = regexp.MustCompile(`(?i)(?:compile_definitions|define_symbol|define_macros|\bdefines)\b([^)]*)`)
	forcesHeader = regexp.MustCompile(
		`\S[ \t"'=(]+(?:-include\b|-imacros|/FI)|(?m:^-include$)|precompile_headers|_pch\b`)
	relaxes      = regexp.MustCompile(`-fpermissive|-Wno-|-ansi|-std=(?:c|gnu)(?:89|90|\+\+(?:98|03))|C_STANDARD\s+90`)
	lateStandard = regexp.MustCompile(`(?:\+\+|cxx_std_|CXX_STANDARD\s+"?)(?:2\w|\$)|COMPILE_STDCXX`)
	linksLibrary = regexp.MustCompile(
		`[\s="'(]-l\w\w|find_package|find_library|(?i:pkg.c(?:onfig|heck))|dependency\(|_LIB`)
	wholeCMake = regexp.MustCompile(`(?mi)^\s*project\s*\(`)
)

var joinLines = strings.NewReplacer("\\\r\n", " ", "\\\n", " ", "\r", "", "\uFEFF", "")

func readBuild(paths []string) Build {
	const maxBytes = 1 << 20 // of all the files together
	b := Build{texts: map[string]string{}, macros: map[string]bool{}}
	slices.SortStableFunc(paths, func(a, b string) int { return len(filepath.Dir(a)) - len(filepath.Dir(b)) })
	read := 0
	for _, path := range paths {
		text := joinLines.Replace(toolchain.ReadStart(path))
		text = comment.ReplaceAllString(text[:min(len(text), maxBytes/4)], "")
		b.add(path, text)
		if read += len(text); read > maxBytes {
			break
		}
	}
	return b
}

func (b *Build) add(path, text string) {
	b.texts[path] = text
	for _, match := range macroFlag.FindAllStringSubmatch(text, -1) {
		b.macros[match[1]] = true
	}
	for _, match := range cmakeMacros.FindAllStringSubmatch(text, -1) {
		for _, name := range identifier.FindAllString(match[1], -1) {
			b.macros[name] = b.macros[name] || name == strings.ToUpper(name)
		}
	}
	if filepath.Base(path) == "configure.ac" {
		b.macros["HAVE_CONFIG_H"] = true
		b.macros["_GNU_SOURCE"] = b.macros["_GNU_SOURCE"] || strings.Contains(text, "AC_USE_SYSTEM_EXTENSIONS")
	}
	b.ForcesHeader = b.ForcesHeader || forcesHeader.MatchString(text)
	b.Relaxes = b.Relaxes || relaxes.MatchString(text)
	b.NamesStandard = b.NamesStandard || lateStandard.MatchString(text)
	b.LinksLibraries = b.LinksLibraries || linksLibrary.MatchString(text)
}

// isPartOfLarger reports whether a folder's CMakeLists.txt is one that another adds to its own project.
func (b Build) isPartOfLarger(root string) bool {
	text, ok := b.texts[filepath.Join(root, "CMakeLists.txt")]
	return ok && !wholeCMake.MatchString(text)
}

// MayDefine reports whether the build may give some file a macro.
func (b Build) MayDefine(macro string) bool { return b.macros[macro] }

// Says reports whether a build file has some text.
func (b Build) Says(text string) bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(b.texts)), func(all string) bool {
		return strings.Contains(all, text)
	})
}

var (
	opensBlock  = regexp.MustCompile(`^(?:ifn?(?:eq|def)\b|define\s|(?i:if|foreach|while|function|macro)\s*\()`)
	closesBlock = regexp.MustCompile(`^(?i:end(?:if|ef|foreach|while|function|macro))\b`)
	givesFlags  = regexp.MustCompile(`^(?:(?:override |export )?(?:C|CPP|CXX)FLAGS\s*[+:?]*=|` +
		`(?i:add_definitions|add_compile_options)\s*\(|(?i:set)\s*\(CMAKE_(?:C|CXX)_FLAGS\s)`)
	givesMacros = regexp.MustCompile(
		`^(?i:add_compile_definitions\s*\(|(target_compile_definitions)\s*\(\s*\S+)([^)]*)`)
	target     = regexp.MustCompile(`(?i)add_(?:executable|library)\s*\(`)
	plainMacro = regexp.MustCompile(`^_*[A-Z][A-Z\d_]*(?:=\d+)?$`)
)

// SureMacros returns the macros that a Makefile or a CMakeLists.txt at or above a file gives it in any case, as NAME or
// NAME=NUMBER. They need no trust, since the file could as well define them itself.
func (b Build) SureMacros(path string) (macros []string) {
	for folder := filepath.Dir(path); folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		for _, name := range []string{"CMakeLists.txt", "GNUmakefile", "Makefile", "makefile"} {
			if text, ok := b.texts[filepath.Join(folder, name)]; ok {
				macros = append(unconditionalMacros(text), macros...)
				break // a project that has two builds is built by one
			}
		}
	}
	return slices.DeleteFunc(macros, func(macro string) bool {
		return !plainMacro.MatchString(macro) || macro == "PRIVATE" || macro == "PUBLIC" || macro == "INTERFACE"
	})
}

func unconditionalMacros(text string) (macros []string) {
	depth := 0
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		listed := givesMacros.FindStringSubmatch(line)
		switch {
		case opensBlock.MatchString(line):
			depth++
		case closesBlock.MatchString(line):
			depth--
		case depth > 0 || strings.Contains(line, "$<") || strings.Contains(line, "$(if"):
		case givesFlags.MatchString(line):
			for _, match := range macroFlag.FindAllStringSubmatch(line, -1) {
				macros = append(macros, match[1]+strings.TrimSuffix(match[2], `"`))
			}
		case listed != nil && (listed[1] == "" || len(target.FindAllString(text, 2)) == 1):
			macros = append(macros, strings.Fields(strings.ReplaceAll(listed[2], "-D", ""))...)
		}
	}
	return macros
}
