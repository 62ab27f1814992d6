// Package tokenizer is a byte-level BPE tokenizer whose ids equal those of Hugging Face's.
//
// sugarme/tokenizer loads the vocabulary and merges. Its split and its merge order differ from the
// reference and it panics on invalid UTF-8, so those two steps are done here. Text that spells a special
// token stays text.
package tokenizer

import (
	"encoding/json"
	"fmt"
	"os"

	"github.com/sugarme/tokenizer"
	"github.com/sugarme/tokenizer/model/bpe"
	"github.com/sugarme/tokenizer/pretokenizer"
	"github.com/sugarme/tokenizer/pretrained"

	"darn/models/internal/tokenizer/hush"
)

func init() { hush.Restore() }

// Token is an id and the bytes of the text that it stands for.
type Token struct {
	ID         int32
	Start, End int
}

// Tokenizer is safe for concurrent use.
type Tokenizer struct {
	merges bpe.Merges
	bytes  [256]int32 // -1 where the vocabulary lacks the byte
	pieces []string
}

// Load reads a tokenizer.json.
func Load(path string) (*Tokenizer, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var config tokenizer.Config
	if err := json.Unmarshal(data, &config); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	loaded, err := pretrained.CreateModel(&config)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	model, ok := loaded.(*bpe.BPE)
	if !ok {
		return nil, fmt.Errorf("%s: not a BPE tokenizer", path)
	}
	t := &Tokenizer{merges: *model.Merges, pieces: make([]string, len(*model.Vocab))}
	for b := range t.bytes {
		t.bytes[b] = -1
		if id, ok := (*model.Vocab)[pretokenizer.BytesChar[uint8(b)]]; ok {
			t.bytes[b] = int32(id)
		}
	}
	for spelling, id := range *model.Vocab {
		var piece []byte
		for _, r := range spelling {
			piece = append(piece, pretokenizer.CharBytes[string(r)])
		}
		t.pieces[id] = string(piece)
	}
	for _, special := range config.AddedTokens {
		t.pieces[special.Id] = ""
	}
	return t, nil
}

// Piece returns the bytes that an id stands for. A special token has none.
func (t *Tokenizer) Piece(id int32) string { return t.pieces[id] }

// Encode splits text into tokens. Like the reference, it drops a byte that the vocabulary lacks.
func (t *Tokenizer) Encode(text string) []Token {
	var tokens []Token
	for start, end := range words(text) {
		first := len(tokens)
		for i := start; i < end; i++ {
			if id := t.bytes[text[i]]; id >= 0 {
				tokens = append(tokens, Token{id, i, i + 1})
			}
		}
		tokens = tokens[:first+t.merge(tokens[first:])]
	}
	return tokens
}
