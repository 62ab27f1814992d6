package cpp

import (
	"regexp"
	"slices"
	"strings"

	"darn/analysis/internal/languages/c"
	"darn/analysis/internal/runner"
)

// testCode adds GoogleTest, Catch2, doctest and Boost.Test to the frameworks of C.
var testCode = runner.TestCode{
	Assertion: either(c.TestCode.Assertion, `^(?:BOOST_(?:CHECK|REQUIRE|TEST)|FAIL|ADD_FAILURE)(?:_[A-Z_]+)?$`),
	Marker:    either(c.TestCode.Marker, `^(?:TEST_P|TYPED_TEST|TEST_CASE|SCENARIO|BOOST_AUTO_TEST_CASE)\s*\(`),
	Launcher:  either(c.TestCode.Launcher, `^(?:Catch::Session|doctest::Context)\b`),
	Silencer:  either(c.TestCode.Silencer, `\b(?:GTEST_SKIP|SKIP|set_terminate)\b|\bDISABLED_`),
	Exits:     c.TestCode.Exits,
	Printers:  append(slices.Clip(c.TestCode.Printers), "cout"),
	Sources:   append(slices.Clip(c.TestCode.Sources), "cin"),

	Manipulators: strings.Fields("std endl flush fixed setprecision setw setfill boolalpha"),
}

func either(pattern *regexp.Regexp, more string) *regexp.Regexp {
	return regexp.MustCompile(pattern.String() + "|" + more)
}
