package main

import (
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"darn/engines/lab"
)

func sweepCommand() *cobra.Command {
	var s lab.Sweep
	sweep := &cobra.Command{
		Use:   "sweep DATA FIELD VALUE...",
		Short: "Run the search with tests on the _train bugs, once for each value of one tuning number",
		Long: "Run the search with tests on the _train bugs, once for each value of one tuning number.\n" +
			"The fields and their defaults are:\n\n  " + strings.Join(lab.TuningFields(), "\n  "),
		Args: cobra.MinimumNArgs(3),
		RunE: func(cmd *cobra.Command, args []string) error {
			s.Data = args[0]
			s.Field = args[1]
			s.Values = args[2:]
			return s.Run(cmd.Context(), os.Stdout)
		},
	}
	sweep.Flags().IntVar(&s.Limit, "limit", 50, "bugs to search")
	sweep.Flags().DurationVar(&s.Budget, "budget", 10*time.Second, "for each search")
	sweep.Flags().BoolVar(&s.NoModel, "no-model", false, "search with mutations alone")
	return sweep
}
