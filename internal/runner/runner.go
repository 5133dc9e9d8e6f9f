// Package runner plays the trials of an experiment on all cores, in constant
// memory, and gathers a state that does not depend on which worker played what.
package runner

import (
	"context"
	"errors"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/gamesim/gamesim/stats/results"
)

// A Worker plays blocks of trials on one goroutine.
type Worker interface {
	// Play plays a block into the worker's own memory. It returns the
	// context's error soon after the context is done; the block is then lost.
	Play(ctx context.Context, block results.Span) error
	// Record adds the block last played to the worker's state.
	Record(*results.State)
	// Rows returns a function that hands on the details of the block last
	// played. It is called only in an Ordered job. The functions run one at a
	// time, in the order of their blocks, perhaps after more have been played.
	Rows() func() error
	Close() error
}

// A Job is a run to be played.
type Job struct {
	Trials  int64
	Block   int64 // trials in a block
	Workers int
	Ordered bool // whether to call Worker.Rows

	NewState  func() *results.State
	NewWorker func() (Worker, error)
	// Progress, if not nil, is told from time to time how many trials are done.
	Progress func(done int64)
}

// NumWorkers returns how many workers have something to do.
func (j Job) NumWorkers() int { return int(min(int64(j.Workers), j.numBlocks())) }

func (j Job) numBlocks() int64 { return (j.Trials + j.Block - 1) / j.Block }

// Run plays the job. If ctx ends first, it returns the state of the blocks
// that were finished, with the context's error. After any other error the
// state is nil.
func Run(ctx context.Context, job Job) (*results.State, error) {
	group, groupCtx := errgroup.WithContext(ctx)
	s := newSchedule(job)
	states := make([]*results.State, job.NumWorkers())
	for i := range states {
		states[i] = job.NewState()
		group.Go(func() error { return work(groupCtx, job, s, states[i]) })
	}
	stopProgress := watch(job.Progress, s)
	err := group.Wait()
	stopProgress()
	if err != nil && (ctx.Err() == nil || !errors.Is(err, ctx.Err())) {
		return nil, err
	}
	if err := s.flush(); err != nil {
		return nil, err
	}
	total := job.NewState()
	for _, state := range states {
		if err := total.Merge(state); err != nil {
			return nil, err
		}
	}
	total.Spans = s.played
	if total.Spans.Len() < job.Trials {
		return total, ctx.Err()
	}
	return total, nil
}

func work(ctx context.Context, job Job, s *schedule, state *results.State) (err error) {
	worker, err := job.NewWorker()
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, worker.Close()) }()
	for {
		block, ok := s.take(ctx)
		if !ok {
			return nil
		}
		if err := worker.Play(ctx, block); err != nil {
			return err
		}
		worker.Record(state)
		var rows func() error
		if job.Ordered {
			rows = worker.Rows()
		}
		if err := s.finish(block, rows); err != nil {
			return err
		}
	}
}

// watch reports progress from one goroutine until stop is called.
func watch(progress func(done int64), s *schedule) (stop func()) {
	if progress == nil {
		return func() {}
	}
	stopped := make(chan struct{})
	var watcher sync.WaitGroup
	watcher.Go(func() {
		ticker := time.NewTicker(100 * time.Millisecond)
		defer ticker.Stop()
		for {
			progress(s.done.Load())
			select {
			case <-ticker.C:
			case <-stopped:
				progress(s.done.Load())
				return
			}
		}
	})
	return func() {
		close(stopped)
		watcher.Wait()
	}
}
