package lsp

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/tidwall/gjson"
	"go.lsp.dev/protocol"

	"darn/analysis/compiler"
	"darn/analysis/syntax"
)

var trials = flag.Int("trials", 5, "the broken programs to try, for each language and encoding")

var encodings = []string{"utf-16", "utf-8"}

func offering(encoding string) string { return strings.Replace(modern, "utf-16", encoding, 1) }

// buffer is an editor's text. It follows the specification, and shares no code with the server.
type buffer struct{ text, encoding string }

// places maps each position that an editor can name to its offset.
func (b buffer) places() (positions []protocol.Position, offsets []int) {
	var at protocol.Position
	for i, r := range b.text + "." {
		if r == '\n' && strings.HasSuffix(b.text[:i], "\r") {
			continue
		}
		positions, offsets = append(positions, at), append(offsets, i)
		switch {
		case r == '\n' || r == '\r':
			at = protocol.Position{Line: at.Line + 1}
		case b.encoding == "utf-8":
			at.Character += uint32(len(string(r)))
		default:
			at.Character += uint32(utf16.RuneLen(r))
		}
	}
	return positions, offsets
}

// offset fails the test for a position that is not between two characters.
func (b buffer) offset(t testing.TB, p gjson.Result) int {
	t.Helper()
	positions, offsets := b.places()
	i := slices.Index(positions, protocol.Position{
		Line:      uint32(p.Get("line").Uint()),
		Character: uint32(p.Get("character").Uint()),
	})
	if i < 0 {
		t.Fatalf("%q has no position %s in %s", b.text, p, b.encoding)
	}
	return offsets[i]
}

// with returns the text after a server's edits, and where the first of them starts.
func (b buffer) with(t testing.TB, edits gjson.Result) (text string, first int) {
	t.Helper()
	text, first = b.text, len(b.text)
	for _, edit := range edits.Get("@reverse").Array() {
		from, to := b.offset(t, edit.Get("range.start")), b.offset(t, edit.Get("range.end"))
		if from > to || to > first {
			t.Fatalf("the edits overlap: %s", edits)
		}
		text, first = text[:from]+edit.Get("newText").Str+text[to:], from
	}
	return text, first
}

// splice replaces up to so many characters somewhere, and returns the change to send.
func (b *buffer) splice(random *rand.Rand, most int, text string) object {
	positions, offsets := b.places()
	from := random.IntN(len(offsets))
	to := min(from+random.IntN(most+1), len(offsets)-1)
	b.text = b.text[:offsets[from]] + text + b.text[offsets[to]:]
	return object{"range": protocol.Range{Start: positions[from], End: positions[to]}, "text": text}
}

func pick[T any](random *rand.Rand, among ...T) T { return among[random.IntN(len(among))] }

func TestAnySequenceOfEditsGivesTheEditorsText(t *testing.T) {
	for _, encoding := range encodings {
		e := connect(t)
		e.initialize(nil, offering(encoding), object{"model": false, "trust": "restricted"})
		random, b := rand.New(rand.NewPCG(3, 4)), buffer{"", encoding}
		e.open(b.text)
		for range 100 {
			for range 20 { // sent without waiting, so that their order is tested too
				var changes []object
				for range 1 + random.IntN(3) {
					text := pick(random, "", "a", "b\t", "é", "😀c", "\n", "\r", "\r\n", "\u2028", "\ufeff", "e\u0301")
					changes = append(changes, b.splice(random, 3, text))
				}
				if random.IntN(200) == 0 {
					b.text = "x\r\ny"
					changes = append(changes, object{"text": b.text})
				}
				e.change(changes...)
			}
			e.call("textDocument/hover", object{"textDocument": object{"uri": e.uri}}) // which comes after them
			if d := e.server.current("untitled:a%2Bb"); d.Text != b.text {
				t.Fatalf("in %s the server has %q, and the editor %q", encoding, d.Text, b.text)
			}
		}
	}
}

