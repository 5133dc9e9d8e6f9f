package pacmanai

import (
	"math/rand/v2"

	"github.com/gamesim/gamesim/engines/pacman"
)

// hunters choose an exit by playing the game on from each, several times, with
// the whole team closing in as pincers do. A playout that does not end in a
// capture is judged by the territory and the exits that it leaves Pac-Man.
type hunters struct {
	seat
	pacman policy
	budget int

	// All exits are tried with the same random numbers, so that they differ by the exit alone.
	source rand.PCG
	line   line
	state  pacman.State
	ground territory
}

const (
	huntHorizon = 150  // frames of a playout
	stake       = 1000 // points that a life or a level stands for
	// trust is the points by which an exit must beat that of the pincers. A few playouts are mostly noise.
	trust = 50
)

// A line is the team's choices in one playout: one that is given, and then those of pincers.
type line struct {
	pincers
	given pacman.Direction
}

func (l *line) Exit(turn pacman.GhostTurn) pacman.Direction {
	if given := l.given; given != pacman.None {
		l.given = pacman.None
		return given
	}
	return l.pincers.Exit(turn)
}

func newHunters(s seat, model policy, budget int) *hunters {
	h := &hunters{seat: s, pacman: model, budget: budget, line: line{pincers: pincers{s}}, ground: territory{atlas: s.atlas, seen: make([]bool, s.cells)}}
	h.line.rand = rand.New(&h.source)
	return h
}

func (h *hunters) Start(start pacman.Start) error {
	if err := h.seat.Start(start); err != nil {
		return err
	}
	start.Rand = h.line.rand
	return h.pacman.Start(start)
}

func (h *hunters) Choose(turn pacman.GhostTurn) (pacman.Direction, error) {
	var cost [4]int
	h.source.Seed(h.rand.Uint64(), 0)
	trusted := h.line.pincers.Exit(turn)
	for round, spent := 0, 0; spent < h.budget; round++ {
		if c, ok := h.pacman.(*coward); ok {
			// How bold he is, the team cannot know.
			c.radius = [...]int{5, 1, 3, 2, 7, 0}[round%6]
		}
		luck := h.rand.Uint64()
		for d := range turn.Exits.All {
			turn.View.Fork(&h.state, luck)
			h.source.Seed(luck, 0)
			h.line.given = d
			cost[d] += h.playOut(turn.View)
			spent += h.state.View().Frame() - turn.View.Frame() + 1
		}
		cost[trusted] -= trust
	}
	return h.anyOf(cheapest(turn.Exits, func(d pacman.Direction) int { return cost[d] })), nil
}

// playOut plays h.state on, and returns what that is worth to Pac-Man, in points.
func (h *hunters) playOut(root pacman.View) int {
	s, v := &h.state, h.state.View()
	for v.Status() == pacman.Playing && v.Frame() < root.Frame()+huntHorizon {
		input := pacman.None
		if s.Asks() {
			input = h.pacman.move(v)
		}
		s.Advance(input, &h.line)
	}
	points := int(v.Score() - root.Score())
	switch v.Status() {
	case pacman.Caught:
		return points + 2*(v.Frame()-root.Frame()-huntHorizon) - stake
	case pacman.Playing:
		return points + h.ground.freedom(v)
	}
	return points + stake
}
