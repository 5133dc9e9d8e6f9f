package bullsai

import (
	"errors"

	"github.com/gamesim/gamesim/engines/bulls"
)

// A walker is an agent that follows a strategy's tree.
type walker struct {
	strategy *Strategy
	at       *position // where it made its last guess, or nil if that was off the tree
	depth    int       // the moves that led there
	search   search
	scratch  []bulls.Code
}

func (w *walker) Start(bulls.Start) error {
	w.at = nil
	return nil
}

func (w *walker) End(bulls.End) {}

func (w *walker) Guess(turn bulls.Turn) (bulls.Code, error) {
	var p *position
	if n := len(turn.History); n == 0 {
		p = &w.strategy.root
	} else if last := &turn.History[n-1]; w.at != nil && n == w.depth+1 && last.Guess == w.at.guess {
		p = w.at.after(last.Reply)
	}
	if p == nil || !p.decided.Load() {
		return w.think(turn.History)
	}
	w.at, w.depth = p, len(turn.History)
	return p.guess, nil
}

// think is the slow way to a guess: it follows the history from the root, and
// decides the positions on the way.
func (w *walker) think(history []bulls.Move) (bulls.Code, error) {
	w.at = nil
	p := &w.strategy.root
	for depth := 0; p != nil; depth++ {
		if err := w.decide(p); err != nil {
			return bulls.Code{}, err
		}
		if depth == len(history) {
			w.at, w.depth = p, depth
			return p.guess, nil
		}
		if history[depth].Guess != p.guess {
			break
		}
		p = p.after(history[depth].Reply)
	}
	return w.improvise(history)
}

func (w *walker) decide(p *position) error {
	if p.decided.Load() {
		return nil
	}
	p.deciding.Lock()
	defer p.deciding.Unlock()
	if p.decided.Load() {
		return nil
	}
	s, guess := w.strategy, w.strategy.first
	if p != &s.root || guess == (bulls.Code{}) {
		var err error
		if guess, err = w.choose(s.secrets[p.from:p.to], p.symmetry); err != nil {
			return err
		}
	}
	w.scratch = s.settle(p, guess, w.scratch)
	return nil
}

func (w *walker) choose(secrets []bulls.Code, sym *symmetry) (bulls.Code, error) {
	// Of one or two secrets, the smaller separates all.
	if w.strategy.knowledge == nil || len(secrets) <= 2 {
		return secrets[0], nil
	}
	return w.search.choose(secrets, sym)
}

// improvise decides a position that is not in the tree.
func (w *walker) improvise(history []bulls.Move) (bulls.Code, error) {
	s := w.strategy
	w.scratch = s.game.Possible(w.scratch[:0], history)
	if len(w.scratch) == 0 {
		return bulls.Code{}, ErrContradiction
	}
	if s.given && len(w.scratch) > 1 {
		return bulls.Code{}, errors.New("a saved tree knows only the games that follow its own guesses: use another solver")
	}
	var sym *symmetry
	if s.knowledge != nil {
		sym = s.knowledge.opening
		for _, m := range history {
			sym = sym.after(key(m.Guess.Key()), m.Guess.Len())
		}
	}
	return w.choose(w.scratch, sym)
}
