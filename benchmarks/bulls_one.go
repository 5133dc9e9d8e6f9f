package benchmarks

import (
	"context"
	"time"

	"github.com/gamesim/gamesim/engines/bulls"
	"github.com/gamesim/gamesim/solvers/agent"
)

// BullsSetup is one solver under some rules: what [BullsSolve], [BullsHint] and [BullsTree] start from.
type BullsSetup struct {
	// Rules default to [bulls.Number] when they are the zero value.
	Rules bulls.Rules `json:"rules"`
	// Solver is written as on the command line. The default is the custom one, if there is one, and otherwise minimax.
	Solver string `json:"solver"`
	// Custom, FirstGuess and TimeLimit are as in [Bulls].
	Custom     []agent.Custom[bulls.Agent] `json:"-"`
	FirstGuess string                      `json:"first_guess,omitempty"`
	TimeLimit  time.Duration               `json:"-"`
}

// Inputs returns the paths of the files that the experiment reads.
func (s BullsSetup) Inputs() []string { return s.alone().Inputs() }

// alone returns the run that has only this solver.
func (s BullsSetup) alone() Bulls {
	return Bulls{Rules: s.Rules, Solvers: listOf(s.Solver), Custom: s.Custom, FirstGuess: s.FirstGuess, TimeLimit: s.TimeLimit}
}

// prepare fills in the setup's defaults, checks it and prepares its solver.
func (s *BullsSetup) prepare(ctx context.Context, o Options, search bullsSearch) (bullsMatch, error) {
	b := s.alone()
	if err := checkOne("solver", withCustom(b.Solvers, b.Custom)); err != nil {
		return bullsMatch{}, err
	}
	match, err := b.prepare(ctx, o, search)
	if err != nil {
		return match, badInput(err)
	}
	s.Rules, s.Solver, s.FirstGuess = b.Rules, b.Solvers[0], b.FirstGuess
	return match, nil
}
