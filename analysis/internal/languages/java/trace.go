package java

import (
	"cmp"
	"context"
	_ "embed"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/crash"
	"darn/analysis/internal/probe"
	"darn/analysis/internal/tracing"
	"darn/analysis/syntax"
)

//go:embed DarnProbe.java
var probeSource []byte

// tracer runs a program as it is, and reads the line and the calls from its stack trace. For the values it runs a
// copy with probes.
type tracer struct {
	tracing.Program
	scratch string
}

// trace builds a program so that its crashes can be explained.
func trace(ctx context.Context, p tracing.Program, scratch string) (*tracing.Traced, error) {
	t := &tracer{p, scratch}
	launch, err := t.build(ctx, "plain", p.Sources)
	return &tracing.Traced{Launch: launch, Report: stackTrace, Explain: t.explain}, err
}

// build compiles copies of the sources in a folder of the scratch folder.
func (t *tracer) build(ctx context.Context, name string, sources []tracing.Source) (tracing.Launch, error) {
	folder := filepath.Join(t.scratch, name)
	main := t.Sources[0]
	ownPackage, root := Package(main.Path, main.Text)
	classes := strings.Join(slices.Concat([]string{folder}, libraries()), string(os.PathListSeparator))
	args := slices.Concat(t.Command, []string{"-J" + serialCollector, "-J" + quickJIT, "-g", "-proc:none", "-nowarn"},
		[]string{"-encoding", "UTF-8", "-cp", classes, "-sourcepath", root, "-d", folder})
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return tracing.Launch{}, err
	}
	for _, source := range sources {
		copied := filepath.Join(folder, filepath.Base(source.Path))
		if err := os.WriteFile(copied, analysis.NewLines(source.Text).Plain(), 0o600); err != nil {
			return tracing.Launch{}, err
		}
		args = append(args, copied)
	}
	class := strings.TrimSuffix(filepath.Base(main.Path), filepath.Ext(main.Path))
	class = strings.TrimPrefix(ownPackage+"."+class, ".")
	// A JVM stops recording the stack of an exception that is thrown often, unless it is told not to.
	run := []string{Beside(t.Command[0]), serialCollector, "-XX:-UsePerfData", "-XX:-OmitStackTraceInFastThrow",
		"-Xmx512m", "-Dfile.encoding=UTF-8", "-cp", classes, class}
	return tracing.Launch{Args: run}, tracing.Build(ctx, args, t.Dir, t.scratch)
}

// buildProbed watches the statements at a frame or, given none, every loop.
func (t *tracer) buildProbed(ctx context.Context, at *crash.Frame) (tracing.Launch, *probe.Plan, error) {
	plan := &probe.Plan{}
	sources := slices.Clone(t.Sources)
	for i, source := range sources {
		line := -1
		if at != nil && at.Path != source.Path {
			continue
		} else if at != nil {
			line = at.Line
		}
		file, err := syntax.Java.Parse(source.Text)
		if err == nil {
			sources[i].Text, err = instrumenter{plan, source.Path, file, line}.text()
		}
		if err != nil {
			return tracing.Launch{}, nil, err
		}
	}
	sources = append(sources, tracing.Source{Path: "DarnProbe.java", Text: string(probeSource)})
	launch, err := t.build(ctx, "probed", sources)
	return launch, plan, err
}

func (t *tracer) explain(ctx context.Context, ended tracing.Ended, again tracing.Rerun) (*crash.Crash, error) {
	if ended.Stopped {
		return t.explainStopped(ctx, ended, again)
	}
	c := readException(t.Sources, ended.Errors)
	if c == nil || ended.Status == 0 {
		return nil, nil
	}
	if len(c.Calls) == 0 || c.Kind == crash.OutOfMemory {
		return c, nil
	}
	launch, plan, err := t.buildProbed(ctx, &c.Calls[0])
	if err != nil {
		return c, ctx.Err() // what the stack trace told still stands
	}
	second, err := again(ctx, launch, probe.RerunLimit(ended.Busy))
	if err != nil {
		return nil, err
	}
	record := plan.Read(second.Errors)
	if repeated := readException(t.Sources, second.Errors); isSame(c, repeated) {
		addValues(c, record.At(record.LatestSite()))
	}
	return c, nil
}

func isSame(first, second *crash.Crash) bool {
	if second == nil || len(second.Calls) == 0 || !probe.SamePlace(first.Calls[0], second.Calls[0]) {
		return false
	}
	// A probe changes how the JVM describes what is null.
	return first.Message == second.Message || first.Kind == crash.NullValue && second.Kind == first.Kind
}

func addValues(c *crash.Crash, statement probe.Statement) {
	c.Values = statement.Values()
	latest := func(matches func(crash.Value) bool) *crash.Value {
		return statement.Find(func(_ probe.Role, v crash.Value) bool { return matches(v) })
	}
	switch c.Kind {
	case crash.OutOfRange:
		c.Subject, c.Index = statement.OutOfRange()
	case crash.NullValue:
		c.Subject = cmp.Or(statement.Holding(probe.Dereferenced, "null"), statement.Holding(probe.Plain, "null"))
	case crash.DivisionByZero:
		c.Subject = statement.Holding(probe.Divisor, "0")
	case crash.BadSize:
		c.Subject = latest(func(v crash.Value) bool { return strings.HasSuffix(c.Message, ": "+v.Text) })
	case crash.BadInput:
		if strings.HasPrefix(c.Message, "NumberFormat") { // a Scanner keeps what it refused to itself
			c.Subject = latest(func(v crash.Value) bool { return v.Type == "String" })
		}
	}
}

func (t *tracer) explainStopped(ctx context.Context, ended tracing.Ended, again tracing.Rerun) (*crash.Crash, error) {
	launch, plan, err := t.buildProbed(ctx, nil)
	if err != nil {
		return nil, ctx.Err()
	}
	launch.Env = append(launch.Env, probe.WatchSetting(ended.Busy))
	second, err := again(ctx, launch, probe.RerunLimit(ended.Busy))
	if err != nil {
		return nil, err
	}
	record := plan.Read(second.Errors)
	_, stack, _ := strings.Cut(second.Errors, "darn-probe stack")
	record.Calls, _ = readStack(t.Sources, stack)
	return record.Stopped(ended.InputOpen), nil
}
