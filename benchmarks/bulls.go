package benchmarks

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/gamesim/gamesim/internal/runner"
	"github.com/gamesim/gamesim/internal/words"
	"github.com/gamesim/gamesim/solvers/agent"
	"github.com/gamesim/gamesim/stats/results"
)

// Bulls sets solvers of Bulls and Cows the same secrets and compares them.
// Each solver is a series with the metrics guesses and solved. The default is
// 10,000 trials.
type Bulls struct {
	BullsSetup
	// All plays every secret once, in order, instead of random ones.
	// Options.Trials must then be 0.
	All bool `json:"all"`
	// Alpha is the level of the comparisons taken together. The default is 0.05.
	Alpha float64 `json:"alpha"`
}

// BullsAnswer is the answer of [Bulls] with the solver optimal. Without that, it has none.
type BullsAnswer struct {
	// Proved says that no strategy within the rules takes fewer guesses in all.
	Proved bool `json:"proved"`
}

// The metrics of a series of Bulls, in the order of their tallies.
const (
	bullsGuesses = iota
	bullsSolved
	bullsMetrics
)

func (b *Bulls) design() (design, error) {
	d := design{
		metrics:     []metric{bullsGuesses: {name: "guesses"}, bullsSolved: {name: "solved", share: true}},
		contests:    []contest{{metric: "guesses", lowerIsBetter: true}},
		alpha:       b.Alpha,
		exhaustive:  b.All,
		openingName: "secret",
		swept:       b.Sweep.names(agent.Label),
		conclude:    b.conclude,
	}
	for i, name := range labels(b.Solvers) {
		d.series = append(d.series, lineUp{name: name, agents: []string{name}})
		d.contests[0].entrants = append(d.contests[0].entrants, entrant{agent: name, tally: d.tally(i, bullsGuesses)})
	}
	return d, cmp.Or(b.check(), checkCount(b.Solvers))
}

// plan fills in the defaults, and returns the match and its number of trials.
func (b *Bulls) plan(ctx context.Context, o Options, search func(done, total int64)) (bullsMatch, int64, error) {
	b.Alpha = cmp.Or(b.Alpha, defaultAlpha)
	if err := checkAlpha(b.Alpha); err != nil {
		return bullsMatch{}, 0, badInput(err)
	}
	if b.All && o.Trials != 0 {
		return bullsMatch{}, 0, badInput(errors.New("--all plays every secret once, so it takes no -n: give one or the other"))
	}
	match, err := b.prepare(ctx, o, search)
	if err != nil {
		return bullsMatch{}, 0, badInput(err)
	}
	if b.All {
		return match, int64(match.game.NumSecrets()), nil
	}
	return match, cmp.Or(o.Trials, 10_000), nil
}

// Run plays the experiment.
func (b Bulls) Run(ctx context.Context, o Options) (*results.Result, error) {
	return b.settling(ctx, func(ctx context.Context) (*results.Result, error) { return b.run(ctx, o) })
}

func (b Bulls) run(ctx context.Context, o Options) (*results.Result, error) {
	began := time.Now()
	match, trials, err := b.plan(ctx, o, nil)
	if err != nil {
		return nil, err
	}
	d, err := b.design()
	if err != nil {
		return nil, err
	}
	s := sampling{
		design: d, began: began, found: results.State{Prepared: match.preparations(), Notes: match.notes()},
		trials: trials, block: blockOf(trials, match.block(len(b.Custom) > 0)), unit: "games",
	}
	s.atTables(o, func(watches []*runner.Stopwatch) (runner.Table, error) {
		table, err := match.newTable(o.Seed, b.All)
		if err != nil {
			return nil, err
		}
		table.time(watches)
		return table, nil
	}, func(i int64) string { return match.game.Secret(int(i)).String() })
	return play(ctx, &s, kindBulls, b, o)
}

func (b *Bulls) conclude(r *results.Result) error {
	for _, s := range r.Series {
		if solved := s.Metrics[bullsSolved]; solved.Min == 0 {
			r.Warnings = append(r.Warnings, fmt.Sprintf("%s left %s of %s unsolved within %s; each counts as %d guesses.",
				s.Name, words.Count(solved.N-solved.Sum.Int64()), words.Of(solved.N, "game", "games"),
				words.Of(b.Rules.Tries(), "try", "tries"), b.Rules.Tries()+1))
		}
	}
	if r.Answer = nil; proved(r.State.Prepared) != nil {
		return setAnswer(r, BullsAnswer{*proved(r.State.Prepared)})
	}
	return nil
}

// block returns how many trials make a block. A game may cost as much as one
// pass over the secrets; a custom or outside solver's may cost anything.
func (m bullsMatch) block(custom bool) int64 {
	if m.outside {
		return 4
	}
	if custom {
		return 16
	}
	return min(1<<23/int64(m.game.NumSecrets()), 2048)
}
