package lsp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log"
	"strings"

	"go.lsp.dev/protocol"
)

// withoutLinks breaks Markdown's links, which VS Code follows even in a notification. A file's name could spell one.
func withoutLinks(message string) string { return strings.ReplaceAll(message, "](", "] (") }

func (s *server) showMessage(kind protocol.MessageType, message string) {
	logFailure(s.client.ShowMessage(s.life, &protocol.ShowMessageParams{Type: kind, Message: withoutLinks(message)}))
}

// warnOnce shows an error the first time that it occurs. Work that was cancelled has not failed.
func (s *server) warnOnce(err error) {
	if err != nil && !cancelled(err) && s.firstTime(err.Error()) {
		s.showMessage(protocol.MessageTypeWarning, err.Error())
	}
}

// askOnce asks a question only the first time. After that the answer is no.
func (s *server) askOnce(question, yes string) bool {
	return s.firstTime(question) && s.ask(s.life, unprompted, question, yes)
}

// A question's type tells a client whether it may be put aside.
const (
	unprompted = protocol.MessageTypeInfo
	blocking   = protocol.MessageTypeWarning // a command waits for the answer
)

// ask waits for the user's answer.
func (s *server) ask(ctx context.Context, kind protocol.MessageType, question, yes string) bool {
	answer, err := s.client.ShowMessageRequest(ctx, &protocol.ShowMessageRequestParams{
		Type:    kind,
		Message: withoutLinks(question),
		Actions: []protocol.MessageActionItem{{Title: yes}, {Title: "Not now"}},
	})
	logFailure(err)
	return err == nil && answer != nil && answer.Title == yes
}

// firstTime records a message, and reports whether it is new.
func (s *server) firstTime(message string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	said := s.said[message]
	s.said[message] = true
	return !said
}

// failure is the answer to a command that failed, or nil.
// One that was cancelled, or overtaken by an edit, gets the code for that.
func (d *snapshot) failure(verb string, err error) error {
	if err == nil {
		return nil
	}
	if errors.Is(err, errAskedAgain) {
		return protocol.ErrRequestCancelled
	}
	if cancelled(err) {
		return cmp.Or(context.Cause(d.edition), err)
	}
	return errors.New(withoutLinks(fmt.Sprintf("darn cannot %s %s: %v", verb, d.name(), err)))
}

func cancelled(err error) bool {
	return errors.Is(err, context.Canceled) ||
		errors.Is(err, protocol.ErrContentModified) ||
		errors.Is(err, protocol.ErrRequestCancelled)
}

// logFailure logs that a message could not be sent to the client.
func logFailure(err error) {
	if err != nil && !cancelled(err) {
		log.Print("darn: ", err)
	}
}
