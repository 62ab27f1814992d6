package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/natefinch/atomic"
	"github.com/spf13/cobra"

	"darn/analysis/syntax"
	"darn/cmd/darn/internal/class"
	"darn/engines"
	"darn/engines/settings"
)

func reportCommand() *cobra.Command {
	var request settings.Request
	var out string
	var budget time.Duration
	cmd := &cobra.Command{
		Use:   "report DIR",
		Short: "Go through a class's submissions, and write a web page and a CSV of their mistakes",
		Long: "Go through a class's submissions, and write a web page and a CSV of their mistakes.\n" +
			"Each folder or source file in DIR is one submission. No program is run, and the model is not used.",
		Example: "  darn report submissions\n  darn report --config staff.toml --out week3 submissions",
		Args:    needs("name the folder of submissions, as in 'darn report submissions'"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if budget <= 0 {
				return errors.New("--budget must be above zero")
			}
			request.Config = cmp.Or(request.Config, args[0])
			request.NoModel = true
			stem := strings.TrimSuffix(strings.TrimSuffix(out, ".html"), ".csv")
			return report(cmd.Context(), args[0], stem, request, budget)
		},
	}
	declareConfig(cmd, &request)
	cmd.Flags().StringVarP(&out, "out", "o", "darn-report", "write `NAME`.html and NAME.csv")
	cmd.Flags().DurationVar(&budget, "budget", 10*time.Second, "how long to search for each file's repair")
	return cmd
}

// declareConfig adds the flags of a command that reads other people's programs.
func declareConfig(cmd *cobra.Command, request *settings.Request) {
	cmd.Flags().StringVar(&request.Config, "config", "",
		"take the course's settings from `FILE`, and not from the darn.toml at or above the folder")
	cmd.Flags().BoolVar(&request.Trust, "trust", false, "let that darn.toml choose the compiler and its flags")
}

// needs asks for one argument.
func needs(advice string) cobra.PositionalArgs {
	return func(_ *cobra.Command, args []string) error {
		if len(args) != 1 {
			return errors.New(advice)
		}
		return nil
	}
}

// writable fails early for an output that could not be written once the work is done.
func writable(path string) error {
	if info, err := os.Stat(filepath.Dir(path)); err != nil || !info.IsDir() {
		return fmt.Errorf("cannot write %s, since there is no folder %s", path, filepath.Dir(path))
	}
	return nil
}

// saveOutput writes all of a file or none. A new one can be read by others, as one that a shell makes can.
func saveOutput(path string, data []byte) error {
	_, missing := os.Stat(path)
	if err := atomic.WriteFile(path, bytes.NewReader(data)); err != nil || missing == nil {
		return err
	}
	return os.Chmod(path, 0o644)
}

// courseSettings returns the course's policy, and the folder, if any, whose tools for some language need trust.
func courseSettings(request settings.Request) (reveal settings.Reveal, untrustedFolder string, err error) {
	for _, language := range syntax.Names() {
		s, err := settings.For("", language, request)
		if err != nil {
			return settings.Reveal{}, "", err
		}
		reveal = s.Reveal // the same for every language
		untrustedFolder = cmp.Or(untrustedFolder, s.Untrusted)
	}
	return reveal, untrustedFolder, nil
}

func report(ctx context.Context, folder, out string, request settings.Request, budget time.Duration) error {
	submissions, err := class.Submissions(folder)
	if err != nil {
		return err
	}
	reveal, untrustedFolder, err := courseSettings(request)
	if err := errors.Join(err, writable(out+".html")); err != nil {
		return err
	}
	if untrustedFolder != "" {
		say("%s", untrusted+untrustedFolder)
	}
	var engine engines.Engine
	defer engine.Close()
	var m meter
	examiner := class.Examiner{Engine: &engine, Request: request, Budget: budget, Read: readSource}
	progress := func(done int) { m.show("checking the submissions", done, len(submissions)) }
	r, err := examiner.Examine(ctx, submissions, progress)
	m.clear()
	if err != nil {
		return err
	}
	absolute, _ := filepath.Abs(folder) // it has just been read
	r.Title = filepath.Base(absolute)
	r.Reveal = reveal
	r.Version = version
	for extension, write := range map[string]func(io.Writer) error{".html": r.WriteHTML, ".csv": r.WriteCSV} {
		var text bytes.Buffer
		if err := write(&text); err != nil {
			return err
		}
		if err := saveOutput(out+extension, text.Bytes()); err != nil {
			return err
		}
	}
	for _, note := range r.Notes {
		say("%s", note)
	}
	say("%s; wrote %s.html and %[2]s.csv", r.Summary(), out)
	return nil
}
