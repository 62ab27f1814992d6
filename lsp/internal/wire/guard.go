package wire

import (
	"context"
	"errors"
	"log"
	"runtime/debug"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// Guard wraps a handler. Messages reach it one at a time, in order, until it calls jsonrpc2.Async.
// Without this, a panic or a notification's error would close the connection.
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
			case request.IsCall():
				err = coded(err)
			case errors.Is(err, jsonrpc2.ErrMethodNotFound):
				err = nil
			default:
				log.Printf("darn: dropped %s: %v", request.Method(), err)
				err = nil
			}
		}()
		// The library's context is pooled. One derived from it is watched by a goroutine that can outlive
		// the request, and then crashes the process. This keeps its values and cuts that tie.
		return handler(context.WithoutCancel(ctx), request)
	}
}

// coded gives an error the protocol's code for it. The library gives 0 to most, and to parameters of the wrong
// shape the code for text that is not JSON.
func coded(err error) error {
	_, hasCode := errors.AsType[*jsonrpc2.Error](err)
	switch {
	case errors.Is(err, context.Canceled):
		return protocol.ErrRequestCancelled
	case errors.Is(err, jsonrpc2.ErrParse):
		return jsonrpc2.NewError(jsonrpc2.InvalidParams, err.Error())
	case !hasCode:
		return jsonrpc2.NewError(jsonrpc2.Code(protocol.LSPErrorCodesRequestFailed), err.Error())
	}
	return err
}
