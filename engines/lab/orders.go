package lab

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"darn/analysis/testrun"
	"darn/engines/internal/common/learned"
	"darn/engines/internal/common/patch"
	"darn/engines/internal/patching"
	"darn/engines/internal/patching/luck"
	"darn/models"
)

// Orders compares ways of ordering the patches that pass half of a bug's tests. Each bug is searched once.
type Orders struct {
	Sets    []string // files of bugs; each one's tests have the same name, in the folder "tests" beside its own
	Heads   string   // a folder of the heads that training writes for its ablation; may be empty
	Limit   int      // on the bugs of each set
	Budget  time.Duration
	NoModel bool
	Log     io.Writer // for a line on each bug
}

// ablation holds the heads that are compared with the shipped one. It is zero if there are none.
type ablation struct {
	measures, behaviour, all *luck.Head
	reader                   []byte
}

func readAblation(folder string) (a ablation, err error) {
	if folder == "" {
		return a, nil
	}
	for name, head := range map[string]**luck.Head{"measures": &a.measures, "behaviour": &a.behaviour, "all": &a.all} {
		data, err := os.ReadFile(filepath.Join(folder, name+".json.gz"))
		if err != nil {
			return a, err
		}
		*head, err = learned.Load[luck.Head](data, luck.Fit)
		if err != nil {
			return a, err
		}
	}
	a.reader, err = os.ReadFile(filepath.Join(folder, "reader.onnx"))
	return a, err
}

// tally counts how the first patch under each order did, and which generators gave a right patch.
type tally struct {
	bugs          int
	orders        []string
	solved, lucky map[string]int
	solvers       map[string]int
}

// add notes an order's choice for one bug. A negative one is no choice.
func (t *tally) add(order string, choice int, right []bool) {
	if !slices.Contains(t.orders, order) {
		t.orders = append(t.orders, order)
	}
	switch {
	case choice < 0:
	case right[choice]:
		t.solved[order]++
	default:
		t.lucky[order]++
	}
}

func (t *tally) print(out io.Writer) {
	fmt.Fprintf(out, "| Order, on %d bugs | Solved | Lucky | Solved, %% of bugs | Lucky, %% of offers |\n", t.bugs)
	for _, order := range t.orders {
		solved, lucky := t.solved[order], t.lucky[order]
		fmt.Fprintf(out, "| %s | %d | %d | %.1f | %.1f |\n", order, solved, lucky,
			100*float64(solved)/float64(t.bugs), 100*float64(lucky)/float64(max(solved+lucky, 1)))
	}
	fmt.Fprintln(out, "\n| A right patch came from | Bugs |")
	for _, generators := range slices.Sorted(maps.Keys(t.solvers)) {
		fmt.Fprintf(out, "| %s | %d |\n", generators, t.solvers[generators])
	}
}

// Run prints one table for all the sets. If it is interrupted, it prints the table so far.
func (o Orders) Run(ctx context.Context, out io.Writer) error {
	if o.Limit <= 0 || o.Budget <= 0 {
		return errors.New("the limit and the budget must be above zero")
	}
	heads, err := readAblation(o.Heads)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(ctx) // which ends the compilers
	defer cancel()
	c := comparison{Orders: o, heads: heads}
	c.tally = tally{solved: map[string]int{}, lucky: map[string]int{}, solvers: map[string]int{}}
	c.searcher, err = newTestSearcher(ctx, Options{Compilers: []string{"gcc"}})
	if err != nil {
		return err
	}
	if !o.NoModel {
		c.model, err = models.Open(0)
		if err != nil {
			return err
		}
		defer c.model.Close()
	}
	defer c.tally.print(out)
	for _, set := range o.Sets {
		if err := c.searchSet(ctx, set); err != nil {
			return fmt.Errorf("%s: %w", set, err)
		}
	}
	return nil
}

type comparison struct {
	Orders
	searcher searcher
	model    *models.Model
	heads    ablation
	tally    tally
}

