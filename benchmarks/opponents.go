package benchmarks

import (
	"context"
	"fmt"

	"github.com/gamesim/gamesim/engines"
	"github.com/gamesim/gamesim/engines/bulls"
	"github.com/gamesim/gamesim/engines/cities"
	"github.com/gamesim/gamesim/engines/rps"
	"github.com/gamesim/gamesim/internal/external"
	"github.com/gamesim/gamesim/internal/words"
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
	if len(r.names) > 1 {
		return Opponent[A]{}, badInput(fmt.Errorf("this takes one agent, not %d: choose %s", len(r.names), words.Or(r.names)))
	}
	agents, err := r.seat()
	if err != nil {
		return Opponent[A]{}, err
	}
	return Opponent[A]{r.names[0], agents[0]}, nil
}

// Opponent returns the game and its one solver, which lasts as long as the context.
func (s BullsSetup) Opponent(ctx context.Context, o Options) (*bulls.Game, Opponent[bulls.Agent], error) {
	match, err := s.prepareOne(ctx, o, nil)
	if err != nil {
		return nil, Opponent[bulls.Agent]{}, badInput(err)
	}
	solver, err := match.opponent()
	return match.game, solver, err
}

// Opponent returns the list and its one player, greedy by default, which lasts as long as the context.
func (c Cities) Opponent(ctx context.Context, o Options) (*cities.List, Opponent[cities.Agent], error) {
	if len(c.Players)+len(c.Custom) == 0 {
		c.Players = []string{"greedy"}
	}
	match, err := c.plan(ctx, o)
	if err != nil {
		return nil, Opponent[cities.Agent]{}, err
	}
	player, err := match.opponent()
	return match.list, player, err
}

// Opponent returns the game and its one strategy, random by default, which lasts as long as the context.
func (s RPSSetup) Opponent(ctx context.Context, o Options) (*rps.Game, Opponent[rps.Agent], error) {
	if len(s.Strategies)+len(s.Custom) == 0 {
		s.Strategies = []string{"random"}
	}
	match, err := s.prepare(ctx, o)
	if err != nil {
		return nil, Opponent[rps.Agent]{}, err
	}
	strategy, err := match.opponent()
	return match.game, strategy, err
}

// WithDismissal returns a context for an experiment that a person may leave. After dismiss, its
// outside programs are killed and lose their games by that forfeit, and the experiment goes on.
func WithDismissal(ctx context.Context) (_ context.Context, dismiss func(*engines.Forfeit)) {
	return external.WithDismissal(ctx)
}
