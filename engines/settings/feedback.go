package settings

import (
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"
	"unicode"
)

// Feedback is an instructor's own words on an error or a check.
type Feedback struct {
	Text string `toml:"text" doc:"Your own words, shown with each finding of that code."`
	Link string `toml:"link" doc:"An http or https address to show with them."`
}

// codes are those that feedback can name: errors, then checks, then the model's hint. None is ever removed, since
// a stored darn.toml may have it.
var codes = strings.Fields(`
	argument-count conflicting-type declared-twice deliberate else-without-if encoding extra-brace extra-bracket in-header
	indentation misnamed-class misnamed-main missing-brace missing-bracket missing-colon missing-comma missing-return
	missing-semicolon missing-value needs-object no-size no-value not-a-function not-an-array not-assignable operand-types
	other outside-function outside-loop print-call stray-character syntax unclosed-comment unclosed-string unknown-function
	unknown-header unknown-member unknown-name unknown-type wrong-type

	abs-of-float aliased-rows array-as-value assignment-in-condition bitwise-condition boxed-comparison broken-swap
	chained-comparison changed-while-iterated constant-alternative digit-character discarded-result double-free empty-body
	fall-through float-index format-count format-from-input format-type half-average hidden-field identity-of-literal
	in-place-result integer-division item-as-index late-widening leftover-newline loop-direction loop-runs-once lost-result
	misleading-indentation missing-global missing-return mixed-sequences mutable-default not-iterable out-of-range
	overwritten-total past-the-end pointer-mix-up quoted-variable repeated-condition reset-in-loop reused-counter
	reversed-compound scanf-address self-assignment self-comparison settled-condition shadowed-builtin shrinking-range
	string-comparison stuck-loop swapped-clauses text-as-number unbounded-copy unbounded-read uncalled-method uninitialised
	unknown-method unset-size use-after-free wrong-arguments wrong-brackets wrong-counter xor-as-power zero-product

	ranked-line`)

func checkFeedback(all map[string]Feedback) error {
	for _, code := range slices.Sorted(maps.Keys(all)) {
		if !slices.Contains(codes, code) {
			return fmt.Errorf("feedback: there is no code %q; the nearest is %q", code, nearest(code, codes))
		}
		link := all[code].Link
		if strings.ContainsRune(all[code].Text+link, unicode.ReplacementChar) {
			return fmt.Errorf("feedback.%s has a character that is not UTF-8; save the file as UTF-8", code)
		}
		address, err := url.Parse(link)
		if link != "" && (err != nil || address.Scheme != "https" && address.Scheme != "http" || address.Host == "" || strings.ContainsFunc(link, unicode.IsSpace)) {
			return fmt.Errorf("feedback.%s.link must be an address that starts with https:// or http:// and has no spaces", code)
		}
	}
	return nil
}
