package benchmarks

import (
	"context"
	"sync/atomic"

	"github.com/gamesim/gamesim/internal/runner"
)

// A minder times the moves of one worker's agents, and ends their game when the run is stopped.
type minder struct {
	ctx     context.Context
	stopped *atomic.Bool        // is quicker to ask than ctx
	watches []*runner.Stopwatch // one for each prepared agent, or none if the run is not timed
}

func newMinder(ctx context.Context, watches []*runner.Stopwatch) minder {
	stopped := new(atomic.Bool)
	context.AfterFunc(ctx, func() { stopped.Store(true) })
	return minder{ctx, stopped, watches}
}

// timing reports whether the run is timed. Where a game's moves are quick, so
// that its referee stops in time, only that calls for a minder.
func (m minder) timing() bool { return m.watches != nil }

// A participant has the methods that the agents of all games share.
type participant[S, E any] interface {
	Start(S) error
	End(E)
}

// minded is an agent of any game under a minder. The game's own type gives ask the name of its move.
type minded[S, E, T, M any] struct {
	participant[S, E]
	move func(T) (M, error)
	minder
	watch *runner.Stopwatch
	timed bool // in this game
}

// mind takes the agent at this place of the roster, with its method for a move.
func mind[S, E, T, M any](m minder, place int, agent participant[S, E], move func(T) (M, error)) *minded[S, E, T, M] {
	a := &minded[S, E, T, M]{participant: agent, move: move, minder: m}
	if m.timing() {
		a.watch = m.watches[place]
	}
	return a
}

// nextGame reports whether the game that begins is timed.
func (a *minded[S, E, T, M]) nextGame() bool {
	a.timed = a.watch != nil && a.watch.NextGame()
	return a.timed
}

func (a *minded[S, E, T, M]) Start(start S) error {
	a.nextGame()
	return a.participant.Start(start)
}

func (a *minded[S, E, T, M]) ask(turn T) (move M, err error) {
	switch {
	case a.stopped.Load():
		return move, a.ctx.Err()
	case !a.timed:
		return a.move(turn)
	}
	began := a.watch.Start()
	move, err = a.move(turn)
	a.watch.Stop(began)
	return move, err
}
