package compiler

import (
	"context"
	_ "embed"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"darn/analysis"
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
		args: []string{JavaBeside(o.Command[0]), "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-Xmx512m", "-Xss8m"},
		name: "Check.java", script: checkJava,
		request: func(path string, lines analysis.Lines, text string) []string {
			if path == "" {
				return []string{"", "", "false", string(lines.Plain())}
			}
			roots, built := sourceRoots(path, text)
			return []string{filepath.Base(path), strings.Join(roots, "\n"), fmt.Sprint(built), string(lines.Plain())}
		},
	}
	return h, h.start()
}

// JavaBeside returns the java of a javac's JDK.
func JavaBeside(javac string) string {
	return filepath.Join(filepath.Dir(javac), "java"+filepath.Ext(javac))
}

var javaPackage = regexp.MustCompile(`(?m)^\W*package\s+([\w.]+)`)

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
