package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"syscall"
	"testing"
)

// growing has, for each language, a program's start, a function of ten lines, and an end with room for a mistake.
var growing = map[string][3]string{
	"c": {"#include <stdio.h>\n", `int total#(int *a, int n) {
    int sum = 0;
    for (int i = 0; i < n; i++) {
        if (a[i] > #) {
            sum += a[i];
        }
    }
    printf("%d\n", sum);
    return sum;
}
`, "int main(void) {\n    return total0(NULL, 0<)>;\n}\n"},
	"py": {"", `def total#(a):
    result = 0
    for i in range(len(a)):
        if a[i] > #:
            result += a[i]
        else:
            result -= 1
    print(result)
    return result

`, "print(total0([1])<)>\n"},
	"java": {"class A {\n", `    static int total#(int[] a) {
        int sum = 0;
        for (int i = 0; i < a.length; i++) {
            if (a[i] > #) {
                sum += a[i];
            }
        }
        System.out.println(sum);
        return sum;
    }
`, "    int n = total0(null<)>;\n}\n"},
}

// BenchmarkGrowth checks a sound program and repairs a broken one at 200 lines, and at ten and a hundred times that.
// It reports the processor time of darn and its compilers, that time as a multiple of the smallest program's, and
// the memory of the largest process.
func BenchmarkGrowth(b *testing.B) {
	for _, extension := range slices.Sorted(maps.Keys(growing)) {
		for _, job := range [][2]string{{"check", ")"}, {"fix", ""}} {
			usual := 0.0
			for _, lines := range []int{200, 2000, 20_000} {
				b.Run(fmt.Sprintf("%s/%s/%d", extension, job[0], lines), func(b *testing.B) {
					parts, name := growing[extension], "A."+extension
					var text strings.Builder
					for i := range lines / 10 {
						text.WriteString(strings.ReplaceAll(parts[1], "#", fmt.Sprint(i)))
					}
					ending := strings.Replace(parts[2], "<)>", job[1], 1)
					files := map[string]string{name: parts[0] + text.String() + ending}
					seconds, kilobytes := 0.0, int64(0)
					for b.Loop() {
						cmd := inFolder(b, files, job[0], "--no-model", name)
						if output, err := cmd.CombinedOutput(); err != nil {
							b.Fatalf("%v: %s", err, output)
						}
						seconds += (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds()
						kilobytes = max(kilobytes, cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
					}
					if seconds /= float64(b.N); usual == 0 {
						usual = seconds
					}
					b.ReportMetric(seconds, "cpu-s")
					b.ReportMetric(seconds/usual, "times")
					b.ReportMetric(float64(kilobytes)/1000, "MB")
				})
			}
		}
	}
}
