package java

import (
	"fmt"
	"hash/crc32"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"darn/analysis/internal/runner"
	"darn/analysis/internal/toolchain"
	"darn/analysis/syntax"
)

var running = runner.Runner{
	Recipe:      recipe,
	Readers:     strings.Fields("next nextInt nextLong nextDouble nextFloat nextBoolean nextLine readLine readln"),
	Linkage:     linkage,
	PlainSource: true,
	Probes:      probes,
	Chooser:     chooser,
	Harness:     junit,
}

// These flags make a JVM start sooner.
const serialCollector, quickJIT = "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"

// quickJava returns the start of a command line for the java that belongs to a javac.
func quickJava(javac toolchain.Options) []string {
	return []string{Beside(javac.Command[0]), serialCollector, quickJIT, "-XX:-UsePerfData", "-Xmx512m"}
}

const inUTF8 = "-Dfile.encoding=UTF-8"

func recipe(p runner.Program) runner.Recipe {
	classes := strings.Join(append([]string{"."}, libraries()...), string(filepath.ListSeparator))
	return runner.Recipe{
		Build: func(scratch string) []string {
			quick := []string{"-J" + serialCollector, "-J" + quickJIT}
			return slices.Concat(p.Compiler.Command, quick, javacArguments(p, scratch))
		},
		Run:         append(quickJava(p.Compiler), inUTF8, "-cp", classes, mainClass(p.Sources[0])),
		OutOfMemory: "java.lang.OutOfMemoryError",
		Crash:       `Exception in thread "`,
		ForkServer:  host(p),
	}
}

// javacArguments build the copies of a program's files in the folder that holds them.
func javacArguments(p runner.Program, scratch string) []string {
	_, root := Package(p.Path, p.File.Text)
	args := []string{"-proc:none", "-nowarn", "-encoding", "UTF-8", "-sourcepath", root, "-d", scratch}
	for _, source := range p.Sources {
		args = append(args, filepath.Join(scratch, filepath.Base(source.Path)))
	}
	return args
}

var probes = &runner.Probes{
	Call: "DarnCoverage.hit(%d);",
	Mark: mark,
	Wrap: func(text, record string) string {
		own := fmt.Sprintf("DarnCoverage%x", crc32.ChecksumIEEE([]byte(text))) // a package may have many
		return strings.ReplaceAll(text+fmt.Sprintf(recorder, strconv.Quote(record)), "DarnCoverage", own)
	},
}

var (
	testAnnotation    = regexp.MustCompile(`@[\w.]*(?:Test|TestFactory|TestTemplate|Theory)\b`)
	fixtureAnnotation = regexp.MustCompile(`@[\w.]*Before(?:Each|All|Class)?\b`)
)

// mark names a test's class as it runs, since several may inherit one test.
func mark(function *syntax.Node) (runner.Part, string) {
	modifiers, name := function.Item(0).Text(), function.Name()
	call := "DarnCoverage.test(%d, getClass().getName());"
	if slices.Contains(strings.Fields(modifiers), "static") {
		call = `DarnCoverage.test(%d, "");`
	}
	switch {
	case function.Get("type") == nil: // a constructor
	case fixtureAnnotation.MatchString(modifiers) || name == "setUp":
		return runner.Fixture, call
	case testAnnotation.MatchString(modifiers):
		return runner.Test, call
	case strings.HasPrefix(name, "test") && len(function.Get("parameters").Items()) == 0:
		return runner.Test, call
	}
	return runner.NoPart, ""
}

// recorder keeps the current test in a system property. For the JUnit harness, it also saves the JVM's properties, the
// classes that call the program, and the jars of JUnit's that a build tool adds to the class path.
const recorder = `
class DarnCoverage {
	static final java.util.Map<Integer, String> seen = new java.util.concurrent.ConcurrentHashMap<>();
	static final java.util.Set<String> callers = new java.util.HashSet<>();
	static void test(int n, String type) {
		System.setProperty("darn.test", n + " " + type);
		write(-1, n + " " + type);
	}
	static void hit(int n) {
		String test = System.getProperty("darn.test", "0");
		if (seen.get(n) != test) write(n, test);
	}
	static synchronized void write(int n, String test) {
		int known = callers.size();
		if (seen.put(n, test) == null && n >= 0)
			for (StackTraceElement e : new Throwable().getStackTrace()) callers.add(e.getClassName());
		try (java.io.OutputStream o = new java.io.FileOutputStream(%[1]s, true)) {
			o.write((n + " " + test + "\n").getBytes("UTF-8"));
			if (callers.size() > known) describe();
		} catch (java.io.IOException e) {}
	}
	static void describe() throws java.io.IOException {
		java.util.Properties p = new java.util.Properties();
		for (String name : System.getProperties().stringPropertyNames()) p.put(name, System.getProperty(name, ""));
		p.put("darn.callers", " " + callers);
		p.put("darn.assertions", "" + DarnCoverage.class.desiredAssertionStatus());
		String jars = "";
		for (String name : "platform.launcher.Launcher platform.engine.TestEngine jupiter.engine.JupiterTestEngine".split(" ")) {
			try {
				Class<?> type = Class.forName("org.junit." + name, false, DarnCoverage.class.getClassLoader());
				java.net.URI jar = type.getProtectionDomain().getCodeSource().getLocation().toURI();
				jars += java.io.File.pathSeparator + new java.io.File(jar);
			} catch (Exception | LinkageError e) {}
		}
		p.put("darn.jars", jars);
		try (java.io.OutputStream o = new java.io.FileOutputStream(%[1]s + "` + jvmRecord + `")) {
			p.store(o, null);
		}
	}
}
`

var chooser = &runner.Chooser{
	Choice:     "DarnChoice.made",
	Uncopyable: []string{"explicit_constructor_invocation", "labeled_statement"},
	After: `
class DarnChoice {
	static final int made = choose(System.getenv("` + runner.ProofVariable + `"));
	static int choose(String proof) {
		if (proof != null) Runtime.getRuntime().halt(new java.io.File(proof).mkdir() ? 1 : 2);
		return Integer.parseInt(System.getenv("` + runner.ChoiceVariable + `"));
	}
}
`,
}
