package java

import (
	_ "embed"
	"slices"

	"darn/analysis"
	"darn/analysis/internal/runner"
	"darn/analysis/internal/toolchain"
	"darn/analysis/syntax"
)

//go:embed Warm.java
var warmJava []byte

const jvmRecord = ".jvm"

// junit stands in for a command that runs JUnit 4 or 5, which costs a second or, with Maven, many. The coverage probes
// record the JVM that the command starts, and candidates then run in JVMs like it that stay warm.
var junit = &runner.Harness{
	Script:       toolchain.Script{Name: "DarnWarm.java", Text: warmJava},
	RecordSuffix: jvmRecord,
	Prepare:      interruptible,
	Command: func(javac toolchain.Options, files runner.HarnessFiles) []string {
		return append(quickJava(javac), files.Script, files.Record, files.Original, files.Project, files.Output, files.Tests)
	},
}

// interruptible has each loop and method end when its thread is interrupted, since Java cannot kill a thread.
func interruptible(text string) (string, error) {
	const check = "{if (Thread.currentThread().isInterrupted()) throw new Error();"
	file, err := syntax.Java.Parse(text)
	if err != nil {
		return "", err
	}
	root, err := file.Tree()
	var edits analysis.Edits
	for n := range root.All("function", "for", "each", "while", "do") {
		if body := n.Get("body"); body != nil && !body.Item(0).Is("explicit_constructor_invocation") {
			start := analysis.Span{Start: body.Start, End: body.Start}
			end := analysis.Span{Start: body.End, End: body.End}
			edits = append(edits, analysis.Edit{Span: start, Text: check}, analysis.Edit{Span: end, Text: "}"})
		}
	}
	slices.SortStableFunc(edits, func(a, b analysis.Edit) int { return a.Start - b.Start })
	return edits.Apply(text), err
}
