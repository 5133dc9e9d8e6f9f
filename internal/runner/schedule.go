package runner

import (
	"context"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/gamesim/gamesim/stats/results"
)

// A schedule hands out blocks and keeps account of those that are finished.
type schedule struct {
	trials results.Spans
	block  int64
	taken  atomic.Int64 // blocks
	done   atomic.Int64 // trials

	// ahead holds a token for each block of an ordered job that is taken but
	// not yet handed on. It bounds the memory that one slow block can cost.
	ahead chan struct{}

	mu      sync.Mutex
	played  results.Spans
	waiting map[int64]func() error // rows by block number, until their turn
	turn    int64
}

func newSchedule(job Job) *schedule {
	s := &schedule{trials: job.Trials, block: job.Block, played: results.Spans{}}
	if job.Ordered {
		s.ahead = make(chan struct{}, 8*job.NumWorkers())
		s.waiting = make(map[int64]func() error)
	}
	return s
}

// A block is trials that one worker plays, and its place among the job's blocks.
type block struct {
	results.Span
	number int64
}

// take returns the next block, unless there is none or ctx is done.
func (s *schedule) take(ctx context.Context) (b block, ok bool) {
	if s.ahead != nil {
		select {
		case s.ahead <- struct{}{}:
		case <-ctx.Done():
		}
	}
	if ctx.Err() != nil {
		return b, false
	}
	b.number = s.taken.Add(1) - 1
	skip := b.number
	for _, span := range s.trials {
		if from := span[0] + skip*s.block; from < span[1] {
			b.Span = results.Span{from, min(from+s.block, span[1])}
			return b, true
		}
		skip -= (span.Len() + s.block - 1) / s.block
	}
	if s.ahead != nil {
		<-s.ahead
	}
	return b, false
}

// finish counts a block, and hands on all rows whose turn has come.
func (s *schedule) finish(b block, rows func() error) error {
	s.done.Add(b.Len())
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.played.Add(b.Span); err != nil || rows == nil {
		return err
	}
	s.waiting[b.number] = rows
	for ; s.waiting[s.turn] != nil; s.turn++ {
		rows := s.waiting[s.turn]
		delete(s.waiting, s.turn)
		if err := rows(); err != nil {
			return err
		}
		<-s.ahead
	}
	return nil
}

// flush hands on the rows that wait behind a block that was lost.
func (s *schedule) flush() error {
	for _, number := range slices.Sorted(maps.Keys(s.waiting)) {
		if err := s.waiting[number](); err != nil {
			return err
		}
	}
	return nil
}
