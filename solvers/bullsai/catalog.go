// Package bullsai holds the solvers of Bulls and Cows.
//
// A deterministic solver is a [Strategy]: a decision tree whose positions are
// decided when a game first reaches them.
package bullsai

import (
	"context"

	"github.com/gamesim/gamesim/engines/bulls"
	"github.com/gamesim/gamesim/solvers/agent"
)

// Setup is what a solver knows before a run.
type Setup struct {
	Game *bulls.Game
	// FirstGuess, unless it is the zero Code, replaces the solver's opening.
	// It must be a legal guess.
	FirstGuess bulls.Code
	// Progress, if not nil, is told how many of its guesses a long search has
	// tried. It may be called from several goroutines.
	Progress func(done, total int64)

	// The rest is for optimal and lookahead, which search before they play.

	// Tries, if not 0, replaces the game's as the most that a secret may take.
	Tries int
	// History, if not empty, is the only position that will be asked about. It leaves a try.
	History []bulls.Move
	Workers int
	// Enough, once it is closed, ends the search with the best strategy so far.
	Enough <-chan struct{}
	// Planning, if not nil, is told how far the search is, by one goroutine at a time.
	Planning func(done, total int64)
}

// An Entry is a solver in a [Catalog].
type Entry = agent.Entry[Setup, bulls.Agent]

// Catalog returns the built-in solvers.
func Catalog() agent.Catalog[Setup, bulls.Agent] {
	shared := new(pools)
	return []Entry{
		{Info: agent.Info{Name: "random", Summary: "a random possible secret"}, Prepare: prepareRandom},
		shared.entry("first-consistent", "the smallest possible secret", FirstConsistent),
		shared.entry("minimax", "the guess whose largest part is smallest (Knuth)", Minimax),
		shared.entry("expected-size", "the guess that leaves fewest secrets on average (Irving)", ExpectedSize),
		shared.entry("entropy", "the guess whose reply tells most (Neuwirth)", Entropy),
		shared.entry("most-parts", "the guess with the most possible replies (Kooi)", MostParts),
		lookaheadEntry(), optimalEntry(),
	}
}

func (p *pools) entry(name, summary string, h Heuristic) Entry {
	return Entry{
		Info: agent.Info{Name: name, Summary: summary},
		Prepare: func(ctx context.Context, setup Setup, _ agent.Args) (agent.Prepared[bulls.Agent], error) {
			return p.strategy(setup, h).Prepared(ctx), nil
		},
	}
}
