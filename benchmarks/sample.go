package benchmarks

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"
	"time"

	"github.com/gamesim/gamesim/internal/runner"
	"github.com/gamesim/gamesim/stats/results"
)

// A sampling is an experiment of many trials, checked and ready to run.
type sampling struct {
	design
	began       time.Time     // when its preparation did
	found       results.State // without tallies: what the preparation found
	trials      int64
	block       int64  // trials that a worker plays at a time
	wholeBlocks bool   // whether a trial depends on its block, so that a shard may not cut one
	unit        string // what the progress counts
	// answer, if not nil, is the part of the result's answer that the preparation found.
	answer json.RawMessage

	// newWorker gets a stopwatch for each prepared agent if the run is timed, and otherwise none.
	newWorker func([]*runner.Stopwatch) (runner.Worker, error)
}

// blockOf returns the size of a run's blocks. most trials should take some
// milliseconds, if one does not take longer. A short run still gets enough
// blocks to share out.
func blockOf(trials, most int64) int64 { return max(min(most, trials/64), 1) }

// play runs an experiment of this kind and config.
func play[C any](ctx context.Context, s *sampling, kind string, config C, o Options) (*results.Result, error) {
	head, err := newResult(kind, config)
	if err != nil {
		return nil, err
	}
	head.Answer = s.answer
	return s.run(ctx, head, o)
}

// saveEvery is how often Options.Save is called.
const saveEvery = 2 * time.Second

// run plays the trials. head is the result before any, with its kind and config.
func (s *sampling) run(ctx context.Context, head *results.Result, o Options) (*results.Result, error) {
	head.Seed, head.Planned, head.Shard, head.State = &o.Seed, s.trials, s.shard(o), s.newState(&s.found)
	own := results.Span{0, s.trials}
	if head.Shard != nil {
		own = head.Shard.Trials
	}
	earlier := head.State
	if o.Resume != nil {
		if err := s.checkResume(head, o.Resume, own); err != nil {
			return nil, badInput(err)
		}
		earlier = o.Resume.State
	}
	withEarlier := func(state *results.State) (*results.Result, error) {
		if err := state.Merge(earlier); err != nil {
			return nil, err
		}
		r, err := s.derive(head, state)
		if err == nil && o.Save != nil {
			o.Save(new(*r))
		}
		return r, err
	}
	watches := stopwatches{byAgent: make([][]*runner.Stopwatch, len(s.found.Prepared))}
	job := runner.Job{
		Trials: earlier.Spans.Gaps(own), Block: s.block, Workers: o.workers(), Ordered: o.Games != nil,
		NewState: func() *results.State { return s.newState(&s.found) },
		NewWorker: func() (runner.Worker, error) {
			if o.Timing {
				return s.newWorker(watches.forWorker())
			}
			return s.newWorker(nil)
		},
	}
	job.Progress = o.counting(job.Trials.Len(), s.unit)
	if o.Save != nil {
		if _, err := withEarlier(job.NewState()); err != nil {
			return nil, badInput(fmt.Errorf("the checkpoint is damaged: %w", err))
		}
		job.SaveEvery, job.Save = saveEvery, func(state *results.State) { withEarlier(state) }
	}
	start := time.Now()
	state, stopped := runner.Run(ctx, job)
	if state == nil {
		return nil, stopped
	}
	elapsed, played := max(time.Since(start), 1), state.Spans.Len()
	r, err := withEarlier(state)
	if err != nil {
		return nil, err
	}
	if o.Timing {
		r.Timing = &results.Timing{
			Workers: job.NumWorkers(), PrepareSeconds: start.Sub(s.began).Seconds(), PlaySeconds: elapsed.Seconds(),
			TrialsPerSecond: float64(played) / elapsed.Seconds(),
		}
		for i, p := range s.found.Prepared {
			r.Timing.Agents = append(r.Timing.Agents, results.AgentTiming{Name: p.Agent, SecondsPerMove: runner.PerMove(watches.byAgent[i])})
		}
	}
	return r, stopped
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
