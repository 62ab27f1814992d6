// Package history asks git which of a project's lines were changed lately. It does not know what the lines mean.
package history

import (
	"context"
	"fmt"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
)

// Age says how lately a line was changed. A greater one is later.
type Age uint8

// The ages.
const (
	Old Age = iota
	Recent
	LastCommit
	Uncommitted
)

// recentCommits is how many count as recent.
const recentCommits = 5

// Changes holds the ages of lines, by their files' paths from a folder, with slashes.
type Changes struct {
	lines     map[string]map[int]Age
	untracked map[string]bool
}

// Of returns the age of a file's line, from 0.
func (c Changes) Of(path string, line int) Age {
	if c.untracked[path] {
		return Recent // all of it is new, which says little of any line
	}
	return c.lines[path][line]
}

// Read finds no change where there is no git or no repository.
func Read(ctx context.Context, folder string) Changes {
	git := func(args ...string) string {
		start := []string{"-C", folder, "-c", "core.fsmonitor=false", "-c", "core.quotePath=false", "--no-optional-locks"}
		output, _ := exec.CommandContext(ctx, "git", append(start, args...)...).Output()
		return string(output)
	}
	c := Changes{lines: map[string]map[int]Age{}, untracked: map[string]bool{}}
	commits := strings.Fields(git("rev-list", "--first-parent", fmt.Sprint("--max-count=", recentCommits+1), "HEAD"))
	if len(commits) == 0 {
		return c
	}
	for age, back := range map[Age]int{Uncommitted: 0, LastCommit: 1, Recent: len(commits) - 1} {
		if back < len(commits) {
			c.note(age, git("diff", "--unified=0", "--ignore-all-space", "--relative", "--no-prefix", "--no-color",
				"--no-ext-diff", "--no-textconv", commits[back], "--"))
		}
	}
	for path := range strings.SplitSeq(git("ls-files", "-z", "--others", "--exclude-standard"), "\x00") {
		c.untracked[path] = true
	}
	return c
}

var heading = regexp.MustCompile(`(?m)^--- .*\n\+\+\+ ([^\t\n]*)|^@@ -\S+ \+(\d+)(?:,(\d+))? @@`)

// note reads a diff whose new side is the files as they are. Where lines were only removed, their neighbours count.
func (c Changes) note(age Age, diff string) {
	lines := map[int]Age{}
	for _, match := range heading.FindAllStringSubmatch(diff, -1) {
		if path := match[1]; path != "" {
			if c.lines[path] == nil {
				c.lines[path] = map[int]Age{}
			}
			lines = c.lines[path]
			continue
		}
		first, _ := strconv.Atoi(match[2])
		count, err := strconv.Atoi(match[3])
		switch {
		case err != nil:
			count = 1
		case count == 0:
			count = 2
		}
		for line := first - 1; line < first-1+count; line++ {
			lines[line] = max(lines[line], age)
		}
	}
}
