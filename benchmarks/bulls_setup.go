package benchmarks

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/gamesim/gamesim/engines/bulls"
	"github.com/gamesim/gamesim/internal/words"
	"github.com/gamesim/gamesim/solvers/agent"
	"github.com/gamesim/gamesim/solvers/bullsai"
	"github.com/gamesim/gamesim/stats/results"
)

// BullsSetup is what every experiment on Bulls and Cows starts from.
type BullsSetup struct {
	// Rules default to [bulls.Number] when they are the zero value.
	Rules bulls.Rules `json:"rules"`
	// Solvers are written as on the command line, such as "entropy" or
	// "mine=tree:mine.json". The default is minimax. Only [Bulls] takes more than one.
	Solvers []string `json:"solvers"`
	// Custom solvers play beside Solvers, which may also name and label them.
	Custom []agent.Custom[bulls.Agent] `json:"-"`
	// FirstGuess, if not empty, is every solver's opening.
	FirstGuess string `json:"first_guess,omitempty"`
	Sweep      Sweep  `json:"sweep,omitzero"`
	// TimeLimit, if not 0, ends the searches of optimal and lookahead with the best strategies so far.
	TimeLimit time.Duration `json:"-"`

	// These are for those searches, as in [bullsai.Setup].
	tries       int
	history     []bulls.Move
	interrupted context.Context
}

// Inputs returns the paths of the files that the experiment reads.
func (s BullsSetup) Inputs() []string {
	return bullsCatalog(Options{}).Files(s.Sweep.repeat(agent.Label, s.Solvers))
}

func bullsCatalog(o Options) agent.Catalog[bullsai.Setup, bulls.Agent] {
	return append(bullsai.Catalog(), treeEntry(), outsideEntry(o, newOutsideBulls))
}

// A bullsMatch is a setup made ready.
type bullsMatch struct {
	game    *bulls.Game
	outside bool // whether a solver is an outside program
	roster[bulls.Agent]
}

// prepare fills in the setup's defaults, checks it and prepares its solvers.
// search, if not nil, is told the progress of each long decision.
func (s *BullsSetup) prepare(ctx context.Context, o Options, search func(done, total int64)) (bullsMatch, error) {
	if err := cmp.Or(o.check(), s.Sweep.expand(agent.Label, &s.Solvers)); err != nil {
		return bullsMatch{}, err
	}
	game, err := bulls.NewGame(cmp.Or(s.Rules, bulls.Number()))
	if err != nil {
		return bullsMatch{}, err
	}
	s.Rules = game.Rules()
	if s.Solvers = withCustom(s.Solvers, s.Custom); len(s.Solvers) == 0 {
		s.Solvers = []string{"minimax"}
	}
	enough, stop := context.WithCancel(cmp.Or(s.interrupted, ctx))
	defer stop()
	if s.TimeLimit > 0 {
		defer time.AfterFunc(s.TimeLimit, stop).Stop()
	}
	setup := bullsai.Setup{Game: game, Progress: search, Tries: s.tries, History: s.history, Workers: o.workers(), Enough: enough.Done()}
	if report := o.counting(1000, "steps"); report != nil {
		setup.Planning = func(done, _ int64) { report(done) }
	}
	if s.FirstGuess != "" {
		if setup.FirstGuess, err = s.Rules.ParseCode(s.FirstGuess); err == nil {
			err = game.CheckGuess(setup.FirstGuess, nil)
		}
		if err != nil {
			return bullsMatch{}, fmt.Errorf("the first guess %w", err)
		}
		s.FirstGuess = setup.FirstGuess.String()
	}
	catalog, err := bullsCatalog(o).With(opening(s.Custom, setup.FirstGuess))
	if err != nil {
		return bullsMatch{}, err
	}
	roster, err := prepareRoster(ctx, catalog, setup, s.Solvers)
	return bullsMatch{game: game, outside: anyOutside(s.Solvers), roster: roster}, err
}

// settling runs an experiment so that an interrupt of a solver's search leaves it a moment to use the best strategy so far.
func (s *BullsSetup) settling(ctx context.Context, run func(context.Context) (*results.Result, error)) (*results.Result, error) {
	searches := func(text string) bool { return agent.Name(text) == "optimal" || agent.Name(text) == "lookahead" }
	if !slices.ContainsFunc(s.Sweep.repeat(agent.Label, s.Solvers), searches) {
		return run(ctx)
	}
	lasting, stop := context.WithCancel(context.WithoutCancel(ctx))
	defer stop()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(600*time.Millisecond, stop) })()
	s.interrupted = ctx
	r, err := run(lasting)
	return r, cmp.Or(err, ctx.Err())
}

// proved reports whether every solver that is meant to be optimal was proved to be. It is nil without such a solver.
func proved(prepared []results.Preparation) (all *bool) {
	for _, p := range prepared {
		if p.Proof != "" {
			all = new(p.Proof == string(agent.Proved) && (all == nil || *all))
		}
	}
	return all
}

// proofFindings says that of a solver.
func proofFindings(solver string, proved *bool, firstGuess string) []string {
	switch {
	case proved == nil:
		return nil
	case !*proved:
		return []string{solver + " is not proved to be the best strategy."}
	case firstGuess != "":
		return []string{"It is proved that no strategy that opens with " + firstGuess + " takes fewer guesses in all than " + solver + "."}
	}
	return []string{"It is proved that no strategy takes fewer guesses in all than " + solver + "."}
}

// prepareOne is prepare for an experiment with a single solver.
func (s *BullsSetup) prepareOne(ctx context.Context, o Options, search func(done, total int64)) (bullsMatch, error) {
	if all := withCustom(s.Solvers, s.Custom); len(all) > 1 {
		return bullsMatch{}, fmt.Errorf("this takes one solver, not %d: choose %s", len(all), words.Or(all))
	}
	return s.prepare(ctx, o, search)
}

// searching returns the callback for the progress of a single solver's decisions, or nil.
func (o Options) searching() func(done, total int64) {
	if o.Progress == nil {
		return nil
	}
	return func(done, total int64) { o.Progress(Progress{Done: done, Total: total, Unit: "guesses"}) }
}

// opening makes custom solvers start with this guess, unless it is the zero Code.
func opening(custom []agent.Custom[bulls.Agent], guess bulls.Code) []agent.Custom[bulls.Agent] {
	custom = slices.Clone(custom)
	for i, own := range custom {
		if guess != (bulls.Code{}) && own.New != nil {
			custom[i].New = func() bulls.Agent { return opener{own.New(), guess} }
		}
	}
	return custom
}

// An opener makes an agent's first guess for it.
type opener struct {
	bulls.Agent
	guess bulls.Code
}

func (o opener) Guess(turn bulls.Turn) (bulls.Code, error) {
	if len(turn.History) == 0 {
		return o.guess, nil
	}
	return o.Agent.Guess(turn)
}

func (o opener) Close() error { return seated[bulls.Agent]{o.Agent}.Close() }

// check returns an error for a saved setup that no run could have had.
func (s BullsSetup) check() error {
	if len(s.Solvers) == 0 {
		return errors.New("it names no solver")
	}
	return s.Rules.Check()
}
