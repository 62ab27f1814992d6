package lsp

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"go.lsp.dev/protocol"

	"darn/engines"
	"darn/engines/settings"
	"darn/models"
)

const (
	download = "Download"
	// These are keys of server.said that record a state. They are never shown.
	offered     = "the model has been offered"
	downloading = "the model is being downloaded"
)

var (
	errNoModel    = errors.New("that needs the model, which has not been downloaded")
	errAskedAgain = errors.New("a later command has asked about the download")
)

func (s *server) wantedInference() settings.Inference {
	s.mu.Lock()
	defer s.mu.Unlock()
	return cmp.Or(s.inference, s.options.Inference)
}

func (s *server) setupQuestion() string {
	if larger := s.wantedInference().PatchModel; larger != "" {
		return fmt.Sprintf("darn is set to write patches with %s, on this computer. "+
			"Download what that needs? Errors and crashes are explained without it.", larger)
	}
	megabytes := 390
	if installed, _ := models.Installed(); installed.HasRuntime { // set-up reports any trouble with the cache
		megabytes = 270
	}
	return fmt.Sprintf("To look for bugs, darn needs a small language model, %s, which runs on this computer. "+
		"Download it (%d MB, once)? Errors and crashes are explained without it.", models.Backbone(), megabytes)
}

// offerSetup offers the download without the user having asked for it, and so does it only once.
func (s *server) offerSetup() {
	if s.firstTime(offered) && s.ask(s.life, unprompted, s.setupQuestion(), download) {
		s.setup()
	}
}

// setup downloads the model and reports whether it succeeded. It shows why if it did not.
// Concurrent calls run one after another.
func (s *server) setup() bool {
	s.firstTime(downloading)
	p := s.beginForeground(s.life, "Setting up darn's model")
	err := engines.Setup(p.ctx, s.wantedInference(), p.report)
	cancelled := p.ctx.Err() != nil
	p.end()
	s.mu.Lock()
	delete(s.said, downloading)
	s.mu.Unlock()
	if err == nil {
		s.refresh()
		s.showMessage(protocol.MessageTypeInfo, "darn's model is ready.")
	} else if !cancelled {
		s.showMessage(protocol.MessageTypeError, "darn could not set up its model: "+err.Error())
	}
	return err == nil
}

// withModel runs a command's work. If the model is missing, it offers the download or joins the one under way,
// and runs the work again.
func (s *server) withModel(ctx context.Context, work func() error) error {
	if err := work(); !errors.Is(err, models.ErrNotInstalled) {
		return err
	}
	if err := s.consent(ctx); err != nil {
		return err
	}
	if !s.setup() {
		return cmp.Or(ctx.Err(), errNoModel)
	}
	return work()
}

// consent asks whether to download the model, unless that has begun. A later command takes the question over: an
// editor may close the earlier one, which is no refusal.
func (s *server) consent(request context.Context) error {
	ctx, withdraw := context.WithCancelCause(request)
	defer withdraw(nil)
	s.mu.Lock()
	s.said[offered] = true
	underWay := s.said[downloading]
	if s.withdraw != nil {
		s.withdraw(errAskedAgain)
	}
	s.withdraw = withdraw
	s.mu.Unlock()
	if underWay || s.ask(ctx, blocking, s.setupQuestion(), download) {
		return nil
	}
	return cmp.Or(context.Cause(ctx), errNoModel)
}