// samples are correct programs. The comments stand before code on their lines, so that columns depend on the encoding.
var samples = []struct{ language, name, text string }{
	{"c", "sum.c", `#include <stdio.h>
int main(void) {
	/* é😀 */ int total = 0, count;
	scanf("%d", &count); // naïve
	for (int i = 0; i < count; i++) {
		/* é😀 */ total += i * 2;
	}
	printf("é😀 %d\n", total);
	return 0;
}`},
	{"cpp", "sum.cpp", `#include <cstdio>
struct Sum { /* é😀 */ int total = 0; };
int main() {
	Sum sum; // naïve
	for (int i = 0; i < 1'000; i++) {
		/* é😀 */ sum.total += i * 2;
	}
	std::printf("é😀 %d\n", sum.total);
}`},
	{"python", "sum.py", `def doubled(count):
	total = len("é😀") * 0
	for i in range(count):  # naïve
		total += i * 2
	return total
print("é😀", doubled(int(input())))`},
	{"java", "Sum.java", `class Sum {
	public static void main(String[] args) {
		/* é😀 */ int total = 0;
		for (int i = 0; i < args.length; i++) { // naïve
			/* é😀 */ total += i * 2;
		}
		System.out.println("é😀 " + total);
	}
}`},
}

var (
	// notes matches what no fix has reason to touch: accents, emoji and the byte-order mark.
	notes = regexp.MustCompile(`[^\x00-\x7f]`)
	slips = regexp.MustCompile(`[;(){}:,]|total|count`)
)

// slip drops a punctuation mark or a name's last letter.
func slip(random *rand.Rand, text string) string {
	end := pick(random, slips.FindAllStringIndex(text, -1)...)[1]
	return text[:end-1] + text[end:]
}

func TestAnOfferedFixMendsItsErrorAndHarmsNothing(t *testing.T) {
	for _, sample := range samples {
		t.Run(sample.language, func(t *testing.T) {
			afresh, err := compiler.Find(t.Context(), syntax.Named(sample.language), compiler.Options{})
			must(t, err)
			defer afresh.Close()
			errorsOf := func(text string) []compiler.Error {
				errs, err := compiler.Build(t.Context(), afresh, "", text)
				must(t, err)
				return errs
			}
			random, checked := rand.New(rand.NewPCG(5, 6)), 0
			for _, encoding := range encodings {
				e := start(t, offering(encoding), noModel)
				e.language = sample.language
				e.open("")
				for range *trials {
					mark, ending := pick(random, "", "\ufeff"), pick(random, "\n", "\r\n")
					if sample.language == "java" { // to javac the mark is an error, whose fix removes it
						mark = ""
					}
					b := buffer{mark + strings.ReplaceAll(slip(random, sample.text), "\n", ending), encoding}
					e.change(object{"text": b.text})
					before := errorsOf(b.text)
					if len(before) == 0 {
						continue
					}
					target := e.diagnostics().Get("0")
					request := e.actionsAt(0, invoked)
					request["range"] = target.Get("range").Value()
					for _, action := range e.call("textDocument/codeAction", request).Array() {
						resolved := e.call("codeAction/resolve", action.Value())
						text, first := b.with(t, resolved.Get("edit.documentChanges.0.edits"))
						if harm := harmOf(b.text, text, ending); harm != "" {
							t.Errorf("%s %s:\n%q\n%q", action.Get("title"), harm, b.text, text)
						}
						message := action.Get("diagnostics.0.message").Str
						if e := unexcused(message, before, errorsOf(text), first); e != nil {
							t.Errorf("%s leaves or causes %q:\n%s", action.Get("title"), e.Message, text)
						}
						checked++
					}
				}
			}
			if checked < *trials {
				t.Errorf("only %d fixes were offered", checked)
			}
			t.Logf("%d fixes", checked)
		})
	}
}

// harmOf says what a fix did to the bytes that were not its business.
func harmOf(before, after, ending string) string {
	switch {
	case !slices.Equal(notes.FindAllString(before, -1), notes.FindAllString(after, -1)):
		return "changes a comment, a string or the byte-order mark"
	case strings.ContainsAny(strings.ReplaceAll(after, ending, ""), "\r\n"):
		return "mixes line ends"
	}
	return ""
}

