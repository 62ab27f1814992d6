package refit

import (
	"cmp"
	"context"
	"hash/crc32"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"darn/engines/internal/common/patch"
	"darn/engines/internal/compilefix"
	"darn/engines/internal/compilefix/coursefixer"
)

const (
	oneIn   = 5 // one pair in so many is held out
	maxHeld = 200
)

// Score counts programs.
type Score struct {
	Programs int
	First    int // whose author's own fix is the first repair
	Among    int // whose author's own fix is among three
	Builds   int // whose first repair builds
}

// split holds out whole groups, the same ones on every run. With too few, each fixed program is a group.
func split(examples []*example) (fitted, held []*example) {
	var groups map[string][]*example
	for _, key := range []func(*example) string{
		func(e *example) string { return cmp.Or(e.group, patch.Fingerprint(e.fixed, nil)) },
		func(e *example) string { return patch.Fingerprint(e.fixed, nil) },
	} {
		groups = map[string][]*example{}
		for _, e := range examples {
			groups[key(e)] = append(groups[key(e)], e)
		}
		if len(groups) >= oneIn {
			break
		}
	}
	shuffled := func(a, b string) int {
		byChecksum := cmp.Compare(crc32.ChecksumIEEE([]byte(a)), crc32.ChecksumIEEE([]byte(b)))
		return cmp.Or(byChecksum, strings.Compare(a, b))
	}
	wanted := min(len(examples)/oneIn, maxHeld)
	for _, key := range slices.SortedFunc(maps.Keys(groups), shuffled) {
		if len(held) == 0 || len(held)+len(groups[key]) <= wanted {
			held = append(held, groups[key]...)
		} else {
			fitted = append(fitted, groups[key]...)
		}
	}
	return fitted, held[:min(len(held), maxHeld)]
}

// measure repairs whole programs, as 'darn fix' does, without a fixer and with it.
func (j Job) measure(
	ctx context.Context, fixer *coursefixer.Fixer, held []*example,
) (before, after Score, err error) {
	var mu sync.Mutex
	err = j.each(ctx, "repairing the held-out pairs", len(held), func(ctx context.Context, i int) error {
		e := held[i]
		file := e.broken.File
		repairer, err := compilefix.For(j.Languages(file.Language))
		if err != nil {
			return err
		}
		want := patch.Fingerprint(e.fixed, nil)
		fitted := fixer.Languages[file.Language.Name]
		for score, course := range map[*Score]*coursefixer.Model{&before: nil, &after: &fitted} {
			repairer.Course = course
			repairs, err := repairer.Repairs(ctx, e.broken, compilefix.Shown, time.Now().Add(time.Minute))
			if err != nil {
				return err
			}
			rank := slices.IndexFunc(repairs, func(r compilefix.Repair) bool {
				return patch.Fingerprint(file, r.Edits) == want
			})
			mu.Lock()
			score.add(rank, len(repairs) > 0 && repairs[0].Left == 0)
			mu.Unlock()
		}
		return nil
	})
	return before, after, err
}

func (s *Score) add(rank int, builds bool) {
	s.Programs++
	if rank == 0 {
		s.First++
	}
	if rank >= 0 {
		s.Among++
	}
	if builds {
		s.Builds++
	}
}
