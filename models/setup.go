package models

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"darn/models/internal/fetch"
	"darn/models/internal/host"
	"darn/models/internal/llama"
)

// Progress is told how many bytes of a step are done. A step of unknown length has a total of zero.
type Progress = fetch.Progress

// Status says where the runtime and the backbone belong, and whether they are there.
type Status struct {
	Runtime, Backbone       string
	HasRuntime, HasBackbone bool
	// LacksPatchModel says that the options name one that has yet to be downloaded.
	LacksPatchModel bool
}

// Ready reports whether the model can run with no download.
func (s Status) Ready() bool { return s.HasRuntime && s.HasBackbone && !s.LacksPatchModel }

// Installed looks in the cache. It reads no file, so it is quick.
func Installed() (Status, error) { return Options{}.Installed() }

// Installed looks for what these options need.
func (o Options) Installed() (Status, error) {
	c, err := openCache()
	if err != nil {
		return Status{}, err
	}
	return o.installed(c), nil
}

func (o Options) installed(c cache) Status {
	library, _ := o.library(c)
	lacks := func(f fetch.File) bool { return !exists(filepath.Join(c.checkpoint(), f.Name)) }
	writer, managed := o.writerFolder(c)
	return Status{
		Runtime:         library,
		Backbone:        c.checkpoint(),
		HasRuntime:      exists(library),
		HasBackbone:     !slices.ContainsFunc(backbone.files, lacks),
		LacksPatchModel: managed && !exists(filepath.Join(writer, commitFile)),
	}
}

// Setup fetches and builds whatever is missing or damaged. Processes that call it at once take turns.
func Setup(ctx context.Context, progress Progress) error { return Options{}.Setup(ctx, progress) }

// Setup fetches and builds what these options need. The next start chooses a device afresh.
func (o Options) Setup(ctx context.Context, progress Progress) error {
	c, err := openCache()
	if err != nil {
		return err
	}
	// What a bundle carries is not darn's to change, and its user may have no cache at all.
	_, managed := o.library(c)
	allBundled := !managed && c.bundled() && o.PatchModel == "" && o.Device != cuda
	if allBundled && o.installed(c).Ready() {
		return nil
	}
	unlock, err := c.lock(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	_ = os.Remove(c.choiceFile()) // there may be none
	if err := o.installRuntime(ctx, c, progress); err != nil {
		return err
	}
	if !c.bundled() {
		if err := o.installBackbone(ctx, c, progress); err != nil {
			return err
		}
	}
	return o.installWriter(ctx, c, progress)
}

func (o Options) installBackbone(ctx context.Context, c cache, progress Progress) error {
	if err := os.MkdirAll(c.checkpoint(), 0o755); err != nil {
		return err
	}
	for _, f := range backbone.files {
		if path := filepath.Join(c.checkpoint(), f.Name); f.Verify(path) != nil {
			if err := fetch.FromHub(ctx, backbone.repository, backbone.revision, f, path, progress); err != nil {
				return err
			}
		}
	}
	graphs := c.graphs(llama.Integer)
	if intact(llama.Files(graphs)...) {
		return nil
	}
	// Remove graphs that are damaged or from an earlier darn. A GPU's are built again when they are next needed.
	entries, err := os.ReadDir(c.checkpoint())
	for _, entry := range entries {
		if entry.IsDir() {
			err = errors.Join(err, os.RemoveAll(filepath.Join(c.checkpoint(), entry.Name())))
		}
	}
	if err != nil {
		return err
	}
	progress("building the graph", 0, 0)
	m, err := Options{Device: "cpu", Runtime: o.Runtime}.Open(nil)
	if err != nil {
		return err
	}
	defer m.Close()
	if _, err := m.Read(ctx, Tree{}); err != nil {
		return err
	}
	return recordChecksums(llama.Files(graphs)...)
}

// Choice says how each device did when "auto" last had a GPU to consider.
func Choice() []string {
	c, _ := openCache() // without one there is no record
	return host.ReadChoice(c.choiceFile()).Notes
}
