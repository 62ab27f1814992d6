package bundle

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
)

const (
	manifestFile    = "manifest.json"
	manifestVersion = 1
)

// About says what a bundle is.
type About struct {
	Darn     string   `json:"darn"`     // its version
	Platform string   `json:"platform"` // such as "linux/amd64"
	Backbone string   `json:"backbone,omitempty"`
	Runtime  []string `json:"runtime,omitempty"` // the files that make it up
}

type manifest struct {
	Version int `json:"version"`
	About
	Files []listed `json:"files"`
}

type listed struct {
	Path   string `json:"path"`
	SHA256 string `json:"sha256"`
}

// Unpacked is a bundle's folder.
type Unpacked struct {
	manifest
	folder fs.FS
}

// Open reads the manifest.
func Open(unpacked fs.FS) (*Unpacked, error) {
	u := &Unpacked{folder: unpacked}
	err := read(unpacked, manifestFile, func(content io.Reader, _ int64) error {
		return json.NewDecoder(content).Decode(&u.manifest)
	})
	switch {
	case u.Version > manifestVersion:
		return nil, fmt.Errorf("its %s is of version %d, and this darn reads version %d; upgrade darn",
			manifestFile, u.Version, manifestVersion)
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("it has no %s; name the folder %q of an unpacked bundle", manifestFile, folder)
	case err != nil:
		return nil, fmt.Errorf("its %s cannot be read: %w", manifestFile, err)
	case u.Version < 1 || len(u.Files) == 0:
		return nil, fmt.Errorf("its %s is not a bundle's", manifestFile)
	}
	return u, nil
}

// Faults describes each file that is not as the manifest says. It finds damage, not forgery: whoever can
// change a file can change the manifest.
func (u *Unpacked) Faults() (faults []string) {
	for _, file := range u.Files {
		sum := sha256.New()
		err := read(u.folder, file.Path, func(content io.Reader, _ int64) error {
			_, err := io.Copy(sum, content)
			return err
		})
		switch {
		case errors.Is(err, fs.ErrNotExist):
			faults = append(faults, file.Path+" is missing")
		case err != nil:
			faults = append(faults, err.Error())
		case hex.EncodeToString(sum.Sum(nil)) != file.SHA256:
			faults = append(faults, file.Path+" has changed")
		}
	}
	return faults
}
