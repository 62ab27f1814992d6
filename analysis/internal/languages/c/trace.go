package c

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/crash"
	"darn/analysis/internal/probe"
	"darn/analysis/internal/tracing"
)

var (
	//go:embed helpers/probe.h
	probeHeader []byte
	//go:embed helpers/probe.c
	probeSource []byte
)

const (
	// The sanitizers reserve terabytes, so they must keep the memory limit themselves.
	traceOptions = "abort_on_error=1:detect_leaks=0:hard_rss_limit_mb=2048:allocator_may_return_null=1"
	// A probed run handles its own signals, and has no use for the sanitizers' stacks.
	probedOptions = traceOptions + ":symbolize=0:handle_segv=0:handle_sigbus=0:handle_sigfpe=0:use_sigaltstack=0" +
		":allow_user_segv_handler=1"
	reportName = "report"
)

// tracer runs a program as it is, with the sanitizers if the compiler has them. If that run fails, it runs a copy
// with probes, which gives the values, and the line too where there are no sanitizers.
type tracer struct {
	tracing.Program
	driver    Driver
	scratch   string
	sanitized bool
}

// Trace builds a program so that its crashes can be explained.
func (d Driver) Trace(ctx context.Context, p tracing.Program, scratch string) (*tracing.Traced, error) {
	t := &tracer{Program: p, driver: d, scratch: scratch, sanitized: true}
	texts := make([]string, len(p.Sources))
	for i, source := range p.Sources {
		texts[i] = source.Text
	}
	program, err := t.build(ctx, "plain", texts)
	if _, refused := errors.AsType[*tracing.BuildError](err); refused {
		t.sanitized = false
		program, err = t.build(ctx, "plain", texts)
	}
	if err != nil {
		return nil, err
	}
	// The report goes to a file, since a page of it would bury what the program printed.
	options := fmt.Sprintf(`%s:color=never:log_path="%s"`, traceOptions, filepath.Join(scratch, reportName))
	// Some of it comes on the error stream all the same, as does a failed assertion. Those name the copy of the source.
	report := regexp.MustCompile(`AddressSanitizer|(?:\S+: )?` + regexp.QuoteMeta(scratch))
	launch := t.launch(program, options)
	return &tracing.Traced{Launch: launch, Report: report, Explain: t.explain, Recreate: t.recreate}, nil
}

func (t *tracer) launch(program, options string) tracing.Launch {
	env := []string{"ASAN_OPTIONS=" + options, "UBSAN_OPTIONS=" + options}
	return tracing.Launch{Args: []string{program}, Env: env, LimitsOwnMemory: t.sanitized}
}

// build compiles a text for each source, in a folder of the scratch folder, and returns the program's path.
func (t *tracer) build(ctx context.Context, name string, texts []string, more ...string) (string, error) {
	folder := filepath.Join(t.scratch, name)
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return "", err
	}
	args := slices.Concat(t.Command, []string{"-iquote", filepath.Dir(t.Sources[0].Path), "-x", t.driver.Dialect})
	for i, source := range t.Sources {
		copied := filepath.Join(folder, filepath.Base(source.Path))
		if err := os.WriteFile(copied, analysis.NewLines(texts[i]).Plain(), 0o600); err != nil {
			return "", err
		}
		if !t.driver.isHeader(copied) {
			args = append(args, copied)
		}
	}
	program := filepath.Join(folder, "program.exe")
	args = slices.Concat(args, []string{"-x", "none"}, t.Flags, more, []string{"-w", "-pipe", "-o", program, "-lm"})
	if t.sanitized {
		args = append(args, Sanitizer.Flags...)
	}
	return program, tracing.Build(ctx, args, t.Dir, t.scratch)
}

// buildProbed makes do with the probes of lines if those of values do not compile.
func (t *tracer) buildProbed(ctx context.Context, linesOnly bool) (string, *probe.Plan, error) {
	plan := &probe.Plan{}
	texts := make([]string, len(t.Sources))
	for i, source := range t.Sources {
		file, err := t.driver.Syntax.Parse(source.Text)
		if err == nil {
			texts[i], err = instrumenter{plan, source.Path, file, linesOnly}.text()
		}
		if err != nil {
			return "", nil, err
		}
		texts[i] = "#include \"../darn-probe.h\"\n#line 1\n" + texts[i]
	}
	recorder, err := t.buildRecorder(ctx, plan)
	if err != nil {
		return "", nil, err
	}
	program, err := t.build(ctx, "probed", texts, recorder)
	if _, refused := errors.AsType[*tracing.BuildError](err); refused && !linesOnly {
		return t.buildProbed(ctx, true)
	}
	return program, plan, err
}

