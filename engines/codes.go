package engines

import (
	"slices"

	"darn/engines/internal/checks"
	"darn/engines/internal/languages"
	"darn/engines/settings"
)

func init() { settings.RegisterCodes(codes()) }

// codes returns those that a course's feedback can name: the errors', the checks', the crashes' and the hints'.
func codes() []string {
	var errorCodes []string
	for _, l := range languages.All {
		errorCodes = append(errorCodes, l.Fixes.Codes()...)
	}
	sorted := func(all []string) []string { return slices.Compact(slices.Sorted(slices.Values(all))) }
	hintCodes := []string{provenCode, hintCode}
	return slices.Concat(sorted(errorCodes), sorted(checks.Codes()), sorted(crashCodes()), hintCodes)
}

func crashCodes() (all []string) {
	for _, l := range languages.All {
		all = append(all, l.Crashes.Codes()...)
	}
	return all
}