// unexcused returns an error that a fix should not have left: its target, or a new one that the target cannot have
// hidden. Each program has one slip, but a fix may mend only one of its effects.
func unexcused(target string, before, after []compiler.Error, edited int) *compiler.Error {
	count := func(errs []compiler.Error, message string) int {
		return len(slices.DeleteFunc(slices.Clone(errs), func(e compiler.Error) bool { return e.Message != message }))
	}
	for _, e := range after {
		was, is := count(before, e.Message), count(after, e.Message)
		hidden := e.At > edited || e.Phase > before[0].Phase
		if strings.HasSuffix(target, e.Message) && is >= was && e.At <= edited || is > was && !hidden {
			return &e
		}
	}
	return nil
}

func TestAStaleActionIsNeverApplied(t *testing.T) {
	overtakers := map[string]func(e *editor){
		"an edit": func(e *editor) { e.change(object{"range": span(0, 0, 0), "text": "\n"}) },
		"an edit that keeps the version": func(e *editor) {
			e.version--
			e.change(object{"text": "\n" + broken})
		},
		"closing": func(e *editor) {
			e.notify("textDocument/didClose", object{"textDocument": object{"uri": e.uri}})
		},
		"opening again": func(e *editor) { e.open("\n" + broken) },
	}
	clients := map[string]string{"codeAction/resolve": modern, "workspace/executeCommand": "{}"}
	for method, capabilities := range clients {
		e := start(t, capabilities, noModel)
		for name, overtake := range overtakers {
			e.open(broken)
			action := e.actions(2, invoked).Get("0").Value()
			e.call(method, action)
			overtake(e)
			e.actions(3, invoked) // so that the new text has fixes too
			if result, code := e.try(method, action); code != protocol.CodeContentModified {
				t.Errorf("after %s, %s gave %s", name, method, result)
			}
		}
	}
}

// An edit that races a request leaves it with no answer, or with one that names the older version.
func TestAnEditNamesTheVersionThatItWasMadeFor(t *testing.T) {
	e := start(t, strings.Replace(modern, `"dataSupport": true`, `"dataSupport": false`, 1), noModel)
	e.open(broken)
	for i := range 10 {
		answers := make(chan gjson.Result)
		request := e.actionsAt(0, invoked)
		request["range"] = object{"start": object{"line": 0, "character": 0}, "end": object{"line": 99, "character": 0}}
		go func() {
			result, _ := e.try("textDocument/codeAction", request)
			answers <- result
		}()
		if i%2 == 0 {
			e.diagnostics()
		}
		e.change(object{"range": span(0, 0, 0), "text": "\n"})
		// Version n has its error on line n.
		if change := (<-answers).Get("0.edit.documentChanges.0"); change.Exists() {
			e.equal(change.Get("edits.0.range.start.line"), change.Get("textDocument.version").Raw)
		}
	}
	change := e.actions(12, invoked).Get("0.edit.documentChanges.0")
	e.equal(change.Get("[textDocument.version,edits.0.range.start.line]"), "[11,11]")
}

// Neovim sends a buffer's bytes as they are, and VS Code can hold half of a surrogate pair.
func TestWhatIsNotUnicodeIsNeitherMiscountedNorRewritten(t *testing.T) {
	for encoding, odd := range map[string]string{"utf-8": "\xe9", "utf-16": `\ud83d`} {
		e := start(t, offering(encoding), noModel)
		e.send(fmt.Sprintf(`{"jsonrpc": "2.0", "method": "textDocument/didOpen",
			"params": {"textDocument": {"uri": %q, "languageId": "c",
			"version": 1, "text": "int main() {\n  /* caf%s */ int n = 0 // %[2]s\n  return n;\n}\n"}}}`, e.uri, odd))
		b := buffer{"int main() {\n  /* caf# */ int n = 0 // #\n  return n;\n}\n", encoding} // # is as wide as either
		repair, _ := e.command(repairCommand)
		fix := e.call("codeAction/resolve", json.RawMessage(e.actions(2, invoked).Get("0").Raw))
		for _, offered := range []gjson.Result{fix, repair.Get("candidates.0")} {
			text, _ := b.with(t, offered.Get("edit.documentChanges.0.edits"))
			if text != strings.Replace(b.text, "0", "0;", 1) {
				t.Errorf("%s: got %q", encoding, text)
			}
		}
	}
}
