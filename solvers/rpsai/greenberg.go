package rpsai

import "github.com/gamesim/gamesim/engines/rps"

// greenberg is written after the description of Andrzej Nagorko's Greenberg, which
// won in 2000, and not from its code. It is [iocaine]'s selection over more guesses: the latest,
// commonest and rarest continuations of short contexts, and rotations that drift.
type greenberg struct {
	seat
	selector
	contexts  []sequelTable
	histories [3]repeats // by viewpoint
	past      past
}

func newGreenberg() strategy {
	g := new(greenberg)
	for order := 1; order <= 4; order++ {
		g.contexts = append(g.contexts, newSequelTable(theirMoves, order), newSequelTable(ourMoves, order), newSequelTable(bothMoves, order))
	}
	g.contexts = append(g.contexts, newSequelTable(bothMoves, 0), newSequelTable(theirSteps, 0), newSequelTable(bothSteps, 1))
	for i := range g.histories {
		g.histories[i] = newRepeats(1, 2, 3, 4, 5, 6, 8, 10, 14, 20, 30)
	}
	g.selector = newSelector(1+3+6*len(g.contexts)+2*3, 0, 10, 20, 30, 49)
	return g
}

func (g *greenberg) Throw(turn rps.Turn) (rps.Move, error) {
	g.score(turn)
	g.past.advance(turn)
	guesses := append(g.guesses[:0], g.anyMove(), turn.Opponent, turn.Own, plus(turn.Own, turn.Opponent))
	for of := range g.histories {
		symbol, _ := viewpoint(of).symbol(turn, 3)
		g.histories[of].advance(turn, symbol)
		next, _ := g.histories[of].longest(11)
		guesses = append(guesses, next[:]...)
	}
	for i := range g.contexts {
		row, base := g.contexts[i].advance(&g.past)
		for side := range row {
			seen := &row[side]
			guesses = append(guesses, plus(base[side], seen.latest), plus(base[side], highest(&seen.all)), plus(base[side], lowest(&seen.all)))
		}
	}
	return g.choose(turn.Played), nil
}
