package lab

import (
	_ "embed"

	"github.com/rogpeppe/go-internal/txtar"

	"darn/analysis/syntax"
)

//go:embed exercises.txtar
var exercisesArchive []byte

// exercises returns the small programs that come with the lab, each as a row to be corrupted. There are few, so
// each is broken in many ways, in proportion to the other programs of its language.
func exercises(others []row) (rows []row) {
	const mostSlips, othersForEach = 60, 8
	counts := map[string]int{}
	for _, r := range others {
		counts[r.Language]++
	}
	for _, file := range txtar.Parse(exercisesArchive).Files {
		language := syntax.ForPath(file.Name).Name
		group := "exercises/" + file.Name
		if slips := min(counts[language]/othersForEach, mostSlips); slips > 0 {
			rows = append(rows, row{Language: language, Group: group, Fixed: string(file.Data), slips: slips})
		}
	}
	return rows
}
