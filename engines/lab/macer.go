package lab

import (
	"context"
	"encoding/json"

	"darn/analysis/compiler"
	"darn/engines/internal/macer"
	"darn/models"
)

// The public data sets were collected under C99.
var courseFlags = []string{"-std=c99"}

// lessons is what one pair of programs teaches MACER.
type lessons struct {
	Fit     string   `json:"fit"`
	Group   string   `json:"group"`
	Program string   `json:"program"` // the fixed one, abstracted
	Lessons []lesson `json:"lessons"`
	Fixed   string   `json:"fixed"`
}

// lesson keeps its program and error, so that the ranker's examples need no compiler.
type lesson struct {
	macer.Lesson
	Broken string         `json:"broken"`
	Cause  compiler.Error `json:"cause"`
}

func lessonJobs(ctx context.Context, o Options) (string, []job, error) {
	rows, err := readRows(o.Data, "compile")
	if err != nil {
		return "", nil, err
	}
	var compilers []*compiler.Compiler
	for _, name := range o.Compilers {
		c, err := compiler.Find(ctx, compiler.Options{Command: []string{name}, Flags: courseFlags})
		if err != nil {
			return "", nil, err
		}
		compilers = append(compilers, c)
	}
	jobs := make([]job, len(rows))
	for i, r := range rows {
		jobs[i] = job{name: digest(r.Broken, r.Fixed) + ".json", run: func(ctx context.Context, _ *models.Model) ([]byte, error) {
			return r.lessons(ctx, compilers)
		}}
	}
	return lessonFolder(o), jobs, nil
}

// lessons takes a fix one line at a time. A line teaches something if undoing it alone breaks the build.
func (r row) lessons(ctx context.Context, compilers []*compiler.Compiler) ([]byte, error) {
	whole, err := r.parse()
	if err != nil {
		return nil, err
	}
	all := lessons{Fit: macer.Fit, Group: r.Group, Program: macer.Abstract(whole.after), Fixed: r.Fixed, Lessons: []lesson{}}
	for _, part := range r.separate(whole) {
		p, err := part.parse()
		if err != nil {
			return nil, err
		}
		for _, c := range compilers {
			errs, err := c.Build(ctx, "", p.before.Text)
			if err != nil {
				return nil, err
			}
			if len(errs) == 0 {
				break
			}
			if mined, ok := p.mine(errs[0]); ok {
				all.Lessons = append(all.Lessons, lesson{mined, p.before.Text, errs[0]})
			}
		}
	}
	return json.Marshal(all)
}

func (p pair) mine(e compiler.Error) (macer.Lesson, bool) {
	if len(p.hunks) != 1 || !oneLine(p.hunks[0]) {
		return macer.Lesson{}, false
	}
	return macer.Mine(p.before, p.after, p.hunks[0], e)
}

func lessonFolder(o Options) string { return macer.Fit + "-" + digest(o.Compilers...) }
