package java

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/internal/toolchain"
)

// The build tools that can be asked for a project's libraries.
const maven, gradle = "Maven", "Gradle"

var (
	toolOf     = map[string]string{"pom.xml": maven, "build.gradle": gradle, "build.gradle.kts": gradle}
	topFiles   = []string{"pom.xml", "build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts"}
	otherFiles = []string{"gradle.properties", "gradle/libs.versions.toml", ".mvn/maven.config"}
	// generates matches a build that may have classes which are in no Java source and no library.
	generates = regexp.MustCompile(`(?i)generat(?:e-(?:test-)?sources|ed|or)|annotationProcessor|antlr|` +
		`javacc|protobuf|lombok|auto-?value|immutables|mapstruct|dagger|jaxb2|avro|querydsl|jooq|modello|` +
		`templating|modelgen|add-source|sourceDirectory|kotlin[-("]|groovy|scala|android`)
)

// module is the part of a project that a file is built in. Its zero value means that no build tool is in sight.
type module struct {
	folder, top string
	tool        string // empty for Ant
	definition  string // the build files from the folder up to the top
}

func moduleOf(path string) module {
	folder, name := toolchain.BuildRoot(path, "pom.xml", "build.gradle", "build.gradle.kts", "build.xml")
	if path == "" || folder == "" {
		return module{}
	}
	m := module{folder: folder, top: toolchain.TopOfBuild(folder, topFiles...), tool: toolOf[name]}
	for ; len(folder) >= len(m.top); folder = filepath.Dir(folder) {
		for _, name := range slices.Concat(topFiles, otherFiles) {
			m.definition += toolchain.ReadStart(filepath.Join(folder, name))
		}
	}
	return m
}

// sourceRoots returns where the module keeps its classes by convention, and then where the other modules do.
func (m module) sourceRoots() (roots []string) {
	if m.folder == "" {
		return nil
	}
	add := func(folder string, patterns ...string) {
		for _, pattern := range patterns {
			found, _ := fs.Glob(os.DirFS(folder), pattern) // the patterns are well formed
			for _, inner := range found {
				roots = append(roots, filepath.Join(folder, inner))
			}
		}
	}
	add(m.folder, "src/main/java", "src/test/java", "target/generated-*sources/*", "build/generated/source*/*/*/*")
	if m.top != m.folder {
		add(m.top, "*/src/main/java", "*/*/src/main/java")
	}
	return roots
}

// projectCompiler is the helper, with the libraries of the projects that are trusted.
type projectCompiler struct {
	toolchain.Compiler
	tools *inquiries // nil without trust
}

func (c *projectCompiler) Check(ctx context.Context, path string, texts []string) ([]toolchain.Report, error) {
	if q := c.inquire(moduleOf(path)); q != nil {
		select {
		case <-q.done:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	return c.Compiler.Check(ctx, path, texts)
}

func (c *projectCompiler) Close() {
	if c.tools != nil {
		c.tools.close()
	}
	c.Compiler.Close()
}

// inquire returns nil if the module's tool may not be asked.
func (c *projectCompiler) inquire(m module) *inquiry {
	if c.tools == nil || m.tool == "" {
		return nil
	}
	return c.tools.begin(m)
}

// answer returns what the module's tool has said, and whether it has.
func (c *projectCompiler) answer(m module) (paths classPaths, known bool, err error) {
	q := c.inquire(m)
	if q == nil {
		return paths, false, nil
	}
	select {
	case <-q.done:
		return q.paths, q.err == nil, q.err
	default: // a build file changed a moment ago
		return paths, false, nil
	}
}

// request gives the helper a file's name, its source roots, whether darn sees all of its build, its text, its
// libraries, and whether nothing but javac would build it.
func (c *projectCompiler) request(path string, lines analysis.Lines, text, version string) []string {
	plain := asUTF8(lines, path, version)
	if path == "" {
		return []string{"", "", "false", plain, strings.Join(libraries(), "\n"), "false"}
	}
	m := moduleOf(path)
	paths, known, _ := c.answer(m)
	_, own := Package(path, text)
	roots := slices.Concat([]string{own}, paths.Sources, m.sourceRoots())
	name := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	complete := known && !generates.MatchString(m.definition)
	alone := m.folder == "" && !inEditorsProject(own)
	jars := strings.Join(slices.Concat(paths.Libraries, libraries()), "\n")
	return []string{name, strings.Join(roots, "\n"), fmt.Sprint(complete), plain, jars, fmt.Sprint(alone)}
}

var missingPackage = regexp.MustCompile(`^package ([\w.]+) does not exist`)

func (c *projectCompiler) gap(path string, lines analysis.Lines, doubtful []toolchain.Error) toolchain.Gap {
	gap := toolchain.Gap{What: toolchain.Withheld(doubtful, lines, "a library or a generated class")}
	if match := missingPackage.FindStringSubmatch(doubtful[0].Message); match != nil {
		gap.What = fmt.Sprintf("the package %s was not found, so the code that uses it was skipped", match[1])
	}
	m := moduleOf(path)
	switch _, known, err := c.answer(m); {
	case m.tool == "":
		gap.Remedy = "For a full check, put the project's libraries on your CLASSPATH."
	case err != nil:
		gap.Remedy = fmt.Sprintf("%s could not list the project's libraries (%v). "+
			"Mend that, or put them on your CLASSPATH.",
			m.tool, err)
	case known:
		gap.Remedy = fmt.Sprintf("darn runs no generator of code. It reads the sources that %s has generated, "+
			"and the classes on your CLASSPATH.", m.tool)
	default:
		gap.Trust = m.top
		gap.Remedy = fmt.Sprintf("For a full check, let darn ask %s for the libraries: "+
			"pass --trust, or run 'darn trust' on %s.",
			m.tool, m.top)
	}
	return gap
}
