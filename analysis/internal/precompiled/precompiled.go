// Package precompiled keeps precompiled headers of C++'s standard library in darn's cache. A program's leading
// standard includes take most of the time of its compile, and seldom change. Only the names of the headers come from
// a program, and no file of a project's is read into one. Whatever fails here only leaves a compile as slow as it was.
package precompiled

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"darn/analysis/internal/process"
	"darn/analysis/internal/toolchain"
)

// Headers are those for one compiler with one set of flags. A nil one has none.
type Headers struct {
	command []string // with the flags
	prefix  string   // of each header's path
	suffix  string   // after a header's path, gives that of its precompiled form
}

// For returns the headers of a located compiler. The options must hold every flag that bears on the meaning of
// the code, and no source or output. It returns nil if nothing can be precompiled for them.
func For(ctx context.Context, o toolchain.Options) *Headers {
	flags, ok := forHeaders(o.Flags, o.Dir)
	folder, err := cacheFolder()
	if !ok || err != nil {
		return nil
	}
	// Arguments that belong to the compiler may name files too, unless the first is the compiler that a launcher runs.
	own := slices.IndexFunc(o.Command, func(word string) bool { return strings.HasPrefix(word, "-") })
	if own >= 0 {
		o.Flags = slices.Concat(o.Command[own:], o.Flags)
		o.Command = o.Command[:own]
		return For(ctx, o)
	}
	identity := identify(ctx, o.Command)
	if identity == "" {
		return nil
	}
	h := &Headers{command: slices.Concat(o.Command, flags), suffix: ".gch"}
	h.prefix = filepath.Join(folder, digest(fmt.Sprintf("%q %q", identity, h.command))+"-")
	if strings.Contains(identity, "clang") {
		h.suffix = ".pch"
	}
	return h
}

var identities sync.Map // by a compiler's command, size and time

// identify returns what tells a compiler from another at its path, or "" if it does not answer.
func identify(ctx context.Context, command []string) string {
	info, err := os.Stat(command[0])
	if err != nil {
		return ""
	}
	key := fmt.Sprint(command, info.Size(), info.ModTime().UnixNano())
	if known, ok := identities.Load(key); ok {
		return known.(string)
	}
	ask := process.Command{Args: append(slices.Clip(command), "--version"), Env: english, Limit: toolchain.TimeLimit}
	version, ok, _ := ask.Run(ctx)
	if !ok {
		return ""
	}
	identity := digest(key) + version
	identities.Store(key, identity)
	return identity
}

var english = []string{"LC_ALL=C", "LANGUAGE=en"}

func digest(text string) string { return fmt.Sprintf("%.10x", sha256.Sum256([]byte(text))) }

func (h *Headers) path(in includes) string { return h.prefix + digest(in.text()) + ".h" }

// Each returns, for each of several versions of a file, a header to give the compiler after "-include", or "".
// It precompiles the commonest includes among them, once those are met for the second time.
func (h *Headers) Each(ctx context.Context, texts []string) []string {
	paths := make([]string, len(texts))
	if h == nil || len(texts) == 0 {
		return paths
	}
	all := make([]includes, len(texts))
	counts := map[string]int{}
	var commonest includes
	for i, text := range texts {
		all[i] = leading(text)
		counts[all[i].text()]++
		if counts[all[i].text()] > counts[commonest.text()] {
			commonest = all[i]
		}
	}
	if commonest.areSlow() && (h.meet(commonest) || counts[commonest.text()] > 1) {
		h.await(ctx, commonest)
	}
	ready := h.ready()
	for i, in := range all {
		paths[i] = h.best(ready, in)
	}
	return paths
}

// Flags returns what to add to a command that compiles all the texts, which may be nothing. It precompiles the
// includes that they have in common, once those are met for the second time.
func (h *Headers) Flags(ctx context.Context, texts ...string) []string {
	if path := h.Common(ctx, texts...); path != "" {
		return []string{"-include", path}
	}
	return nil
}

// Common is as Flags, and returns the header alone.
func (h *Headers) Common(ctx context.Context, texts ...string) string {
	if len(texts) == 0 {
		return ""
	}
	common := leading(texts[0])
	for _, text := range texts[1:] {
		common = slices.DeleteFunc(common, leading(text).lacks)
	}
	return h.Each(ctx, []string{common.text()})[0]
}

// ready returns the includes that have been precompiled.
func (h *Headers) ready() (all []includes) {
	folder, start := filepath.Split(h.prefix)
	entries, _ := os.ReadDir(folder) // it is not there until something is precompiled
	for _, entry := range entries {
		header, isPrecompiled := strings.CutSuffix(entry.Name(), h.suffix)
		if !isPrecompiled || !strings.HasPrefix(header, start) {
			continue
		}
		text, _ := os.ReadFile(folder + header)
		if in := leading(string(text)); h.path(in) == folder+header {
			all = append(all, in)
		}
	}
	return all
}

// best returns the header with the most of the wanted includes and no others, and marks it as used.
func (h *Headers) best(ready []includes, wanted includes) string {
	var best includes
	for _, in := range ready {
		if len(in) > len(best) && !slices.ContainsFunc(in, wanted.lacks) {
			best = in
		}
	}
	if best == nil {
		return ""
	}
	path := h.path(best)
	_ = os.Chtimes(path+h.suffix, time.Time{}, time.Now()) // at worst it is removed early
	return path
}

var blamed = regexp.MustCompile(`(?i)precompiled header|\b(?:PCH|AST) file|\.[gp]ch\b|internal compiler error|` +
	`signal|-[\da-f]{20}\.h'?:? (?:No such file|file not found)`)

// MayHaveFailed reports whether a compiler's output could be that of a precompiled header which is damaged, out of
// date or gone.
func MayHaveFailed(output string) bool { return blamed.MatchString(output) }

// Discard removes the precompiled form of a header, so that it is made again.
func (h *Headers) Discard(path string) {
	_ = os.Remove(path + h.suffix) // another darn may have been first
}
