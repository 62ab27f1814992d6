package java

import (
	"fmt"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"unicode/utf8"

	"darn/analysis"
	"darn/analysis/internal/toolchain"
)

// The helper is handed text, and javac reads bytes. This file reports what javac would say of the bytes.

// standIn takes the place of each byte that is not UTF-8. Like such a byte, it is an error in code.
const standIn = '`'

// beforeUTF8 matches the versions of javac that read a file in the system's own encoding.
var beforeUTF8 = regexp.MustCompile(`^javac 1[0-7]\b`)

var choosesUTF8 = regexp.MustCompile(`(?i)(?:sourceEncoding|options\.encoding|<encoding)\W+utf-?8`)

// readsLegacyText reports whether a javac may accept a file in a legacy encoding. A project's build can choose one, and
// of the systems only Windows still has its own.
func readsLegacyText(path, version string) bool {
	if m := moduleOf(path); m.folder != "" && !choosesUTF8.MatchString(m.definition) {
		return true
	}
	return runtime.GOOS == "windows" && beforeUTF8.MatchString(version)
}

// invalidBytes returns the offsets of a text's bytes that are not UTF-8.
func invalidBytes(text string) (offsets []int) {
	for at, r := range text {
		if r == utf8.RuneError && !strings.HasPrefix(text[at:], string(utf8.RuneError)) {
			offsets = append(offsets, at)
		}
	}
	return offsets
}

// asUTF8 puts one character for each byte of another encoding, so that offsets stay as they are.
func asUTF8(lines analysis.Lines, path, version string) string {
	text := lines.Plain()
	invalid := invalidBytes(string(text))
	filler := byte(standIn)
	if len(invalid) > 0 && readsLegacyText(path, version) {
		filler = 'x'
	}
	for _, at := range invalid {
		text[at] = filler
	}
	return string(text)
}

// withEncodingErrors adds an error for a byte-order mark, and for the first byte that is not UTF-8. It rewords the
// errors that a stand-in drew.
func withEncodingErrors(errs []toolchain.Error, path, text, version string) []toolchain.Error {
	var first []toolchain.Error
	if strings.HasPrefix(text, analysis.ByteOrderMark) {
		first = append(first, toolchain.Error{Message: `illegal character: '\ufeff'`, Phase: toolchain.Meaning})
	}
	invalid := invalidBytes(text)
	if len(invalid) == 0 || readsLegacyText(path, version) {
		return append(first, errs...)
	}
	unmappable := func(at int) string {
		return fmt.Sprintf("unmappable character (0x%02X) for encoding UTF-8", text[at])
	}
	for i, e := range errs {
		if _, found := slices.BinarySearch(invalid, e.At); found {
			errs[i].Message = unmappable(e.At)
		}
	}
	if !slices.ContainsFunc(errs, func(e toolchain.Error) bool { return e.At == invalid[0] }) {
		at := invalid[0]
		first = append(first, toolchain.Error{At: at, Message: unmappable(at), Phase: toolchain.Meaning})
	}
	return append(first, errs...)
}
