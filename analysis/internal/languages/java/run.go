package java

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"darn/analysis/internal/runner"
	"darn/analysis/internal/toolchain"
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
	Wrap: func(text, record string) string { return text + fmt.Sprintf(recorder, strconv.Quote(record)) },
}

// recorder also saves the JVM's properties and the classes that call the program, for the JUnit harness.
const recorder = `
class DarnCoverage {
	static final boolean[] seen = new boolean[1 << 20];
	static final java.util.Set<String> callers = new java.util.HashSet<>();
	static synchronized void hit(int n) {
		if (seen[n]) return;
		seen[n] = true;
		int known = callers.size();
		for (StackTraceElement e : new Throwable().getStackTrace()) callers.add(e.getClassName());
		try (java.io.Writer w = new java.io.FileWriter(%[1]s, true)) {
			w.write(n + "\n");
			if (callers.size() == known) return;
			java.util.Properties p = (java.util.Properties) System.getProperties().clone();
			p.put("darn.callers", " " + callers);
			p.put("darn.assertions", "" + DarnCoverage.class.desiredAssertionStatus());
			try (java.io.OutputStream o = new java.io.FileOutputStream(%[1]s + "` + jvmRecord + `")) {
				p.store(o, null);
			}
		} catch (java.io.IOException e) {}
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
