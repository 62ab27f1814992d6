// Package tokenizer is a BPE tokenizer whose ids equal those of Hugging Face's, over bytes or, as SentencePiece does,
// over characters. It adds no token and normalises nothing, since it is given pieces of a document.
//
// sugarme/tokenizer loads the vocabulary and merges. Its split and its merge order differ from the
// reference and it panics on invalid UTF-8, so those two steps are done here. Text that spells a special
// token stays text.
package tokenizer

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/sugarme/tokenizer"
	"github.com/sugarme/tokenizer/model/bpe"
	"github.com/sugarme/tokenizer/pretokenizer"
	"github.com/sugarme/tokenizer/pretrained"

	"darn/models/internal/tokenizer/initguard"
)

func init() { initguard.Restore() }

// Token is an id and the bytes of the text that it stands for.
type Token struct {
	ID         int32
	Start, End int
}

// Tokenizer is safe for concurrent use.
type Tokenizer struct {
	patterns []*regexp.Regexp
	merges   bpe.Merges
	bytes    [256]int32       // -1 where the vocabulary lacks the byte
	whole    map[string]int32 // the characters, or the words, that are looked up before any merging
	byWord   bool
	pieces   map[int32]string
	special  map[string]int32
}

// Load reads a tokenizer.json.
func Load(path string) (*Tokenizer, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	t, err := parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return t, nil
}

func parse(data []byte) (t *Tokenizer, err error) {
	defer func() {
		if p := recover(); p != nil { // the library trusts the file's types
			t, err = nil, fmt.Errorf("it is malformed (%v)", p)
		}
	}()
	var config struct {
		tokenizer.Config
		Splitter splitter `json:"pre_tokenizer"`
	}
	if err := json.Unmarshal(data, &config); err != nil {
		return nil, err
	}
	loaded, err := pretrained.CreateModel(&config.Config)
	model, ok := loaded.(*bpe.BPE)
	if !ok {
		return nil, errors.Join(errors.New("it is not a BPE tokenizer"), err)
	}
	t = &Tokenizer{
		merges: *model.Merges, byWord: config.Model["ignore_merges"] == true,
		whole: map[string]int32{}, pieces: map[int32]string{}, special: map[string]int32{},
	}
	t.learn(*model.Vocab, config.Model["byte_fallback"] == true)
	for _, added := range config.AddedTokens {
		t.special[added.Content] = int32(added.Id)
		delete(t.pieces, int32(added.Id))
	}
	t.patterns, err = config.Splitter.patterns()
	return t, err
}

func (t *Tokenizer) learn(vocabulary map[string]int, byCharacter bool) {
	for spelling, id := range vocabulary {
		piece := strings.ReplaceAll(spelling, "▁", " ")
		if !byCharacter {
			var bytes []byte
			for _, r := range spelling {
				bytes = append(bytes, pretokenizer.CharBytes[string(r)])
			}
			piece = string(bytes)
		}
		t.pieces[int32(id)] = piece
		if t.byWord || byCharacter && utf8.RuneCountInString(piece) == 1 {
			t.whole[piece] = int32(id)
		}
	}
	for b := range t.bytes {
		spelling := pretokenizer.BytesChar[uint8(b)]
		if byCharacter {
			spelling = fmt.Sprintf("<0x%02X>", b)
		}
		t.bytes[b] = -1
		if id, ok := vocabulary[spelling]; ok {
			t.bytes[b], t.pieces[int32(id)] = int32(id), string([]byte{byte(b)})
		}
	}
}

// Piece returns the bytes that an id stands for. A special token has none.
func (t *Tokenizer) Piece(id int32) string { return t.pieces[id] }

// Special returns the id of a special token.
func (t *Tokenizer) Special(spelling string) (id int32, ok bool) {
	id, ok = t.special[spelling]
	return id, ok
}

// Encode splits text into tokens. Like the reference, it drops a byte that the vocabulary lacks.
func (t *Tokenizer) Encode(text string) (tokens []Token) {
	cut(t.patterns, text, 0, len(text), func(start, end int) {
		if id, ok := t.whole[text[start:end]]; ok {
			tokens = append(tokens, Token{id, start, end})
			return
		}
		first := len(tokens)
		for i := start; i < end; i++ {
			_, size := utf8.DecodeRuneInString(text[i:end])
			if id, ok := t.whole[text[i:i+size]]; ok && !t.byWord {
				tokens = append(tokens, Token{id, i, i + size})
				i += size - 1
			} else if id := t.bytes[text[i]]; id >= 0 {
				tokens = append(tokens, Token{id, i, i + 1})
			}
		}
		tokens = tokens[:first+t.merge(tokens[first:])]
	})
	return tokens
}
