package rps

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/gamesim/gamesim/engines"
)

// An Agent plays matches. For each it gets one Start, a Throw for each throw,
// and one End. An error that is an [*engines.Forfeit] loses the remaining
// throws; any other error abandons the match, without End.
type Agent interface {
	Start(Start) error
	Throw(Turn) (Move, error)
	End(End)
}

// Start tells an agent that a match begins.
type Start struct {
	Game *Game
	// Rand is the agent's own generator for this match. An agent that uses no
	// other plays the same match again for the same seed.
	Rand *rand.Rand
}

// Turn asks an agent for a move.
type Turn struct {
	// Played counts the throws so far. Unless it is 0, Own and Opponent are the moves of the last.
	Played        int
	Own, Opponent Move
}

// End tells how a match ended, from one player's side.
type End struct {
	Return              int64 // the sum of the payoffs
	Wins, Draws, Losses int
	// The forfeits are nil for a player without fault. If both are at fault in one throw, the rest are drawn.
	Forfeit, OpponentForfeit *engines.Forfeit
}

// Reversed returns the end from the other side.
func (e End) Reversed() End {
	return End{-e.Return, e.Losses, e.Draws, e.Wins, e.OpponentForfeit, e.Forfeit}
}

// A Player is an agent with its generator for a match.
type Player struct {
	Agent Agent
	Rand  *rand.Rand
}

// A Referee plays matches.
type Referee struct {
	Game *Game
	// Observe, if not nil, is told the moves that were played in every throw.
	Observe func(a, b Move)
}

// Play plays one match, and returns its end for a. Hands slip by the generator world.
func (r Referee) Play(ctx context.Context, a, b Player, world *rand.Rand) (end End, err error) {
	g := r.Game
	faults := [2]error{a.Agent.Start(Start{g, a.Rand}), b.Agent.Start(Start{g, b.Rand})}
	if faults == [2]error{} {
		if faults, err = r.throws(ctx, a.Agent, b.Agent, world, &end); err != nil {
			return End{}, err
		}
	}
	for i, forfeit := range []**engines.Forfeit{&end.Forfeit, &end.OpponentForfeit} {
		if *forfeit, _ = errors.AsType[*engines.Forfeit](faults[i]); *forfeit == nil && faults[i] != nil {
			return End{}, faults[i]
		}
	}
	switch rest := g.rules.Throws - end.Wins - end.Draws - end.Losses; {
	case end.OpponentForfeit == nil:
		end.Losses, end.Return = end.Losses+rest, end.Return-int64(rest)*g.stake
	case end.Forfeit == nil:
		end.Wins, end.Return = end.Wins+rest, end.Return+int64(rest)*g.stake
	default:
		end.Draws += rest
	}
	a.Agent.End(end)
	b.Agent.End(end.Reversed())
	return end, nil
}

// throws plays until the match ends, or a player is at fault.
func (r Referee) throws(ctx context.Context, a, b Agent, world *rand.Rand, end *End) (faults [2]error, err error) {
	g := r.Game
	slipBelow := uint64(g.rules.Noise * (1 << 32))
	var x, y Move
	for played := range g.rules.Throws {
		if played%64 == 63 && ctx.Err() != nil {
			return faults, ctx.Err()
		}
		nextX, errA := a.Throw(Turn{played, x, y})
		nextY, errB := b.Throw(Turn{played, y, x})
		if x, y = nextX, nextY; errA != nil || errB != nil || int(max(x, y)) >= g.moves {
			return [2]error{g.judge(x, errA), g.judge(y, errB)}, nil
		}
		if slipBelow > 0 {
			luck := world.Uint64()
			x, y = g.slip(x, luck>>32 < slipBelow, world), g.slip(y, luck&(1<<32-1) < slipBelow, world)
		}
		payoff := g.Payoff(x, y)
		won, lost := int(uint64(-payoff)>>63), int(uint64(payoff)>>63)
		end.Return, end.Wins, end.Losses, end.Draws = end.Return+payoff, end.Wins+won, end.Losses+lost, end.Draws+1-won-lost
		if r.Observe != nil {
			r.Observe(x, y)
		}
	}
	return faults, nil
}

func (g *Game) judge(m Move, err error) error {
	if err == nil && int(m) >= g.moves {
		return &engines.Forfeit{Reason: engines.IllegalMove, Detail: fmt.Sprintf("there is no move %d", m)}
	}
	return err
}

func (g *Game) slip(m Move, slips bool, world *rand.Rand) Move {
	if !slips {
		return m
	}
	return Move((int(m) + 1 + world.IntN(g.moves-1)) % g.moves)
}
