// Package engines is the pipeline that both the server and the command line call: a program's text goes
// in, and findings, line scores and checked candidates come out. It deals in byte offsets and plain
// structs, and knows nothing of editors or terminals.
package engines

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"

	"darn/analysis/compiler"
	"darn/analysis/syntax"
	"darn/engines/internal/verify"
	"darn/engines/settings"
	"darn/models"
)

// MaxBytes is the size of the largest program that darn reads.
const MaxBytes = 1 << 20

// Engine holds what programs share: the compilers that it has found, and the backbone.
// Its zero value is ready, and it is safe for concurrent use.
type Engine struct {
	compilers sync.Map // by their options, in print

	mu    sync.Mutex
	model *models.Model
}

// Close ends the backbone's process, if it was started.
func (e *Engine) Close() {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.model != nil {
		e.model.Close()
	}
}

// Source is one version of a file.
type Source struct {
	Path     string // empty if it was never saved
	Language string // if the editor says; otherwise the path's extension does
	Text     string
	Settings settings.Settings
}

// Program is a source that has been parsed and compiled. It never changes.
type Program struct {
	Language string
	// CompilerTrouble, if not nil, is why only the parser has looked at the program.
	CompilerTrouble error

	engine  *Engine
	source  Source
	subject *verify.Subject
}

// Open parses and compiles a source. It fails only for one that darn cannot read.
func (e *Engine) Open(ctx context.Context, source Source) (*Program, error) {
	language, err := source.language()
	if err != nil {
		return nil, err
	}
	file, err := language.Parse(source.Text)
	if err != nil {
		return nil, err
	}
	p := &Program{Language: language.Name, engine: e, source: source}
	c, err := e.Compiler(ctx, source.Settings)
	if err == nil {
		p.subject, err = verify.Examine(ctx, c, source.Path, file)
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if p.CompilerTrouble = err; err != nil {
		p.subject, err = verify.Examine(ctx, nil, source.Path, file)
	}
	return p, err
}

func (s Source) language() (*syntax.Language, error) {
	language := syntax.Named(s.Language)
	if language == nil {
		language = syntax.ForPath(s.Path)
	}
	switch {
	case language == nil:
		return nil, errors.New("its language is unknown; darn reads C, in files whose names end in .c or .h")
	case language != syntax.C:
		return nil, fmt.Errorf("it is %s, and darn reads only C, in files whose names end in .c or .h", language.Name)
	case len(s.Text) > MaxBytes:
		return nil, errors.New("it is over darn's limit of 1 MiB; split it into smaller files")
	case strings.Contains(s.Text, "\x00"):
		return nil, errors.New("it has NUL bytes, so it is binary or UTF-16; give darn source code, saved as UTF-8")
	}
	return language, nil
}

// Compiler returns the compiler that the settings choose. A failure is not remembered, so installing one
// takes effect at once.
func (e *Engine) Compiler(ctx context.Context, s settings.Settings) (*compiler.Compiler, error) {
	options := compiler.Options{Command: s.Compiler, Flags: s.Flags, Dir: s.Dir}
	key := fmt.Sprintf("%q", options)
	if c, ok := e.compilers.Load(key); ok {
		return c.(*compiler.Compiler), nil
	}
	c, err := compiler.Find(ctx, options)
	if err == nil {
		e.compilers.Store(key, c)
	}
	return c, err
}

// ErrModelOff says that the settings forbid the backbone.
var ErrModelOff = errors.New("the model is switched off, by --no-model or a setting")

// backbone fails with models.ErrNotInstalled until the caller has run models.Setup.
func (p *Program) backbone() (m *models.Model, err error) {
	if !p.source.Settings.Model {
		return nil, ErrModelOff
	}
	e := p.engine
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.model == nil {
		e.model, err = models.Open(0)
	}
	return e.model, err
}
