package java

import (
	_ "embed"
	"os"
	"slices"
	"strings"
	"time"

	"darn/analysis/internal/runner"
	"darn/analysis/internal/toolchain"
)

//go:embed DarnHost.java
var hostJava []byte

// noClasses is a class path with nothing on it. An empty one would mean the working directory.
const noClasses = "darn-no-classes"

// hostFlags suit a JVM that loads a program anew for each run. A JVM that lacks one goes on without it.
var hostFlags = []string{
	"-XX:+IgnoreUnrecognizedVMOptions", "-XX:+UnlockDiagnosticVMOptions",
	"-XX:-BytecodeVerificationRemote", // javac has just written the classes
	"-XX:-DontCompileHugeMethods",     // as are those that hold many candidates
	"-Xms96m", "-Xmn48m",
	"-cp", noClasses, // or the program's own classes would stand in for those that the host imports
}

// host keeps a JVM warm, which builds a program and runs it on examples.
func host(p runner.Program) *runner.ForkServer {
	classes := strings.Join(append([]string{noClasses}, libraries()...), string(os.PathListSeparator))
	own := slices.DeleteFunc(slices.Clone(p.Compiler.Command[1:]), func(flag string) bool {
		return strings.HasPrefix(flag, "-J")
	})
	return &runner.ForkServer{
		Interpreter: slices.Concat(quickJava(p.Compiler), []string{inUTF8}, hostFlags),
		Script:      toolchain.Script{Name: "DarnHost.java", Text: hostJava},
		Arguments:   []string{mainClass(p.Sources[0])},
		Builder: &runner.Builder{
			Arguments: func(scratch string) []string {
				return slices.Concat([]string{"-cp", classes, "-Xmaxerrs", "1000"}, own, javacArguments(p, scratch))
			},
			FromSaved: func(path string) []string { return []string{"-cp", path, "DarnHost"} },
			StartUp:   500 * time.Millisecond,
		},
	}
}
