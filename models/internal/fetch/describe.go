package fetch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"strconv"
	"strings"
	"time"
)

// Describe asks the hub for the commit that a revision stands for, and for one of its files' size and, if the file is
// large, checksum. The error for a file that the repository lacks is fs.ErrNotExist.
func Describe(ctx context.Context, repository, revision, name string) (commit string, f File, err error) {
	if offline() {
		return "", f, offlineError(repository)
	}
	request, err := hubRequest(ctx, http.MethodHead, repository, revision, name)
	if err != nil {
		return "", f, err
	}
	// The hub's own answer has the facts. A large file's redirect leaves it, and a renamed repository's does not.
	client := http.Client{Timeout: 30 * time.Second}
	client.CheckRedirect = func(next *http.Request, via []*http.Request) error {
		if next.URL.Host != request.URL.Host || len(via) > 5 {
			return http.ErrUseLastResponse
		}
		return nil
	}
	response, err := client.Do(request)
	if err != nil {
		return "", f, fmt.Errorf("cannot reach the hub: %w; check the network, or set HF_ENDPOINT to a mirror", err)
	}
	defer response.Body.Close()
	header := response.Header
	commit = header.Get("X-Repo-Commit")
	f.Name = name
	f.Size, err = strconv.ParseInt(cmp.Or(header.Get("X-Linked-Size"), header.Get("Content-Length")), 10, 64)
	switch {
	case response.StatusCode == http.StatusNotFound:
		return "", f, fmt.Errorf("%s of %s: %w", name, repository, fs.ErrNotExist)
	case response.StatusCode >= http.StatusBadRequest:
		return "", f, fmt.Errorf("the hub answered %s for %s; check its name, and set HF_TOKEN if it is gated",
			response.Status, repository)
	case err != nil || commit == "":
		return "", f, errors.New("the hub did not give the size and commit of " + name)
	}
	if tag := strings.Trim(cmp.Or(header.Get("X-Linked-Etag"), header.Get("Etag")), `W/"`); len(tag) == 64 {
		f.SHA256 = tag
	}
	return commit, f, nil
}
