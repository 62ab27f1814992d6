package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// Each program adds up as many of four marks as it is asked to.
var summing = []struct{ name, byHand, text string }{
	{"sum.c", "gcc -g -fsanitize=address,undefined -fno-sanitize-recover=all sum.c -lm && ./a.out", `#include <stdio.h>
int main(void) {
    int n, marks[4] = {1, 2, 3, 4}, total = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++)
        total += marks[i];
    printf("%d\n", total);
}
`},
	{"sum.py", "python3 sum.py", `marks = [1, 2, 3, 4]
total = 0
for i in range(int(input())):
    total += marks[i]
print(total)
`},
	{"Sum.java", "javac Sum.java && java Sum", `public class Sum {
    public static void main(String[] args) {
        int[] marks = {1, 2, 3, 4};
        int total = 0, n = new java.util.Scanner(System.in).nextInt();
        for (int i = 0; i < n; i++)
            total += marks[i];
        System.out.println(total);
    }
}
`},
}

// BenchmarkRun times 'darn run' against building and running by hand, in turns. The goal for the ratio is 1.5 for a
// sound run, and 3 for a crash.
func BenchmarkRun(b *testing.B) {
	darn := filepath.Join(b.TempDir(), "darn")
	if output, err := exec.Command("go", "build", "-o", darn, ".").CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, output)
	}
	// A version manager's wrapper around Python would add its own time to both sides, and so flatter darn.
	python, err := exec.Command("python3", "-c", "import sys; print(sys.executable, end='')").Output()
	if err != nil {
		b.Fatal(err)
	}
	b.Setenv("PATH", filepath.Dir(string(python))+string(os.PathListSeparator)+os.Getenv("PATH"))
	for _, program := range summing {
		folder := b.TempDir()
		if err := os.WriteFile(filepath.Join(folder, program.name), []byte(program.text), 0o600); err != nil {
			b.Fatal(err)
		}
		for _, c := range []struct{ name, input, shown string }{{"sound", "4", "10"}, {"crash", "5", "i is 4"}} {
			b.Run(program.name+"/"+c.name, func(b *testing.B) {
				var byHand, byDarn time.Duration
				for b.Loop() {
					took, _ := timed(folder, program.byHand, c.input)
					byHand += took
					took, shown := timed(folder, "'"+darn+"' run "+program.name, c.input)
					byDarn += took
					if !strings.Contains(shown, c.shown) {
						b.Fatal(shown)
					}
				}
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(1000*byHand.Seconds()/float64(b.N), "ms-by-hand")
				b.ReportMetric(1000*byDarn.Seconds()/float64(b.N), "ms-by-darn")
				b.ReportMetric(byDarn.Seconds()/byHand.Seconds(), "ratio")
			})
		}
	}
}

func timed(folder, command, input string) (time.Duration, string) {
	shell := exec.Command("sh", "-c", command)
	shell.Dir = folder
	shell.Stdin = strings.NewReader(input)
	start := time.Now()
	shown, _ := shell.CombinedOutput() // a crash is one of the cases
	return time.Since(start), string(shown)
}
