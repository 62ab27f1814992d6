package main

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"darn/cmd/darn/internal/output"
	"darn/engines"
	"darn/engines/settings"
)

// listed bounds the skipped pairs and the rules that are printed.
const listed = 10

func refitCommand() *cobra.Command {
	var request settings.Request
	var out string
	cmd := &cobra.Command{
		Use:   "refit PAIRS",
		Short: "Refit the compile fixer to a course's own broken and fixed programs",
		Long: "Refit the compile fixer to a course's own broken and fixed programs, " +
			"and measure it on a fifth of them that is held out.\n" +
			"PAIRS is a folder that has broken/NAME and fixed/NAME for each pair, " +
			"or a file of JSON Lines with language, broken and fixed.",
		Example: "  darn refit pairs\n  darn refit --config darn.toml --out fixer.json pairs.jsonl",
		Args:    needs("name the pairs, as in 'darn refit pairs'"),
		RunE: func(cmd *cobra.Command, args []string) error {
			pairs, home, err := readPairs(args[0])
			if err := cmp.Or(err, writable(out)); err != nil {
				return err
			}
			request.Config = cmp.Or(request.Config, home)
			var engine engines.Engine
			defer engine.Close()
			var m meter
			r, err := engine.Refit(cmd.Context(), pairs, request, m.show)
			m.clear()
			for _, name := range slices.Sorted(maps.Keys(r.Skipped))[:min(len(r.Skipped), listed)] {
				say("skipped %s: %s", name, r.Skipped[name])
			}
			if err != nil {
				return err
			}
			if err := saveOutput(out, r.Fixer); err != nil {
				return err
			}
			return describeRefit(r, len(pairs), out)
		},
	}
	declareConfig(cmd, &request)
	cmd.Flags().StringVarP(&out, "out", "o", "fixer.json", "write the fixer to `FILE`")
	return cmd
}

func describeRefit(r engines.Refitted, given int, out string) error {
	fmt.Printf("Used %d of %d pairs. New rules: %d\n", r.Used, given, len(r.Rules))
	for _, rule := range r.Rules[:min(len(r.Rules), listed)] {
		fmt.Println(" ", output.Printable(rule))
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 3, ' ', 0)
	fmt.Fprintf(table, "\nOn %d held-out pairs\tBefore\tAfter\n", r.Before.Programs)
	share := func(n, of int) string { return fmt.Sprintf("%d (%.0f%%)", n, 100*float64(n)/float64(of)) }
	row := func(name string, before, after int) {
		fmt.Fprintf(table, "%s\t%s\t%s\n", name, share(before, r.Before.Programs), share(after, r.After.Programs))
	}
	row("The student's own fix is first", r.Before.First, r.After.First)
	row("It is among the top three", r.Before.Among, r.After.Among)
	row("The first repair builds", r.Before.Builds, r.After.Builds)
	if err := table.Flush(); err != nil {
		return err
	}
	if r.After.First > r.Before.First {
		say("wrote %s; to use it, put it beside darn.toml and add to the top of that file: fixer = %q",
			out, filepath.Base(out))
	} else {
		say("wrote %s, but it did no better than darn's own fixer, so there is no reason to use it", out)
	}
	return nil
}
