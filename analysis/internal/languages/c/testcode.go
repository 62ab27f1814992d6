package c

import (
	"regexp"
	"strings"

	"darn/analysis/internal/runner"
)

// TestCode knows assert.h, and the macros of Unity, Check, CUnit, Criterion and MinUnit.
var TestCode = runner.TestCode{
	Assertion: regexp.MustCompile(
		`^(?i:(?:_?static_|ck_|cu_|cr_|mu_|test_)?assert)|^(?:CHECK|EXPECT|REQUIRE|VERIFY|TEST)(?:_[A-Z_]+)?$`),
	Marker:   regexp.MustCompile(`^(?:START_TEST|TEST|TEST_F|Test)\(`),
	Launcher: regexp.MustCompile(`^(?:RUN_TEST|RUN_ALL_TESTS|UNITY_END|srunner_run_all|CU_basic_run_tests)\b`),
	Silencer: regexp.MustCompile(`\bNDEBUG\b|#\s*(?:define|undef)\s+(?i:assert)|#\s*if\s+0|\bSIGABRT\b`),
	Exits:    strings.Fields("exit _exit _Exit quick_exit"),
	Printers: strings.Fields("printf puts putchar fprintf fputs"),
	Sources:  strings.Fields("argv stdin fopen"),
}
