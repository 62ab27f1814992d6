package compiler

import (
	"context"
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"unicode/utf8"

	"darn/analysis"
	"darn/analysis/internal/process"
)

var javaToolchain = toolchain{
	what:  "Java compiler",
	names: []string{"javac"},
	install: map[string]string{
		"linux": "run 'sudo apt install default-jdk' (Debian, Ubuntu) or 'sudo dnf install java-latest-openjdk-devel' (Fedora)",
		"":      "get a JDK, version 11 or later, from adoptium.net",
	},
	start: startJava,
}

//go:embed helpers/Check.java
var checkJava []byte

// startJava runs the javac of the user's JDK inside that JDK's java.
func startJava(_ context.Context, o Options) (Compiler, error) {
	h := &helper{
		command: process.Command{
			Args: []string{JavaBeside(o.Command[0]), "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-Xmx512m", "-Xss8m"},
			Env:  []string{"CLASSPATH="}, // or java would start the plugins there as it compiles the helper
		},
		name: "Check.java", script: checkJava,
		request: func(path string, lines analysis.Lines, text string) []string {
			if path == "" {
				return []string{"", "", "false", asUTF8(lines), classPath()}
			}
			roots, built := sourceRoots(path, text)
			name := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
			return []string{name, strings.Join(roots, "\n"), fmt.Sprint(built), asUTF8(lines), classPath()}
		},
	}
	return h.open()
}

// asUTF8 puts a letter for each byte of another encoding, so that offsets stay as they are.
func asUTF8(lines analysis.Lines) string {
	text := lines.Plain()
	for at := 0; at < len(text); {
		r, size := utf8.DecodeRune(text[at:])
		if r == utf8.RuneError && size == 1 {
			text[at] = 'x'
		}
		at += size
	}
	return string(text)
}

// classPath returns the libraries that the user's own javac would see, one on each line.
func classPath() string {
	var libraries []string
	for _, entry := range process.Absolute(os.Getenv("CLASSPATH")) {
		jars := []string{entry}
		if filepath.Base(entry) == "*" {
			jars, _ = filepath.Glob(entry + ".[jJ][aA][rR]") // a bad pattern matches none
		}
		libraries = append(libraries, jars...)
	}
	return strings.Join(libraries, "\n")
}

// JavaBeside returns the java of a javac's JDK. The one beside a link to it may be another version's, with no compiler.
func JavaBeside(javac string) string {
	if target, err := filepath.EvalSymlinks(javac); err == nil && filepath.Base(target) == filepath.Base(javac) {
		javac = target
	}
	return filepath.Join(filepath.Dir(javac), "java"+filepath.Ext(javac))
}

// javaPackage looks past only spaces and comments, so that it takes no declaration that is commented out.
var javaPackage = regexp.MustCompile(`^(?:[\s\x{FEFF}]|//[^\r\n]*[\r\n]|/\*[^*]*\*+(?:[^/*][^*]*\*+)*/)*package\s+([\pL\pN_$.]+)`)

// JavaPackage returns a file's package, and the folder that the package's own folders stand in.
func JavaPackage(path, text string) (name, root string) {
	root, _ = filepath.Abs(filepath.Dir(path)) // with no working directory, there are no fellow classes to find
	if match := javaPackage.FindStringSubmatch(text); match != nil {
		name = match[1]
		root = strings.TrimSuffix(root, string(filepath.Separator)+filepath.FromSlash(strings.ReplaceAll(name, ".", "/")))
	}
	return name, root
}

// sourceRoots returns the folders that hold a file's fellow classes, and whether a build tool may supply others.
func sourceRoots(path, text string) (roots []string, built bool) {
	_, own := JavaPackage(path, text)
	root, _ := buildRoot(path, "pom.xml", "build.gradle", "build.gradle.kts", "build.xml")
	if root == "" {
		return []string{own}, false
	}
	src := filepath.Join(root, "src")
	return []string{own, filepath.Join(src, "main", "java"), filepath.Join(src, "test", "java")}, true
}
