//go:build unix

package testrun

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"darn/analysis"
)

// These programs should say which numbers read the same backwards, but they use each number up.
var mirrors = []struct{ language, name, text string }{
	{"C", "mirror.c", `#include <stdio.h>

int main(void) {
    int count;
    scanf("%d", &count);
    for (int i = 0; i < count; i++) {
        int number;
        scanf("%d", &number);
        int reversed = 0;
        while (number > 0) {
            reversed = reversed * 10 + number % 10;
            number = number / 10;
        }
        if (reversed == number) {
            printf("%d: mirror\n", i);
        } else {
            printf("%d: plain\n", i);
        }
    }
    return 0;
}
`},
	{"Python", "mirror.py", `count = int(input())
for i in range(count):
    number = int(input())
    reversed = 0
    while (number > 0):
        reversed = reversed * 10 + number % 10
        number = int(number / 10)
    if (reversed == number):
        print(f"{i}: mirror")
    else:
        print(f"{i}: plain")
`},
	{"Java", "Mirror.java", `import java.util.Scanner;

public class Mirror {
    static Scanner in = new Scanner(System.in);

    static int read() {
        return in.nextInt();
    }

    public static void main(String[] args) {
        int count = read();
        for (int i = 0; i < count; i++) {
            int number = read();
            int reversed = 0;
            while (number > 0) {
                reversed = reversed * 10 + number % 10;
                number = number / 10;
            }
            if (reversed == number) {
                System.out.println(i + ": mirror");
            } else {
                System.out.println(i + ": plain");
            }
        }
    }
}
`},
}

var mirrorExamples = map[string]string{
	"a.in": "3\n121\n35\n7\n", "a.out": "0: mirror\n1: plain\n2: mirror\n",
	"b.in": "1\n10\n", "b.out": "0: plain\n",
}

// mirrorCandidate returns one of a series that all fail. Of each twenty, one never ends, one names a variable that
// does not exist, and one divides by zero.
func mirrorCandidate(text string, n int) analysis.Edits {
	switch n % 20 {
	case 0:
		return replace(text, "number / 10", "number / 1")
	case 1:
		return replace(text, "number % 10", "digit")
	case 2:
		return replace(text, "number % 10", "number % (i * 0)")
	case 3, 4, 5, 6, 7, 8:
		return replace(text, "reversed == number", fmt.Sprint("reversed == number - ", n))
	}
	return replace(text, "reversed * 10", fmt.Sprint("reversed * ", n))
}

// BenchmarkTries gives each language's tries a second on the same program and candidates, and the seconds before its
// first try. Each round is 240 tries in each language.
func BenchmarkTries(b *testing.B) {
	const perRound = 240
	suites := make([]*Suite, len(mirrors))
	before := make([]time.Duration, len(mirrors))
	spent := make([]time.Duration, len(mirrors))
	for i, m := range mirrors {
		began := time.Now()
		suites[i] = open(b, m.name, m.text, "", mirrorExamples)
		must(suites[i].Examine(b.Context()))
		must(suites[i].Try(b.Context(), nil, false))
		before[i] = time.Since(began)
	}
	tries := 0
	for b.Loop() {
		for i, s := range suites {
			began := time.Now()
			for done := 0; done < perRound; {
				var candidates []analysis.Edits
				for size := s.BatchSize(); len(candidates) < size && done < perRound; done++ {
					candidates = append(candidates, mirrorCandidate(s.file.Text, tries+done))
				}
				must(s.Try(b.Context(), candidates, false))
			}
			spent[i] += time.Since(began)
		}
		tries += perRound
	}
	java := len(mirrors) - 1
	for i, m := range mirrors {
		name := strings.ToLower(m.language)
		b.ReportMetric(float64(tries)/spent[i].Seconds(), name+"-tries/s")
		b.ReportMetric(before[i].Seconds(), name+"-start-s")
		if i != java {
			b.ReportMetric(spent[i].Seconds()/spent[java].Seconds(), "java/"+name)
		}
	}
}
