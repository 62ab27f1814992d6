package main

import (
	"os"
	"time"

	"github.com/spf13/cobra"

	"darn/engines/lab"
)

func ordersCommand() *cobra.Command {
	o := lab.Orders{Log: os.Stderr}
	orders := &cobra.Command{
		Use: "orders SET...",
		Short: "Search each bug once with half of its tests, and count the solved and the lucky under each order " +
			"of the patches that pass",
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, sets []string) error {
			o.Sets = sets
			return o.Run(cmd.Context(), os.Stdout)
		},
	}
	orders.Flags().StringVar(&o.Heads, "heads", "", "the folder of heads that training writes with --ablate")
	orders.Flags().IntVar(&o.Limit, "limit", 24, "bugs of each set")
	orders.Flags().DurationVar(&o.Budget, "budget", 10*time.Second, "for each search")
	orders.Flags().BoolVar(&o.NoModel, "no-model", false, "search and order without the backbone")
	return orders
}