func (c *comparison) searchSet(ctx context.Context, path string) error {
	problems, err := readProblems(filepath.Join(filepath.Dir(path), "..", "tests", filepath.Base(path)))
	if err != nil {
		return err
	}
	for _, p := range problems {
		if err := p.spellValues(ctx); err != nil {
			return err
		}
	}
	rows, err := appendRows(nil, path)
	if err != nil {
		return err
	}
	bugs, err := withTests(rows, problems)
	end := c.tally.bugs + c.Limit
	for i := 0; err == nil && i < len(bugs) && c.tally.bugs < end; i++ {
		_, err = inFolder(ctx, func(ctx context.Context, folder string) (any, error) {
			return nil, c.searchBug(ctx, bugs[i], folder)
		})
	}
	return err
}

// searchBug leaves out a bug that its tests cannot judge.
func (c *comparison) searchBug(ctx context.Context, b testedBug, folder string) error {
	if !slices.Contains(patchLanguages, b.before.Language.Name) {
		return nil
	}
	e, err := c.searcher.setExercise(ctx, c.model, b, folder, patching.DefaultTuning(), 2)
	if e == nil {
		return err
	}
	e.job.Deadline = time.Now().Add(c.Budget)
	passes, tried, err := e.patcher.Search(ctx, e.job)
	if err != nil {
		return err
	}
	evidence, err := e.patcher.Observe(ctx, e.job, passes)
	if err != nil {
		return err
	}
	right, err := e.areRight(ctx, evidence.Patches)
	if err != nil {
		return err
	}
	if len(right) > 0 {
		if err := c.compare(ctx, b, e, evidence, right); err != nil {
			return err
		}
	}
	c.tally.bugs++
	var solvers []string
	for i, p := range evidence.Patches {
		if right[i] {
			solvers = append(solvers, p.Origin.Generator)
		}
	}
	slices.Sort(solvers)
	if solvers != nil {
		c.tally.solvers[strings.Join(slices.Compact(solvers), " and ")]++
	}
	fmt.Fprintf(c.Log, "%s %s: %d tried, %d passed, %d right\n", b.group, b.name, tried, len(right), len(solvers))
	return nil
}

// compare adds the choice of each order to the tally.
func (c *comparison) compare(
	ctx context.Context, b testedBug, e *exercise, evidence luck.Evidence, right []bool,
) error {
	var rows [][]float32
	for _, row := range evidence.Measures() {
		rows = append(rows, luck.Values(row))
	}
	c.tally.add("The search's", 0, right)
	if c.heads.reader != nil && c.model != nil {
		var logits []float32
		var wider [][]float32
		for i, p := range evidence.Patches[:min(len(rows), patchesRead)] {
			var err error
			p.Line, err = b.firstLine(p)
			if err != nil {
				return err
			}
			reading, err := classify(ctx, e.patcher.Judge(p.Line.Index), c.heads.reader, p)
			if err != nil {
				return err
			}
			logits = append(logits, reading[0])
			wider = append(wider, slices.Concat(rows[i], reading))
		}
		c.tally.add("The paper's classifier alone", slices.Index(logits, slices.Max(logits)), right)
		c.addHead("Measures, behaviour and the classifier", c.heads.all, wider, right)
	}
	if c.heads.measures != nil {
		c.addHead("Measures", c.heads.measures, rows, right)
		c.addHead("Measures and behaviour", c.heads.behaviour, rows, right)
	}
	ranked, err := e.patcher.Weigh(ctx, e.job, evidence)
	if err != nil {
		return err
	}
	first := indexOf(evidence.Patches, slices.Concat(ranked.Offered, ranked.Withheld)[0])
	c.tally.add("As shipped, with no floor", first, right)
	if len(ranked.Offered) == 0 {
		first = -1
	}
	c.tally.add("As shipped", first, right)
	return nil
}

// addHead adds a head's choice, without its floor and with it.
func (c *comparison) addHead(order string, head *luck.Head, rows [][]float32, right []bool) {
	chances := make([]float64, len(rows))
	for i, row := range rows {
		chances[i] = head.Chance(row)
	}
	choice := slices.Index(chances, slices.Max(chances))
	c.tally.add(order, choice, right)
	if chances[choice] < head.Floor {
		choice = -1
	}
	c.tally.add(order+", with a floor", choice, right)
}

// areRight reports which patches pass all of the bug's tests.
func (e *exercise) areRight(ctx context.Context, patches []patch.Patch) ([]bool, error) {
	verdicts, err := e.all.Try(ctx, editsOf(patches), true)
	right := make([]bool, len(verdicts))
	for i, verdict := range verdicts {
		right[i] = verdict == testrun.Passes
	}
	return right, err
}
