package lab

import (
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/engines/internal/common/change"
)

// releasedFixes returns the functions of which a release changed just one line, as they were before. A change that the
// project made in several places is left out, since that is a clean-up or a new name and not a fix.
func releasedFixes(group string, releases []release) ([]bug, error) {
	var bugs []bug
	for i, newer := range releases[1:] {
		for _, path := range newer.paths() {
			older, ok := releases[i][path]
			if !ok || older == newer[path] {
				continue
			}
			versions := row{Language: syntax.ForPath(path).Name, Group: group, Buggy: older, Fixed: newer[path]}
			found, err := changedFunctions(versions)
			if err != nil {
				return nil, err
			}
			bugs = append(bugs, found...)
		}
	}
	made := map[string]int{}
	for _, b := range bugs {
		made[b.gist()]++
	}
	bugs = slices.DeleteFunc(bugs, func(b bug) bool { return made[b.gist()] > 1 || b.isCosmetic() })
	slices.SortFunc(bugs, func(a, b bug) int { return strings.Compare(a.name, b.name) })
	return bugs, nil
}

// changedFunctions takes two versions of a file, and returns a bug for each function whose body differs in one line.
func changedFunctions(r row) (bugs []bug, err error) {
	whole, err := r.parse()
	if err != nil {
		return nil, err
	}
	functions, err := functionsToLearn(whole.after)
	if err != nil {
		return nil, err
	}
	for _, f := range functions {
		first, last := change.LineAt(whole.after, f.Start), change.LineAt(whole.after, f.End-1)
		elsewhere := func(h analysis.Hunk) bool { return h.New.End <= first || h.New.Start > last }
		inside := slices.DeleteFunc(slices.Clone(whole.hunks), elsewhere)
		beforeBody := whole.after.Tokens[whole.after.TokenFrom(f.Get("body").Start)-1]
		header := change.LineAt(whole.after, beforeBody.Start)
		if len(inside) != 1 || !change.OneLine(inside[0]) || inside[0].New.Start <= header {
			continue
		}
		span := linesOf(whole.after, f)
		undone := change.Undo(whole.before, whole.after, inside[0])
		r.Fixed = standalone(whole.after.Text[span.Start:span.End])
		r.Buggy = standalone(undone[span.Start : span.End+len(undone)-len(whole.after.Text)])
		bugs, err = appendBug(bugs, r, released)
		if err != nil {
			return nil, err
		}
	}
	return bugs, nil
}

// gist gives the tokens that a fix deletes and inserts.
func (b bug) gist() string {
	deleted, inserted := b.changedTokens()
	return strings.Join(deleted, " ") + "→" + strings.Join(inserted, " ")
}

func (b bug) changedTokens() (deleted, inserted []string) {
	oldLine, freshLine := b.lines()
	old, fresh := syntax.Texts(oldLine), syntax.Texts(freshLine)
	for _, h := range analysis.Diff(old, fresh) {
		deleted = append(deleted, old[h.Old.Start:h.Old.End]...)
		inserted = append(inserted, fresh[h.New.Start:h.New.End]...)
	}
	return deleted, inserted
}

// isCosmetic reports whether a change is only to modifiers, brackets and type arguments, or to a line with a message.
func (b bug) isCosmetic() bool {
	deleted, inserted := b.changedTokens()
	matters := func(token string) bool {
		return !slices.Contains(strings.Fields("final const this . ( ) { } ; , ?"), token)
	}
	old, fresh := b.lines()
	isMessage := func(t syntax.Token) bool { return t.Kind == syntax.String && strings.Count(t.Text, " ") > 1 }
	hasDiamond := strings.Contains(strings.Join(syntax.Texts(fresh), ""), "<>")
	return !slices.ContainsFunc(slices.Concat(deleted, inserted), matters) ||
		hasDiamond || slices.ContainsFunc(slices.Concat(old, fresh), isMessage)
}
