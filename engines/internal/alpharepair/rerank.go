package alpharepair

import (
	"cmp"
	"context"
	"slices"
	"time"

	"darn/models"
)

// reach says how much of a draft is read.
type reach uint8

const (
	toSuffix      reach = iota // the change, and the first token after it
	toLineEnd                  // and the rest of the line
	withFollowing              // and the code that follows
)

// maxChoices bounds the work on a long line.
const maxChoices = 200

// choose has the backbone score the fills of the masks that list them.
func (s *search) choose(ctx context.Context, masks []mask, until time.Time) error {
	var drafts []*draft
	for _, m := range masks {
		prefix, suffix := s.kept(m)
		for _, choice := range m.choices {
			if tokens := slices.Concat(prefix, s.file.Language.Lex(choice), suffix); sameBrackets(tokens, s.line.Tokens) {
				drafts = append(drafts, &draft{mask: m, tokens: tokens})
			}
		}
	}
	slices.SortStableFunc(drafts, func(a, b *draft) int { return cmp.Compare(b.mask.prior, a.mask.prior) })
	return s.read(ctx, drafts[:min(len(drafts), maxChoices)], toSuffix, until, func(d *draft, logProb float64) {
		s.offer(d.mask, d.tokens, logProb)
	})
}

// rescore reads drafts further, and returns those that there was time for.
func (s *search) rescore(ctx context.Context, drafts []*draft, r reach, until time.Time) (done []*draft, err error) {
	err = s.read(ctx, drafts, r, until, func(d *draft, logProb float64) {
		d.score, done = d.mask.score(logProb), append(done, d)
	})
	return done, err
}

// read finds each draft's log-probability from where it leaves the original. What the two have in common
// after the change counts only by how much the change helped or hurt it.
func (s *search) read(ctx context.Context, drafts []*draft, r reach, until time.Time, use func(*draft, float64)) error {
	size := [...]int{toSuffix: 64, toLineEnd: 24, withFollowing: 8}[r]
	for chunk := range slices.Chunk(drafts, size) {
		tree := models.Tree{Prefix: s.prompt.context}
		var heads, tails []int
		for _, d := range chunk {
			before, after, following := s.prompt.versions(d)
			head, tail := Shared(before, after)
			unread := [...]int{toSuffix: tail - 1, toLineEnd: following - 1, withFollowing: 0}[r]
			unread = max(min(unread, tail-1), 0)
			tree.Branches = append(tree.Branches, before[:len(before)-unread], after[:len(after)-unread])
			heads, tails = append(heads, head), append(tails, tail-unread)
		}
		readings, err := s.model.Read(ctx, tree)
		if err != nil {
			return err
		}
		for i, d := range chunk {
			before, after := readings[2*i].Steps, readings[2*i+1].Steps
			use(d, models.LogProb(after[heads[i]:])-models.LogProb(before[len(before)-max(tails[i]-1, 0):]))
		}
		if time.Now().After(until) {
			break
		}
	}
	return nil
}

// Shared counts the tokens that two sequences have in common at their start, and then at their end.
func Shared(a, b []int32) (head, tail int) {
	for head < min(len(a), len(b)) && a[head] == b[head] {
		head++
	}
	for head+tail < min(len(a), len(b)) && a[len(a)-1-tail] == b[len(b)-1-tail] {
		tail++
	}
	return head, tail
}
