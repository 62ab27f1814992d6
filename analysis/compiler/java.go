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

// startJava runs the javac of the user's JDK inside that JDK's java, which stands beside it.
func startJava(_ context.Context, o Options) (Compiler, error) {
	javac := o.Command[0]
	java := filepath.Join(filepath.Dir(javac), "java"+filepath.Ext(javac))
	h := &helper{
		args: []string{java, "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-Xmx512m", "-Xss8m"},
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

var javaPackage = regexp.MustCompile(`(?m)^\W*package\s+([\w.]+)`)

// sourceRoots returns the folders that hold a file's fellow classes, and whether a build tool may supply others.
func sourceRoots(path, text string) (roots []string, built bool) {
	own, err := filepath.Abs(filepath.Dir(path))
	if err != nil {
		return nil, false
	}
	if match := javaPackage.FindStringSubmatch(text); match != nil {
		own = strings.TrimSuffix(own, string(filepath.Separator)+filepath.FromSlash(strings.ReplaceAll(match[1], ".", "/")))
	}
	root, _ := buildRoot(path, "pom.xml", "build.gradle", "build.gradle.kts", "build.xml")
	if root == "" {
		return []string{own}, false
	}
	src := filepath.Join(root, "src")
	return []string{own, filepath.Join(src, "main", "java"), filepath.Join(src, "test", "java")}, true
}
