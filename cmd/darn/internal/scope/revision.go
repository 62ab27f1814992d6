package scope

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"darn/analysis"
)

// Revision is a commit of the repository around a folder.
//
// git is asked only for what it has stored. "git diff" would run the filters and hooks that a repository names.
type Revision struct{ top, commit string }

// FindRevision takes any name that git has for a commit. "REV..." stands for the last commit that HEAD shares with REV.
func FindRevision(ctx context.Context, folder, name string) (Revision, error) {
	top, err := git(ctx, folder, "", "rev-parse", "--show-toplevel")
	if err != nil {
		return Revision{}, err
	}
	r := Revision{top: filepath.FromSlash(strings.TrimRight(top, "\r\n"))}
	name, other, wantsBase := strings.Cut(name, "...")
	if other != "" && other != "HEAD" {
		return Revision{}, fmt.Errorf("it takes no range; check out %q and give '%s...'", other, name)
	}
	commit, err := git(ctx, r.top, "", "rev-parse", "--verify", "--quiet", "--end-of-options", name+"^{commit}")
	if err != nil {
		return Revision{}, fmt.Errorf("git knows no commit %q; in a shallow clone, fetch it first", name)
	}
	if wantsBase {
		commit, err = git(ctx, r.top, "", "merge-base", strings.TrimSpace(commit), "HEAD")
	}
	if err != nil {
		return Revision{}, fmt.Errorf("HEAD shares no commit with %q; in a shallow clone, fetch more history", name)
	}
	r.commit = strings.TrimSpace(commit)
	return r, nil
}

// Texts returns each file as it was in the revision. One that was not there is empty.
func (r Revision) Texts(ctx context.Context, paths []string) (map[string]string, error) {
	var questions strings.Builder
	for _, path := range paths {
		inner, err := r.nameOf(path)
		if err != nil {
			return nil, err
		}
		questions.WriteString(r.commit + ":" + inner + "\n")
	}
	printed, err := git(ctx, r.top, questions.String(), "cat-file", "--batch=%(objectsize)")
	if err != nil {
		return nil, err
	}
	answers := bufio.NewReader(strings.NewReader(printed))
	texts := map[string]string{}
	for _, path := range paths {
		header, err := answers.ReadString('\n')
		if strings.HasSuffix(header, " missing\n") {
			continue
		}
		var size int
		_, sizeErr := fmt.Sscanf(header, "%d", &size)
		text := make([]byte, size+1) // with a line end after it
		if _, readErr := io.ReadFull(answers, text); errors.Join(err, sizeErr, readErr) != nil {
			return nil, fmt.Errorf("git gave an answer about %s that darn cannot read: %.40q", path, header)
		}
		texts[path] = string(text[:size])
	}
	return texts, nil
}

// nameOf returns a file's path from the top of the repository.
func (r Revision) nameOf(path string) (string, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	if real, err := filepath.EvalSymlinks(absolute); err == nil {
		absolute = real
	}
	inner, err := filepath.Rel(r.top, absolute)
	if err != nil || !filepath.IsLocal(inner) || strings.ContainsAny(inner, "\r\n") {
		return "", fmt.Errorf("%s is not in the repository at %s", path, r.top)
	}
	return filepath.ToSlash(inner), nil
}

func git(ctx context.Context, folder, input string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "git", append([]string{"-C", folder}, args...)...)
	// A partial clone would fetch what it lacks, through any program that its configuration names.
	cmd.Env = append(os.Environ(), "GIT_ALLOW_PROTOCOL=none", "GIT_NO_LAZY_FETCH=1", "LC_ALL=C")
	cmd.Stdin = strings.NewReader(input)
	output, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		cause, _, _ := bytes.Cut(exit.Stderr, []byte("\n"))
		return "", fmt.Errorf("git says: %s", bytes.TrimPrefix(cause, []byte("fatal: ")))
	}
	if err != nil {
		return "", fmt.Errorf("it needs git on the PATH (%w)", err)
	}
	return string(output), nil
}

// ChangedLines returns the ranges of lines, from 0, that a text has gained or changed. Where lines were only taken
// out, it has the two on either side. Line ends and a byte-order mark make no difference.
func ChangedLines(before, after string) (changed []analysis.Span) {
	for _, h := range analysis.Diff(linesOf(before), linesOf(after)) {
		if h.New.Start == h.New.End {
			h.New = analysis.Span{Start: h.New.Start - 1, End: h.New.End + 1}
		}
		changed = append(changed, h.New)
	}
	return changed
}

func linesOf(text string) (all []string) {
	lines := analysis.NewLines(strings.TrimPrefix(text, analysis.ByteOrderMark))
	for i := range lines.Count() {
		all = append(all, lines.Text(i))
	}
	if last := len(all) - 1; all[last] == "" {
		all = slices.Delete(all, last, last+1)
	}
	return all
}
