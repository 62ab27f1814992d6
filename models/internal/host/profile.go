package host

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"time"

	"darn/models/internal/worker"
)

// Operator is one run of one node, as the runtime recorded it.
type Operator struct {
	Graph, Name, Provider string
	Took                  time.Duration
}

// Profile ends the child, and returns what has run since it started. The configuration must name a folder for it.
func (h *Host) Profile(ctx context.Context) (operators []Operator, err error) {
	defer h.Close()
	if _, err := Ask[bool](ctx, h, "Finish", worker.Request{}); err != nil {
		return nil, err
	}
	files, err := os.ReadDir(h.Setup.Profile)
	for _, file := range files {
		var events []struct {
			Cat  string
			Dur  time.Duration
			Args struct {
				Name     string `json:"op_name"`
				Provider string
			}
		}
		data, err := os.ReadFile(filepath.Join(h.Setup.Profile, file.Name()))
		if err == nil {
			err = json.Unmarshal(data, &events)
		}
		if err != nil {
			return nil, err
		}
		graph, _, _ := strings.Cut(file.Name(), "_")
		for _, e := range events {
			if e.Cat == "Node" {
				provider := strings.TrimSuffix(e.Args.Provider, "ExecutionProvider")
				operators = append(operators, Operator{graph, e.Args.Name, provider, e.Dur * time.Microsecond})
			}
		}
	}
	return operators, err
}
