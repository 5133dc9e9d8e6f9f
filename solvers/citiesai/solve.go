package citiesai

import (
	"context"

	"github.com/gamesim/gamesim/engines/cities"
)

// A Move is the names of one pair of letters, with the verdict for the player who names one.
type Move struct {
	cities.Pair
	Verdict Verdict
}

// Solve judges every move of a game for two: every opening, if nothing is played
// yet. When the context ends, those that are not decided stay Unknown. progress,
// if not nil, is told from time to time how many are decided.
func Solve(ctx context.Context, v cities.View, progress func(decided, moves int)) (moves []Move) {
	letter, set := v.Letter()
	for a := range v.List().NumLetters() {
		for b := range v.List().NumLetters() {
			if pair := (cities.Pair{First: cities.Letter(a), Answer: cities.Letter(b)}); v.Count(pair) > 0 && (!set || pair.First == letter) {
				moves = append(moves, Move{Pair: pair})
			}
		}
	}
	g, p := newGraph(v), &prover{ctx: ctx}
	p.table.reset()
	// A few moves are far harder than the rest, so all get a growing budget in turn.
	for budget, decided := int64(0), 0; decided < len(moves); budget = 4*budget + 256 {
		for i := range moves {
			if m := &moves[i]; m.Verdict == Unknown && (budget == 0 || ctx.Err() == nil) {
				if m.Verdict = -p.judgeAfter(g, m.Pair, budget).verdict(); m.Verdict != Unknown {
					decided++
				}
				if progress != nil {
					progress(decided, len(moves))
				}
			}
		}
		if ctx.Err() != nil {
			break
		}
	}
	return moves
}

// judgeAfter returns the numbers of the player who must answer a name of this pair.
func (p *prover) judgeAfter(g *graph, pair cities.Pair, budget int64) numbers {
	g.change(int(pair.First), int(pair.Answer), -1)
	defer g.change(int(pair.First), int(pair.Answer), 1)
	return p.judge(g, int(pair.Answer), budget)
}
