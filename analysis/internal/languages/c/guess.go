package c

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"darn/analysis/internal/languages/c/survey"
	"darn/analysis/internal/toolchain"
)

// This file guesses the flags of a build that darn has not been told of, by asking the preprocessor which headers it
// misses and looking for each in the project.

// guess is how a text is compiled in an unknown build.
type guess struct {
	flags   []string
	macros  []string // the names that those and the user's define
	headers []string // the paths of all that the text includes, at any depth
	absent  []string // the includes that are nowhere; an empty file stands for each, so that the compiler reads on
	// misspelt is an include that is left to fail, since it is a slip for another.
	misspelt string
	unsure   bool // a header may not be the one that the build finds, or the list of them is not known
	made     time.Time
}

// guesses keeps the latest guesses, by the file and its directives.
type guesses struct {
	sync.Mutex
	known map[string]*guess
}

// standInFolder holds the empty files, in the scratch folder.
const standInFolder = "absent"

func (c *compiler) guessFor(ctx context.Context, p project, text string) (*guess, error) {
	const freshFor, most = 5 * time.Second, 200
	if !p.unknown {
		return nil, nil
	}
	file := survey.Scan(text)
	key := p.path + "\n" + file.Directives()
	c.guesses.Lock()
	g := c.guesses.known[key]
	c.guesses.Unlock()
	if g != nil && time.Since(g.made) < freshFor {
		return g, nil
	}
	g, err := c.newGuess(ctx, p, text, file)
	if err != nil {
		return nil, err
	}
	g.made = time.Now()
	c.guesses.Lock()
	defer c.guesses.Unlock()
	if c.guesses.known == nil || len(c.guesses.known) > most {
		c.guesses.known = map[string]*guess{}
	}
	c.guesses.known[key] = g
	return g, nil
}

func (c *compiler) newGuess(ctx context.Context, p project, text string, file *survey.File) (*guess, error) {
	const maxRounds = 8 // a header that is found may include more
	tree := survey.Of(p.root)
	g := &guess{flags: ownHeadersFirst(p.root)}
	for _, macro := range tree.SureMacros(p.path) {
		name, _, _ := strings.Cut(macro, "=")
		g.macros = append(g.macros, name)
		g.flags = append(g.flags, "-D"+macro)
	}
	for _, flag := range c.options.Flags {
		name, _, _ := strings.Cut(strings.TrimPrefix(flag, "-D"), "=")
		g.macros = append(g.macros, name) // the other flags are no names
	}
	if !strings.Contains(text, "include") {
		return g, nil
	}
	for range maxRounds {
		if err := c.listHeaders(ctx, p, g, text); err != nil {
			return nil, err
		}
		if !g.addFolders(tree, p.path) {
			break
		}
	}
	for _, name := range file.Includes() {
		if slices.Contains(g.absent, name) && isMisspeltHeader(name, tree, p.path) {
			g.misspelt = name
			g.absent = slices.DeleteFunc(g.absent, func(other string) bool { return other == name })
			break
		}
	}
	return g, nil
}

// ownHeadersFirst puts a project's public headers before any release of them that is installed, unless they would hide
// a standard one.
func ownHeadersFirst(root string) []string {
	folder := filepath.Join(root, "include")
	entries, _ := os.ReadDir(folder) // most projects have no such folder
	isStandard := func(e os.DirEntry) bool { return slices.Contains(standardHeaders, e.Name()) }
	if root == "" || len(entries) == 0 || slices.ContainsFunc(entries, isStandard) {
		return nil
	}
	return []string{"-I", folder}
}

// prerequisite matches one path in a rule for make.
var prerequisite = regexp.MustCompile(`(?:\\[ #]|\S)+`)

// listHeaders asks the preprocessor for all that a text includes, and sorts them into those that exist and the rest.
func (c *compiler) listHeaders(ctx context.Context, p project, g *guess, text string) error {
	g.headers, g.absent = nil, nil
	return c.inScratch([]string{text}, func(scratch string, sources []string) error {
		rule := filepath.Join(scratch, "rule")
		p.guess = g
		j := job{scratch: scratch, path: p.path, project: p, sources: sources}
		if _, _, err := c.compileOnce(ctx, j, []string{"-M", "-MG", "-MT", "darn", "-MF", rule}); err != nil {
			return err
		}
		listed, ok := strings.CutPrefix(toolchain.ReadStart(rule), "darn:")
		g.unsure = g.unsure || !ok
		for _, name := range prerequisite.FindAllString(listed, -1) {
			name = strings.NewReplacer(`\ `, " ", `\#`, "#", "$$", "$").Replace(name)
			path := name
			if !filepath.IsAbs(path) {
				path = filepath.Join(c.options.Dir, path)
			}
			_, err := os.Stat(path)
			switch {
			case name == `\` || strings.HasPrefix(filepath.Clean(name), scratch):
			case err == nil && (filepath.IsAbs(name) || !c.runsInScratch && strings.Contains(name, "/")):
				g.headers = append(g.headers, path)
			default:
				g.absent = append(g.absent, name)
			}
		}
		return nil
	})
}

// addFolders adds the project's folders that have the absent headers, and reports whether there are any new ones.
func (g *guess) addFolders(tree *survey.Project, path string) (added bool) {
	for _, name := range g.absent {
		folder, sure := tree.FolderOf(name, path)
		if folder != "" && !slices.Contains(g.flags, folder) {
			g.flags = append(g.flags, "-idirafter", folder)
			g.unsure = g.unsure || !sure
			added = true
		}
	}
	return added
}

var standardHeaders = strings.Fields(`assert.h ctype.h errno.h float.h inttypes.h limits.h locale.h math.h setjmp.h
	signal.h stdarg.h stdbool.h stddef.h stdint.h stdio.h stdlib.h string.h time.h wchar.h unistd.h pthread.h
	algorithm cassert cmath cstdint cstdio cstdlib cstring fstream functional iomanip iostream memory numeric sstream
	stdexcept string unordered_map unordered_set utility vector`)

// isMisspeltHeader reports whether a header that is nowhere is one slip from another, and nothing else speaks of it.
func isMisspeltHeader(name string, tree *survey.Project, path string) bool {
	base := filepath.Base(name)
	isNear := func(other string) bool { return filepath.Ext(other) == filepath.Ext(base) && isOneSlip(base, other) }
	isOwn := slices.ContainsFunc(tree.FileNames(), isNear) && len(base) > len("four.h")
	// Some systems do have a ctime.h, an iostream.h or a cstdio.h.
	isStandard := base == name && slices.ContainsFunc(standardHeaders, isNear) && !strings.HasPrefix(name, "c")
	return (isOwn || isStandard) && !tree.Says(base) && !tree.MentionsElsewhere(base, path)
}

// writeStandIns writes an empty file for each absent header. The compiler stops at any that cannot be written.
func (g *guess) writeStandIns(scratch string) {
	for _, name := range g.absent {
		path := filepath.Join(scratch, standInFolder, name)
		if filepath.IsLocal(name) && os.MkdirAll(filepath.Dir(path), 0o700) == nil {
			_ = os.WriteFile(path, nil, 0o600)
		}
	}
}
