package benchmarks

import (
	"context"
	"sync"
	"time"

	"github.com/gamesim/gamesim/engines"
	"github.com/gamesim/gamesim/internal/runner"
	"github.com/gamesim/gamesim/stats/results"
)

// A sampling is an experiment of many trials, checked and ready to run.
type sampling struct {
	design
	began    time.Time // when its preparation did
	prepared []results.Preparation
	trials   int64
	block    int64  // trials that a worker plays at a time
	unit     string // what the progress counts

	// newWorker gets a stopwatch for each prepared agent if the run is timed, and otherwise none.
	newWorker func([]*runner.Stopwatch) (runner.Worker, error)
}

// blockOf returns the size of a run's blocks. most trials should take some
// milliseconds, if one does not take longer. A short run still gets enough
// blocks to share out.
func blockOf(trials, most int64) int64 { return max(min(most, trials/64), 1) }

// atTables makes the experiment one that is played a trial at a time. opening,
// if not nil, spells what a table put in Trial.Opening.
func (s *sampling) atTables(o Options, newTable func([]*runner.Stopwatch) (runner.Table, error), opening func(int64) string) {
	games := runner.Games{Tallies: s.total(len(s.totals)), Each: s.recorder(o.Games, opening)}
	s.pairs(func(_ *contest, a, b entrant) { games.Pairs = append(games.Pairs, [2]int{a.tally, b.tally}) })
	s.newWorker = func(watches []*runner.Stopwatch) (runner.Worker, error) {
		table, err := newTable(watches)
		if err != nil {
			return nil, err
		}
		return games.Worker(table), nil
	}
}

// run plays the trials and fills in the result.
func (s *sampling) run(ctx context.Context, r *results.Result, o Options) (*results.Result, error) {
	watches := stopwatches{byAgent: make([][]*runner.Stopwatch, len(s.prepared))}
	job := runner.Job{
		Trials: s.trials, Block: s.block, Workers: o.workers(), Ordered: o.Games != nil,
		Progress: o.counting(s.trials, s.unit),
		NewState: func() *results.State { return s.newState(s.prepared) },
		NewWorker: func() (runner.Worker, error) {
			if o.Timing {
				return s.newWorker(watches.forWorker())
			}
			return s.newWorker(nil)
		},
	}
	start := time.Now()
	state, err := runner.Run(ctx, job)
	if state == nil {
		return nil, err
	}
	elapsed := max(time.Since(start), 1)
	r.Seed, r.Planned, r.State = &o.Seed, s.trials, state
	s.derive(r)
	if o.Timing {
		r.Timing = &results.Timing{
			Workers: job.NumWorkers(), PrepareSeconds: start.Sub(s.began).Seconds(), PlaySeconds: elapsed.Seconds(),
			TrialsPerSecond: float64(r.Played) / elapsed.Seconds(),
		}
		for i, p := range s.prepared {
			r.Timing.Agents = append(r.Timing.Agents, results.AgentTiming{Name: p.Agent, SecondsPerMove: runner.PerMove(watches.byAgent[i])})
		}
	}
	return r, err
}

// recorder returns the function that hands each game of a trial to record.
func (s *sampling) recorder(record func(results.Game) error, opening func(int64) string) func(*runner.Trial) error {
	game := results.Game{OpeningName: s.openingName, Values: make([]int64, len(s.metrics))}
	for _, m := range s.metrics {
		game.Metrics = append(game.Metrics, m.name)
	}
	return func(trial *runner.Trial) error {
		game.Number = trial.Number
		if opening != nil {
			game.Opening = opening(trial.Opening)
		}
		for i, series := range s.series {
			game.Series = series.name
			for j := range game.Values {
				game.Values[j] = trial.Get(s.tally(i, j))
			}
			if err := record(game); err != nil {
				return err
			}
		}
		return nil
	}
}

// stopwatches gathers those of all workers.
type stopwatches struct {
	mu      sync.Mutex
	byAgent [][]*runner.Stopwatch
}

func (s *stopwatches) forWorker() []*runner.Stopwatch {
	s.mu.Lock()
	defer s.mu.Unlock()
	own := make([]*runner.Stopwatch, len(s.byAgent))
	for i := range own {
		own[i] = runner.NewStopwatch()
		s.byAgent[i] = append(s.byAgent[i], own[i])
	}
	return own
}

// countForfeit counts a forfeit, unless it is nil.
func countForfeit(trial *runner.Trial, agent string, f *engines.Forfeit) {
	if f != nil {
		trial.Forfeit(agent, f.Reason, f.Detail)
	}
}