// buildRecorder compiles helpers/probe.c apart from the program, since sanitizing it would double the time.
func (t *tracer) buildRecorder(ctx context.Context, plan *probe.Plan) (object string, err error) {
	source := filepath.Join(t.scratch, "darn-probe.c")
	header := filepath.Join(t.scratch, "darn-probe.h")
	err = errors.Join(os.WriteFile(source, probeSource, 0o600), os.WriteFile(header, probeHeader, 0o600))
	if err != nil {
		return "", err
	}
	object = filepath.Join(t.scratch, "darn-probe.o")
	counts := []string{fmt.Sprint("-DDARN_SITES=", len(plan.Sites)), fmt.Sprint("-DDARN_WATCHES=", len(plan.Watches))}
	// The user's flags may choose the processor. They may also name sources and libraries, which "-c" would refuse.
	target := slices.DeleteFunc(slices.Clone(t.Flags), func(flag string) bool { return !strings.HasPrefix(flag, "-m") })
	args := slices.Concat(t.Command, target, counts, []string{"-w", "-pipe", "-c", source, "-o", object})
	if t.sanitized {
		args = append(args, "-DDARN_SANITIZED")
	}
	return object, tracing.Build(ctx, args, t.Dir, t.scratch)
}

func (t *tracer) explain(ctx context.Context, ended tracing.Ended, again tracing.Rerun) (*crash.Crash, error) {
	reported := readReport(t.Sources, ended.Status, ended.Errors+t.takeReports())
	if ended.Stopped {
		reported = nil // the signal was darn's or the user's
	} else if reported == nil {
		return nil, nil
	}
	program, plan, err := t.buildProbed(ctx, false)
	if err != nil {
		return reported, ctx.Err() // what the run itself told still stands
	}
	launch := t.launch(program, probedOptions)
	if ended.Stopped {
		launch.Env = append(launch.Env, probe.WatchSetting(ended.Busy))
	}
	second, err := again(ctx, launch, probe.RerunLimit(ended.Busy))
	if err != nil {
		return nil, err
	}
	record := plan.Read(second.Errors)
	if ended.Stopped {
		return record.Stopped(ended.InputOpen), nil
	}
	return withRecord(reported, plan, record), nil
}

// withGarbage has gcc 12 and clang fill unset variables with bytes that make no good pointer or index.
const withGarbage = "-ftrivial-auto-var-init=pattern"

// recreate runs the probes with no sanitizers, which move variables about and so can hide a crash. The probes move
// them too, so an unset variable is then made to hold garbage.
func (t *tracer) recreate(ctx context.Context, status int, again tracing.Rerun) (*crash.Crash, error) {
	reported := readReport(t.Sources, status, "")
	if reported == nil {
		return nil, nil
	}
	bare := *t
	bare.sanitized = false
	for _, flags := range [][]string{t.Flags, append(slices.Clip(t.Flags), withGarbage)} {
		bare.Flags = flags
		program, plan, err := bare.buildProbed(ctx, false)
		if err != nil {
			return nil, ctx.Err()
		}
		second, err := again(ctx, bare.launch(program, probedOptions), probe.RerunLimit(0))
		if err != nil {
			return nil, err
		}
		record := plan.Read(second.Errors)
		isAlike := (record.Why == "zero") == (reported.Kind == crash.DivisionByZero)
		if found := withRecord(reported, plan, record); isAlike && len(found.Calls) > 0 {
			return found, nil
		}
	}
	return nil, nil
}

// takeReports returns and removes what the sanitizers wrote. Each file's name ends in the id of its process.
func (t *tracer) takeReports() (reports string) {
	entries, _ := os.ReadDir(t.scratch) // with no report, the probes still give the line
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), reportName+".") {
			path := filepath.Join(t.scratch, entry.Name())
			data, _ := os.ReadFile(path)
			reports += "\n" + string(data)
			_ = os.Remove(path)
		}
	}
	return reports
}
