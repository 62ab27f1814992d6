// Package wire sets up the JSON-RPC connection, and makes up for what go.lsp.dev leaves undone.
// It knows none of the methods.
package wire

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"io"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// Listener is told of the events that reach no handler.
type Listener struct {
	// Unreadable hears of a message that is not JSON-RPC. It has been refused, and the next one is read.
	Unreadable func(message []byte)
	// Ended hears that the client has gone, with a nil error, or why it cannot be talked to. The library would say so
	// only once every request had finished. It may be called more than once, and from within a write.
	Ended func(error)
}

// Conn is a connection whose writes never wait for the client.
type Conn struct {
	jsonrpc2.Conn
	outbox *outbox
}

// NewConn returns a connection that has yet to start reading. protocol.NewServer is of no use here: it runs
// notifications concurrently, so edits arrive out of order.
func NewConn(in io.Reader, out io.Writer, l Listener) Conn {
	o := newOutbox(out, l.Ended)
	return Conn{jsonrpc2.NewConn(&stream{bufio.NewReader(in), o, l}, jsonrpc2.WithCodec(codec{})), o}
}

// Flush ends the writing. It waits a moment for the client to take what is left.
func (c Conn) Flush() { c.outbox.flush() }

type codec struct{}

func (codec) Marshal(v any) ([]byte, error)      { return protocol.Marshal(v) }
func (codec) Unmarshal(data []byte, v any) error { return protocol.Unmarshal(data, v) }

// stream replaces the library's, which allocates up to 1 GiB on a header's word and ends at the first bad message.
type stream struct {
	in  *bufio.Reader
	out *outbox
	Listener
}

func (s *stream) Read(context.Context) (jsonrpc2.Message, int64, error) {
	for {
		body, err := readFrame(s.in)
		if err != nil {
			if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.ErrClosedPipe) {
				s.Ended(nil)
			} else {
				s.Ended(err)
			}
			return nil, 0, err
		}
		refusal := jsonrpc2.ErrParse
		if json.Valid(body) { // which also bounds its depth
			message, err := jsonrpc2.DecodeMessage(body)
			if err == nil {
				return message, int64(len(body)), nil
			}
			refusal = jsonrpc2.ErrInvalidRequest
		}
		s.out.post(jsonrpc2.AppendResponse(nil, jsonrpc2.ID{}, nil, refusal))
		s.Unreadable(body)
	}
}

func (s *stream) Write(_ context.Context, message jsonrpc2.Message) (int64, error) {
	body := jsonrpc2.AppendMessage(nil, message)
	s.out.post(body)
	return int64(len(body)), nil
}

// Close leaves the streams to their owner.
func (*stream) Close() error { return nil }
