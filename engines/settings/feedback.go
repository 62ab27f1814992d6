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

// codes are those that feedback can name.
var codes []string

// RegisterCodes adds to the codes that a darn.toml's feedback can name. Package engines calls it as the program starts,
// and it must not be called later. Until some code is registered, every code is accepted.
func RegisterCodes(more []string) { codes = append(codes, more...) }

func checkFeedback(all map[string]Feedback) error {
	for _, code := range slices.Sorted(maps.Keys(all)) {
		if len(codes) > 0 && !slices.Contains(codes, code) {
			return fmt.Errorf("feedback: there is no code %q; the nearest is %q", code, nearest(code, codes))
		}
		link := all[code].Link
		if strings.ContainsRune(all[code].Text+link, unicode.ReplacementChar) {
			return fmt.Errorf("feedback.%s has a character that is not UTF-8; save the file as UTF-8", code)
		}
		if link != "" && !isWebAddress(link) {
			const rule = "must be an address that starts with https:// or http:// and has no spaces"
			return fmt.Errorf("feedback.%s.link %s", code, rule)
		}
	}
	return nil
}

func isWebAddress(link string) bool {
	address, err := url.Parse(link)
	if err != nil || strings.ContainsFunc(link, unicode.IsSpace) {
		return false
	}
	return (address.Scheme == "https" || address.Scheme == "http") && address.Host != ""
}
