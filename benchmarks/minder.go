package benchmarks

import (
	"context"
	"sync/atomic"

	"github.com/gamesim/gamesim/internal/runner"
)

// A minder times an agent's moves, and ends its game when the run is stopped.
type minder struct {
	ctx     context.Context
	stopped *atomic.Bool      // is quicker to ask than ctx
	watch   *runner.Stopwatch // nil unless the run is timed
	timed   bool              // in this game
}

// minded is an agent with its minder. A game gives it the methods of its seat.
type minded[A any] struct {
	agent A
	minder
}

func mind[A any](ctx context.Context, agents []A, watches []*runner.Stopwatch) []minded[A] {
	all, stopped := make([]minded[A], len(agents)), new(atomic.Bool)
	context.AfterFunc(ctx, func() { stopped.Store(true) })
	for i, a := range agents {
		all[i] = minded[A]{a, minder{ctx: ctx, stopped: stopped, watch: watches[i]}}
	}
	return all
}

func (m *minder) nextGame() { m.timed = m.watch != nil && m.watch.NextGame() }

// idle reports whether the next move needs no minding.
func (m *minder) idle() bool { return !m.timed && !m.stopped.Load() }

// mindMove asks for a move when the minder is not idle.
func mindMove[T, M any](m *minder, move func(T) (M, error), turn T) (none M, err error) {
	if m.stopped.Load() {
		return none, m.ctx.Err()
	}
	defer m.watch.Stop(m.watch.Start())
	return move(turn)
}
