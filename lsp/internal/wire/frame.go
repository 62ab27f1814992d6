package wire

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"mime"
	"strconv"
	"strings"
	"unicode/utf8"
)

const maxMessage = 64 << 20

// standIn takes the place of each byte that is not UTF-8, which Neovim can send. It is as wide as that byte,
// so columns stay right, as they would not with U+FFFD.
const standIn = '\x7f'

var errNoLength = errors.New("a message has no Content-Length; only an editor should talk to 'darn serve'")

// readFrame returns the body of the next message.
func readFrame(in *bufio.Reader) ([]byte, error) {
	length, err := readHeader(in)
	if err != nil {
		return nil, err
	}
	if length > maxMessage {
		return nil, fmt.Errorf("a message of %d bytes is over darn's limit of %d MiB; close the file that is so large",
			length, maxMessage>>20)
	}
	body := make([]byte, length)
	if _, err := io.ReadFull(in, body); err != nil {
		return nil, err
	}
	for i := 0; i < len(body); {
		r, size := utf8.DecodeRune(body[i:])
		if r == utf8.RuneError && size == 1 {
			body[i] = standIn
		}
		i += size
	}
	return body, nil
}

// readHeader returns a message's length. It buffers one short line at a time, where net/textproto has no limit.
func readHeader(in *bufio.Reader) (length uint64, err error) {
	for found := false; ; {
		line, err := in.ReadSlice('\n')
		if errors.Is(err, bufio.ErrBufferFull) {
			return 0, errNoLength
		} else if err != nil {
			return 0, err
		}
		name, value, isField := strings.Cut(strings.ToLower(strings.TrimSpace(string(line))), ":")
		switch {
		case !isField && name == "" && found:
			return length, nil
		case !isField:
			return 0, errNoLength
		case name == "content-length":
			length, err = strconv.ParseUint(strings.TrimSpace(value), 10, 64)
			if err != nil {
				return 0, errNoLength
			}
			found = true
		case name == "content-type":
			_, parameters, _ := mime.ParseMediaType(value)
			if charset := parameters["charset"]; charset != "" && charset != "utf-8" && charset != "utf8" {
				return 0, fmt.Errorf("a message is in %q, and the protocol allows only UTF-8", charset)
			}
		}
	}
}
