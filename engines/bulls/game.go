package bulls

import (
	"fmt"
	"slices"
)

// A Game is a checked set of rules with its secrets listed. It never changes,
// so goroutines may share one.
type Game struct {
	rules      Rules
	secrets    []Code
	secretForm form
	guessForm  form
}

// NewGame checks the rules and lists their secrets.
func NewGame(rules Rules) (*Game, error) {
	if err := rules.Check(); err != nil {
		return nil, err
	}
	rules = rules.withDefaults()
	repeats, leadingZero := rules.guessShape()
	g := &Game{
		rules:      rules,
		secretForm: newForm(rules, rules.Repeats, rules.LeadingZero),
		guessForm:  newForm(rules, repeats, leadingZero),
	}
	g.secrets = slices.AppendSeq(make([]Code, 0, rules.NumSecrets()), g.secretForm.codes)
	return g, nil
}

// Rules returns the game's rules, with defaults filled in.
func (g *Game) Rules() Rules { return g.rules }

// NumSecrets returns the number of secrets.
func (g *Game) NumSecrets() int { return len(g.secrets) }

// Secret returns the i-th smallest secret, counted from 0 and below [Game.NumSecrets].
func (g *Game) Secret(i int) Code { return g.secrets[i] }

// Possible appends to dst, in order, the secrets that fit the history.
func (g *Game) Possible(dst []Code, history []Move) []Code {
	if len(history) == 0 {
		return append(dst, g.secrets...)
	}
	for _, secret := range g.secrets {
		if Fits(secret, history) {
			dst = append(dst, secret)
		}
	}
	return dst
}

// CheckSecret returns an error if c cannot be the secret.
func (g *Game) CheckSecret(c Code) error {
	if !g.secretForm.allows(c) {
		return fmt.Errorf("%q %s; a secret is %s", c, g.secretForm.fault(c), g.rules.DescribeSecrets())
	}
	return nil
}

// CheckGuess returns an error if c may not be guessed after these moves.
func (g *Game) CheckGuess(c Code, history []Move) error {
	if !g.guessForm.allows(c) {
		return fmt.Errorf("%q %s, so it is not in the pool %s", c, g.guessForm.fault(c), g.rules.Pool)
	}
	if g.rules.Pool == PoolConsistent && !Fits(c, history) {
		return fmt.Errorf("%q does not fit the earlier replies, so it is not in the pool %s", c, g.rules.Pool)
	}
	return nil
}

// A form is a set of codes that is quick to test for.
type form struct {
	banned  uint64 // bits of Code.seen: symbols outside the alphabet, and repeats if forbidden
	lowest  uint64 // the smallest Code.word: it rules out a leading zero
	length  uint8
	symbols uint8
}

func newForm(r Rules, repeats, leadingZero bool) form {
	f := form{banned: 0xffff &^ (1<<r.Symbols - 1), length: uint8(r.Length), symbols: uint8(r.Symbols)}
	if !repeats {
		f.banned |= 0xffff << 16
	}
	if !leadingZero {
		f.lowest = 1 << 60
	}
	return f
}

func (f *form) allows(c Code) bool {
	return c.seen&f.banned == 0 && c.word >= f.lowest && uint8(c.word) == f.length
}

// fault says why f does not allow c.
func (f *form) fault(c Code) string {
	switch {
	case uint8(c.word) != f.length:
		return fmt.Sprintf("has length %d, not %d", c.Len(), f.length)
	case c.seen&f.banned&0xffff != 0:
		return "holds a symbol that is not in the game"
	case c.seen&f.banned != 0:
		return "repeats a symbol"
	default:
		return "starts with 0"
	}
}

// codes yields the codes of the form in order.
func (f *form) codes(yield func(Code) bool) { f.complete(Code{}, yield) }

func (f *form) complete(prefix Code, yield func(Code) bool) bool {
	if uint8(prefix.word) == f.length {
		return yield(prefix)
	}
	for s := range int(f.symbols) {
		c := prefix.extend(s)
		if c.seen&f.banned == 0 && c.word >= f.lowest && !f.complete(c, yield) {
			return false
		}
	}
	return true
}
