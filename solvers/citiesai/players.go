package citiesai

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/gamesim/gamesim/engines/cities"
	"github.com/gamesim/gamesim/solvers/agent"
)

// Catalog returns the built-in players.
func Catalog() agent.Catalog[*cities.List, cities.Agent] {
	entry := func(name, summary string, param *agent.Param, build func(context.Context, *cities.List, int) func() cities.Agent) agent.Entry[*cities.List, cities.Agent] {
		e := agent.Entry[*cities.List, cities.Agent]{Info: agent.Info{Name: name, Summary: summary}}
		if param != nil {
			e.Params = []agent.Param{*param}
		}
		e.Prepare = func(ctx context.Context, list *cities.List, args agent.Args) (prepared agent.Prepared[cities.Agent], err error) {
			var n int
			if param != nil {
				if n, err = args.Int(param.Key, 1, 1e9); err != nil {
					return prepared, err
				}
			}
			factory := build(ctx, list, n)
			prepared.New = func() (cities.Agent, error) { return factory(), nil }
			return prepared, nil
		}
		return e
	}
	return []agent.Entry[*cities.List, cities.Agent]{
		entry("random", "any name that fits", nil, func(context.Context, *cities.List, int) func() cities.Agent {
			return func() cities.Agent { return new(gambler) }
		}),
		entry("greedy", "the name that leaves the fewest replies", nil, func(context.Context, *cities.List, int) func() cities.Agent {
			return func() cities.Agent { return new(greedy) }
		}),
		entry("search", "the solver for two players, which keeps a win once it has proved one",
			&agent.Param{Key: "budget", Default: "2000", Usage: "positions searched for a move"}, func(ctx context.Context, _ *cities.List, budget int) func() cities.Agent {
				return func() cities.Agent {
					return &searcher{prover: prover{ctx: ctx, memory: new(memory)}, budget: int64(budget)}
				}
			}),
		entry("recall", "like a person: any of the few cities that it knows, mostly big ones",
			&agent.Param{Key: "cities", Default: "300", Usage: "how many it knows, drawn afresh for each game"}, prepareRecall),
	}
}

// A seat is what every player here has.
type seat struct {
	rand    *rand.Rand
	letters int
}

func (s *seat) Start(start cities.Start) error {
	*s = seat{start.Rand, start.List.NumLetters()}
	return nil
}

func (*seat) End(cities.End) {}

type gambler struct{ seat }

func (g *gambler) Move(turn cities.Turn) (cities.Name, error) {
	return turn.View.Starting(turn.Letter, g.rand.IntN(turn.View.Left(turn.Letter))), nil
}

type greedy struct{ seat }

// Replies returns how many names can answer one of this pair, once that is played.
func Replies(v cities.View, p cities.Pair) int {
	if p.First == p.Answer {
		return v.Left(p.Answer) - 1
	}
	return v.Left(p.Answer)
}

func (g *greedy) Move(turn cities.Turn) (cities.Name, error) {
	best, fewest, ties := cities.Pair{}, math.MaxInt, 0
	for answer := range g.letters {
		pair := cities.Pair{First: turn.Letter, Answer: cities.Letter(answer)}
		replies := Replies(turn.View, pair)
		if replies > fewest || turn.View.Count(pair) == 0 {
			continue
		} else if replies < fewest {
			best, fewest, ties = pair, replies, 1
		} else if ties++; g.rand.IntN(ties) == 0 {
			best = pair
		}
	}
	return turn.View.Having(best, 0), nil
}
