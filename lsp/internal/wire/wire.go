// Package wire sets up the JSON-RPC connection, and makes up for what go.lsp.dev leaves undone.
// It knows none of the methods.
package wire

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"net/textproto"
	"runtime/debug"
	"strconv"
	"strings"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// maxMessage replaces the library's limit of 1 GiB, which it allocates on a header's word.
const maxMessage = 64 << 20

// NewConn returns a connection that has yet to start reading. protocol.NewServer is of no use here: it runs
// notifications concurrently, so edits arrive out of order.
func NewConn(in io.Reader, out io.Writer) jsonrpc2.Conn {
	stream := jsonrpc2.NewHeaderStream(&frames{source: bufio.NewReader(in), Writer: out, rest: strings.NewReader("")})
	return jsonrpc2.NewConn(stream, jsonrpc2.WithCodec(codec{}))
}

// Guard wraps a handler. Messages reach it one at a time, in order, until it calls jsonrpc2.Async.
// Without this, a panic or a notification's error would close the connection, and a cancelled request
// would be answered with code 0.
func Guard(handler jsonrpc2.Handler) jsonrpc2.Handler {
	handler = protocol.CancelHandler(handler)
	return func(ctx context.Context, request *jsonrpc2.Request) (result any, err error) {
		defer func() {
			if p := recover(); p != nil {
				log.Printf("darn: panic in %s: %v\n%s", request.Method(), p, debug.Stack())
				result, err = nil, jsonrpc2.Errorf(jsonrpc2.InternalError, "darn failed: %v", p)
			}
			switch {
			case err == nil:
			case !request.IsCall():
				if !errors.Is(err, jsonrpc2.ErrMethodNotFound) {
					log.Printf("darn: dropped %s: %v", request.Method(), err)
				}
				err = nil
			case errors.Is(err, context.Canceled):
				err = protocol.ErrRequestCancelled
			}
		}()
		// The library's context is pooled. One derived from it is watched by a goroutine that can outlive
		// the request, and then crashes the process. This keeps its values and cuts that tie.
		return handler(context.WithoutCancel(ctx), request)
	}
}

type codec struct{}

func (codec) Marshal(v any) ([]byte, error)      { return protocol.Marshal(v) }
func (codec) Unmarshal(data []byte, v any) error { return protocol.Unmarshal(data, v) }

// frames passes messages on, having checked each one's length.
type frames struct {
	io.Writer
	source *bufio.Reader
	rest   io.Reader // of the current message
}

func (f *frames) Read(p []byte) (int, error) {
	if n, err := f.rest.Read(p); n > 0 || err != io.EOF {
		if err == io.EOF {
			err = nil
		}
		return n, err
	}
	header, err := textproto.NewReader(f.source).ReadMIMEHeader()
	if err != nil {
		return 0, err
	}
	length, err := strconv.ParseInt(header.Get("Content-Length"), 10, 64)
	if err != nil {
		return 0, errors.New("a message has no Content-Length; only an editor should talk to 'darn serve'")
	}
	if length > maxMessage {
		return 0, fmt.Errorf("a message of %d bytes is over darn's limit of %d MiB", length, maxMessage>>20)
	}
	f.rest = io.MultiReader(strings.NewReader(fmt.Sprintf("Content-Length: %d\r\n\r\n", length)), io.LimitReader(f.source, length))
	return f.rest.Read(p)
}

// Close leaves the streams to their owner.
func (*frames) Close() error { return nil }
