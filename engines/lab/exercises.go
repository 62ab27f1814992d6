package lab

import (
	_ "embed"

	"github.com/rogpeppe/go-internal/txtar"

	"darn/analysis/syntax"
)

//go:embed exercises.txtar
var exercisesArchive []byte

// exercises returns the small programs that come with the lab, each as a row to be corrupted.
func exercises() (rows []row) {
	const slips = 60 // there are few programs, so each is broken in many ways
	for _, file := range txtar.Parse(exercisesArchive).Files {
		language := syntax.ForPath(file.Name).Name
		group := "exercises/" + file.Name
		rows = append(rows, row{Language: language, Group: group, Fixed: string(file.Data), slips: slips})
	}
	return rows
}
