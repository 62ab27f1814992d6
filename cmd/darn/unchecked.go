package main

import (
	"fmt"
	"slices"

	"darn/cmd/darn/internal/output"
)

// gaps gathers the files that were not checked in full. Those that have one remedy get one message.
type gaps []gap

type gap struct {
	first  output.Report
	others int
}

func (all *gaps) add(report *output.Report) {
	if report.Unchecked.What == "" {
		return
	}
	i := slices.IndexFunc(*all, func(g gap) bool { return g.first.Unchecked.Remedy == report.Unchecked.Remedy })
	if i < 0 {
		*all = append(*all, gap{first: *report})
	} else {
		(*all)[i].others++
	}
}

func (all gaps) say() {
	for _, g := range all {
		others := ""
		switch {
		case g.others == 1:
			others = " Nor was one other file, which --json names."
		case g.others > 1:
			others = fmt.Sprintf(" Nor were %d other files, which --json names.", g.others)
		}
		unchecked := g.first.Unchecked
		say("%s was not checked in full: %s.%s\n%s", g.first.Path, unchecked.What, others, unchecked.Remedy)
	}
}
