// Package bulls holds the rules of Bulls and Cows and of Mastermind, and
// referees games between a secret and an [Agent].
package bulls

import (
	"fmt"
	"math/bits"
	"strings"
	"unicode"
)

// Limits of a game.
const (
	MaxLength  = 8         // symbols in a code
	MaxSymbols = 16        // symbols in the alphabet, written 0-9 then A-F
	MaxCodes   = 2_000_000 // secrets, and codes that may be guessed
	TriesCap   = 100       // tries in a game whose rules set no limit
)

const alphabet = "0123456789ABCDEF"

// A Code is a secret or a guess. Codes can be compared with ==. The zero Code
// has no symbols and is never a legal guess.
type Code struct {
	// seen has bit 16k+s set when symbol s occurs more than k times, for k
	// below 4, so the symbols that two codes share are one population count.
	seen uint64
	// text holds the symbols, four bits each, with the first on top.
	text   uint32
	length uint8
	// At most one symbol occurs more than four times: excess is that symbol
	// shifted left by four, and below it the number of further occurrences.
	excess uint8
}

// NewCode returns the code of these symbols. It panics on more than
// [MaxLength] of them, or on one outside 0 to [MaxSymbols]-1.
func NewCode(symbols ...int) Code {
	if len(symbols) > MaxLength {
		panic("bulls: code too long")
	}
	var c Code
	for _, s := range symbols {
		if s < 0 || s >= MaxSymbols {
			panic("bulls: symbol out of range")
		}
		c = c.extend(s)
	}
	return c
}

// extend returns c with one more symbol at its end.
func (c Code) extend(s int) Code {
	c.text |= uint32(s) << (28 - 4*c.length)
	c.length++
	if free := uint64(0x0001_0001_0001_0001) << s &^ c.seen; free != 0 {
		c.seen |= free & -free
	} else {
		c.excess = uint8(s)<<4 | (c.excess+1)&0xf
	}
	return c
}

// Len returns the number of symbols in c.
func (c Code) Len() int { return int(c.length) }

// At returns the symbol at position i, counted from 0.
func (c Code) At(i int) int { return int(c.text << (4 * uint(i)) >> 28) }

// Key returns the symbols as a number of eight hexadecimal digits, padded on
// the right. Keys order the codes of one length as their texts are ordered.
func (c Code) Key() uint32 { return c.text }

// String returns the symbols as 0-9 and A-F.
func (c Code) String() string {
	var text [MaxLength]byte
	for i := range c.Len() {
		text[i] = alphabet[c.At(i)]
	}
	return string(text[:c.length])
}

// ParseCode reads a code of the length and alphabet of the rules, in either
// letter case. It need not be a legal secret or guess: see [Game.CheckSecret]
// and [Game.CheckGuess].
func (r Rules) ParseCode(text string) (Code, error) {
	var c Code
	runes := []rune(strings.TrimSpace(text))
	for i, ch := range runes {
		s := strings.IndexRune(alphabet, unicode.ToUpper(ch))
		if s < 0 || s >= r.Symbols {
			return Code{}, fmt.Errorf("%q holds %q, but the symbols are %s", text, ch, r.alphabet())
		}
		if i < MaxLength {
			c = c.extend(s)
		}
	}
	if len(runes) != r.Length {
		return Code{}, fmt.Errorf("%q has length %d, but codes have length %d", text, len(runes), r.Length)
	}
	return c, nil
}

// Score returns the reply to a guess of the same length as the secret. The
// two may be given in either order.
func Score(secret, guess Code) Reply {
	differ := secret.text ^ guess.text
	differ = (differ&0x7777_7777 + 0x7777_7777 | differ) & 0x8888_8888
	exact := int(secret.length) - bits.OnesCount32(differ)
	present := bits.OnesCount64(secret.seen & guess.seen)
	if secret.excess != 0 && secret.excess^guess.excess < 16 {
		present += int(min(secret.excess, guess.excess) & 0xf)
	}
	return Reply{Exact: exact, Misplaced: present - exact}
}
