package benchmarks

import (
	"context"

	"github.com/gamesim/gamesim/engines/bulls"
	"github.com/gamesim/gamesim/engines/cities"
	"github.com/gamesim/gamesim/engines/rps"
)

// An Opponent is an agent for games that the caller referees. It must be closed.
type Opponent[A any] struct {
	Name  string
	Agent A
}

// Close ends what the agent has started, such as an outside program.
func (o Opponent[A]) Close() error { return seated[A]{o.Agent}.Close() }

// opponent builds the only agent of a roster.
func (r roster[A]) opponent() (Opponent[A], error) {
	if err := checkOne("agent", r.names); err != nil {
		return Opponent[A]{}, err
	}
	agents, err := r.seat()
	if err != nil {
		return Opponent[A]{}, err
	}
	return Opponent[A]{r.names[0], agents[0]}, nil
}

// Opponent returns the game and its one solver, which lasts as long as the context.
func (s BullsSetup) Opponent(ctx context.Context, o Options) (*bulls.Game, Opponent[bulls.Agent], error) {
	match, err := s.prepare(ctx, o, bullsSearch{})
	if err != nil {
		return nil, Opponent[bulls.Agent]{}, err
	}
	solver, err := match.opponent()
	return match.game, solver, err
}

// Opponent returns the list and its one player, greedy by default, which lasts as long as the context.
func (c Cities) Opponent(ctx context.Context, o Options) (*cities.List, Opponent[cities.Agent], error) {
	c.Players = withCustom(c.Players, c.Custom, "greedy")
	match, err := c.plan(ctx, o)
	if err != nil {
		return nil, Opponent[cities.Agent]{}, err
	}
	player, err := match.opponent()
	return match.list, player, err
}

// Opponent returns the game and its one strategy, random by default, which lasts as long as the context.
func (l RPS) Opponent(ctx context.Context, o Options) (*rps.Game, Opponent[rps.Agent], error) {
	l.Strategies = withCustom(l.Strategies, l.Custom, "random")
	match, err := l.plan(ctx, o)
	if err != nil {
		return nil, Opponent[rps.Agent]{}, err
	}
	strategy, err := match.opponent()
	return match.game, strategy, err
}
