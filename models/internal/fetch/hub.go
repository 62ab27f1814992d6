package fetch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

// FromHub saves one file of a model's revision at path. It takes the copy in the hub's own cache if there
// is one, and honours HF_ENDPOINT, HF_TOKEN, HF_HOME, HF_HUB_CACHE, HF_HUB_OFFLINE and HF_HUB_DOWNLOAD_TIMEOUT.
func FromHub(ctx context.Context, repository, revision string, f File, path string, progress Progress) error {
	folder := "models--" + strings.ReplaceAll(repository, "/", "--")
	cached := filepath.Join(hubCache(), folder, "snapshots", revision, f.Name)
	if file, err := os.Open(cached); err == nil {
		defer file.Close()
		if err := f.save(path, file, progress); !errors.Is(err, ErrCorrupt) {
			return err
		}
	}
	if offline() {
		return offlineError(f.Name)
	}
	err := download(ctx, repository, revision, f, path, progress)
	var onDisk *os.PathError
	switch {
	case err == nil || ctx.Err() != nil || errors.As(err, &onDisk):
		return err
	case errors.Is(err, ErrCorrupt):
		return fmt.Errorf("%w; it was discarded, so run 'darn setup' to try again", err)
	}
	const remedy = "check the network (or set HF_ENDPOINT to a mirror) and run 'darn setup'"
	return fmt.Errorf("cannot download %s from %s: %w; %s", f.Name, endpoint(), err, remedy)
}

func offline() bool {
	return slices.Contains([]string{"1", "ON", "YES", "TRUE"}, strings.ToUpper(os.Getenv("HF_HUB_OFFLINE")))
}

func offlineError(name string) error {
	const remedy = "unset it and run 'darn setup'"
	return fmt.Errorf("%s is not on this machine and HF_HUB_OFFLINE forbids the download; %s", name, remedy)
}

func endpoint() string {
	return strings.TrimRight(cmp.Or(os.Getenv("HF_ENDPOINT"), "https://huggingface.co"), "/")
}

func hubRequest(ctx context.Context, method, repository, revision, name string) (*http.Request, error) {
	address := fmt.Sprintf("%s/%s/resolve/%s/%s", endpoint(), repository, revision, name)
	request, err := http.NewRequestWithContext(ctx, method, address, nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Accept-Encoding", "identity") // so that a length is the file's
	if token := os.Getenv("HF_TOKEN"); token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	return request, nil
}

func hubCache() string {
	home, _ := os.UserHomeDir() // without one there is simply no copy to find
	caches := cmp.Or(os.Getenv("XDG_CACHE_HOME"), filepath.Join(home, ".cache"))
	hubHome := cmp.Or(os.Getenv("HF_HOME"), filepath.Join(caches, "huggingface"))
	return cmp.Or(os.Getenv("HF_HUB_CACHE"), filepath.Join(hubHome, "hub"))
}

func download(ctx context.Context, repository, revision string, f File, path string, progress Progress) error {
	timeout := 30 * time.Second
	if seconds, err := strconv.Atoi(os.Getenv("HF_HUB_DOWNLOAD_TIMEOUT")); err == nil {
		timeout = time.Duration(seconds) * time.Second
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	stalled := time.AfterFunc(timeout, func() { cancel(fmt.Errorf("nothing arrived for %s", timeout)) })
	defer stalled.Stop()

	request, err := hubRequest(ctx, http.MethodGet, repository, revision, f.Name)
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("the server answered %s", response.Status)
	}
	return f.save(path, response.Body, func(name string, done, total int64) {
		stalled.Reset(timeout)
		progress(name, done, total)
	})
}
