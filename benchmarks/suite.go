package benchmarks

import (
	"context"
	"errors"

	"github.com/gamesim/gamesim/stats/results"
)

// Suite runs a standard experiment of each game, which takes some seconds in
// all. Options.Trials must be 0. If it ends early, it returns what it has.
func Suite(ctx context.Context, o Options) (all []*results.Result, err error) {
	if o.Trials != 0 || o.Shards != 0 || o.Resume != nil {
		return nil, badInput(errors.New("the suite chooses its own trials, and runs whole"))
	}
	for _, e := range []struct {
		run    func(context.Context, Options) (*results.Result, error)
		trials int64
	}{
		{Bulls{Solvers: []string{"minimax", "entropy", "first-consistent", "random"}}.Run, 10_000},
		{Cities{Players: []string{"search", "greedy", "random"}}.Run, 30},
		{Pacman{}.Run, 50},
		{RPS{Strategies: []string{"mixture", "greenberg", "iocaine", "markov", "frequency", "beat-last", "cycle", "random"}}.Run, 30},
		{Dice{Exprs: []string{"3d6", "4d6kh3", "1d20"}}.Run, 1e6},
	} {
		o.Trials = e.trials
		r, err := e.run(ctx, o)
		if r != nil {
			all = append(all, r)
		}
		if err != nil {
			return all, err
		}
	}
	return all, nil
}
