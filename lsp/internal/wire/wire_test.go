package wire

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
	"go.lsp.dev/jsonrpc2"
)

func frame(body string) string { return fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(body), body) }

const echo = `{"jsonrpc":"2.0","id":"last","method":"echo","params":["é"]}`

// converse serves the input to its end, and returns each answer's id with its result or code.
func converse(t *testing.T, in io.Reader) (answers string, ending error) {
	var out bytes.Buffer
	conn := NewConn(in, &out, Listener{Unreadable: func([]byte) {}, Ended: func(err error) { ending = err }})
	conn.Go(t.Context(), Guard(func(_ context.Context, r *jsonrpc2.Request) (any, error) {
		switch r.Method() {
		case "echo":
			return gjson.GetBytes(r.Params(), "0").Str, nil
		case "panic":
			panic("as asked")
		}
		return nil, errors.New("no")
	}))
	<-conn.Done()
	conn.Flush()
	<-conn.outbox.drained
	for written := bufio.NewReader(&out); ; {
		body, err := readFrame(written)
		if errors.Is(err, io.EOF) {
			return answers, ending
		} else if err != nil || !gjson.ValidBytes(body) {
			t.Fatalf("wrote %q: %v", body, err)
		}
		answers += gjson.GetBytes(body, "[id,result,error.code]").Raw
	}
}

var survived = map[string]string{
	frame(`{"jsonrpc":"2.0","id":1,`):                                          "[null,-32700]",
	frame(""):                                                                  "[null,-32700]",
	frame(strings.Repeat("[", 20000)):                                          "[null,-32700]",
	frame("[" + echo + "]"):                                                    "[null,-32600]",
	frame(`{"id":1,"method":"echo"}`):                                          "[null,-32600]",
	frame(`{"jsonrpc":"2.0","method":"fail"}`):                                 "",
	frame(`{"jsonrpc":"2.0","id":9,"result":null}`):                            "",
	frame(`{"jsonrpc":"2.0","id":1,"method":"fail"}`):                          "[1,-32803]",
	frame(`{"jsonrpc":"2.0","id":1,"method":"panic"}`):                         "[1,-32603]",
	frame(strings.Replace(echo, "é", "\xe9\xff", 1)):                           `["last","` + "\x7f\x7f" + `"]`,
	"content-type: application/vscode-jsonrpc; charset=utf8\r\n" + frame(echo): `["last","é"]`,
}

func TestABadMessageCostsOnlyItself(t *testing.T) {
	for message, want := range survived {
		got, ending := converse(t, strings.NewReader(message+frame(echo)))
		if got != want+`["last","é"]` || ending != nil {
			t.Errorf("%.80q got %s, and ended with %v", message, got, ending)
		}
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return copy(p, bytes.Repeat([]byte("x"), len(p))), nil }

func TestABadHeaderEndsTheSessionWithItsCause(t *testing.T) {
	for header, want := range map[string]string{
		"":                                      "no Content-Length",
		"hello\n":                               "no Content-Length",
		"Host: here\r\n\r\n":                    "no Content-Length",
		"Content-Length: -1\r\n\r\n":            "no Content-Length",
		"Content-Length: 67108865\r\n\r\n":      "limit of 64 MiB",
		"Content-Type: a/b; charset=latin1\r\n": "only UTF-8",
	} {
		_, ending := converse(t, io.MultiReader(strings.NewReader(header), endless{}))
		if ending == nil || !strings.Contains(ending.Error(), want) {
			t.Errorf("%q ended with %v", header, ending)
		}
	}
}

func TestAClientThatDoesNotReadHoldsNobodyUp(t *testing.T) {
	unread, out := io.Pipe()
	defer unread.Close()
	ended := make(chan error, 2)
	o := newOutbox(out, func(err error) { ended <- err })
	for body := make([]byte, 1<<20); len(ended) == 0; {
		o.post(body)
	}
	if err := <-ended; err == nil || !strings.Contains(err.Error(), "stopped reading") {
		t.Errorf("got %v", err)
	}
}

// FuzzMessages holds that whatever a message's body is, the next message is answered, and that any bytes at all
// get only well-formed answers.
func FuzzMessages(f *testing.F) {
	for message := range survived {
		if _, body, _ := strings.Cut(message, "\r\n\r\n"); len(body) < 1000 && !strings.Contains(body, "panic") {
			f.Add(body)
			f.Add(message)
		}
	}
	f.Fuzz(func(t *testing.T, data string) {
		if got, _ := converse(t, strings.NewReader(frame(data)+frame(echo))); !strings.HasSuffix(got, `["last","é"]`) {
			t.Errorf("the answers are %s", got)
		}
		_, _ = converse(t, strings.NewReader(data))
	})
}
