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

var errNoModel = errors.New("that needs the model, which has not been downloaded")

func (s *server) wantedInference() settings.Inference {
	s.mu.Lock()
	defer s.mu.Unlock()
	return cmp.Or(s.inference, s.options.Inference)
}

func (s *server) setupQuestion() string {
	if larger := s.wantedInference().PatchModel; larger != "" {
		return fmt.Sprintf("darn is set to write patches with %s, on this machine. "+
			"Download what that needs? Compile fixes work without it.", larger)
	}
	megabytes := 390
	if installed, _ := models.Installed(); installed.HasRuntime { // set-up reports any trouble with the cache
		megabytes = 270
	}
	return fmt.Sprintf("darn can rank suspicious lines and write patches with %s, on this machine. "+
		"Download it (%d MB, once)? Compile fixes work without it.", models.Backbone(), megabytes)
}

// offerSetup offers the download without the user having asked for it, and so does it only once.
func (s *server) offerSetup() {
	if s.firstTime(offered) && s.ask(s.life, s.setupQuestion(), download) {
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
// and runs the work again. It returns the snapshot that was worked on.
func (s *server) withModel(ctx context.Context, d *snapshot, work func(*snapshot) error) (*snapshot, error) {
	if err := work(d); !errors.Is(err, models.ErrNotInstalled) {
		return d, err
	}
	s.firstTime(offered)
	s.mu.Lock()
	underWay := s.said[downloading]
	s.mu.Unlock()
	accepted := underWay || s.ask(ctx, s.setupQuestion(), download)
	if !accepted || !s.setup() {
		return d, cmp.Or(ctx.Err(), errNoModel)
	}
	fresh := s.current(d.key) // set-up has started every document afresh
	if fresh == nil || fresh.Text != d.Text {
		return d, protocol.ErrContentModified
	}
	return fresh, work(fresh)
}
