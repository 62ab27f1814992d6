package c

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"darn/analysis/internal/precompiled"
	"darn/analysis/internal/runner"
	"darn/analysis/internal/toolchain"
)

// ownPreamble matches what a chooser or the probes of coverage put before a program. Each of its lines names darn.
var ownPreamble = regexp.MustCompile(`^(?:[^\n]*(?:darn|DARN)_[^\n]*\n)+`)

// hastener has a recipe's builds use precompiled headers. The flags that are added to a recipe's command line, as a
// sanitizer's are, get headers of their own.
func (d Driver) hastener(p runner.Program, build func(scratch string) []string) runner.Hastener {
	if !d.Precompiles {
		return nil
	}
	return func(ctx context.Context, scratch string, args []string, compile runner.Compile) (string, bool, error) {
		var texts []string
		for _, source := range d.compiled(p.Sources) {
			text, _ := os.ReadFile(filepath.Join(scratch, filepath.Base(source.Path))) // the compiler will say why not
			texts = append(texts, ownPreamble.ReplaceAllString(string(text), ""))
		}
		options := p.Compiler
		options.Flags = slices.Concat(options.Flags, args[len(build(scratch)):])
		return withHeader(ctx, options, texts)(args, compile)
	}
}

// quickCompile adds a precompiled header to a command line, and does without it if that may be what failed.
type quickCompile func(args []string, compile runner.Compile) (output string, built bool, err error)

// withHeader finds the precompiled header for some texts, if they have one.
func withHeader(ctx context.Context, options toolchain.Options, texts []string) quickCompile {
	headers := precompiled.For(ctx, options)
	header := headers.Common(ctx, texts...)
	return func(args []string, compile runner.Compile) (output string, built bool, err error) {
		if header == "" {
			return compile(args)
		}
		output, built, err = compile(append(slices.Clip(args), "-include", header))
		if built || err != nil || !precompiled.MayHaveFailed(output) {
			return output, built, err
		}
		output, built, err = compile(args)
		if built {
			headers.Discard(header)
		}
		return output, built, err
	}
}
