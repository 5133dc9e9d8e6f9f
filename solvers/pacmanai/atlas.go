package pacmanai

import (
	"math"
	"slices"

	"github.com/gamesim/gamesim/engines/pacman"
)

// far is the distance to a cell that cannot be reached.
const far = math.MaxUint16

// An atlas has the distances, in tiles, between all cells of a maze.
type atlas struct {
	maze       *pacman.Maze
	cells      int
	energizers []pacman.Cell
	walks      []uint16      // from, to
	outward    []pacman.Cell // for each cell, all cells from the nearest on
	// hunts is by the cell that a ghost enters, its heading and its goal. A
	// ghost cannot turn back, so it has further to go: this holds how much.
	// It is nil unless the atlas comes from withHunts.
	hunts []uint8
	// forks has, for each cell and exit, the next cell that is no corridor.
	forks [][4]stride
}

// A stride is a cell, and the heading with which it is entered.
type stride struct {
	cell    pacman.Cell
	heading pacman.Direction
}

func newAtlas(m *pacman.Maze) *atlas {
	n := m.NumCells()
	a := &atlas{
		maze: m, cells: n, energizers: m.Energizers(), forks: make([][4]stride, n),
		walks: slices.Repeat([]uint16{far}, n*n), outward: make([]pacman.Cell, n*n),
	}
	for from := range pacman.Cell(n) {
		a.measureWalks(from)
		for d := range m.Exits(from).All {
			end := stride{m.Next(from, d), d}
			for m.Exits(end.cell).Len() == 2 && end.cell != from {
				end.heading = m.Exits(end.cell).Without(end.heading.Opposite()).First()
				end.cell = m.Next(end.cell, end.heading)
			}
			a.forks[from][d] = end
		}
	}
	return a
}

// withHunts returns a copy that also knows how far ghosts have to go.
func (a atlas) withHunts() *atlas {
	n := a.cells
	a.hunts = make([]uint8, 4*n*n)
	steps, queue := make([][4]uint16, n), make([]stride, 0, 4*n+1)
	for from := range pacman.Cell(n) {
		for heading := range pacman.None {
			a.measureHunts(stride{from, heading}, steps, queue)
		}
	}
	return &a
}

func (a *atlas) measureWalks(from pacman.Cell) {
	walks, queue := a.walks[int(from)*a.cells:], a.around(from)[:0]
	walks[from], queue = 0, append(queue, from)
	for i := 0; i < len(queue); i++ {
		for d := range a.maze.Exits(queue[i]).All {
			if next := a.maze.Next(queue[i], d); walks[next] == far {
				walks[next], queue = walks[queue[i]]+1, append(queue, next)
			}
		}
	}
	for len(queue) < a.cells { // in place of the cells that cannot be reached
		queue = append(queue, from)
	}
}

func (a *atlas) measureHunts(from stride, steps [][4]uint16, queue []stride) {
	clear(steps)
	detours := a.hunts[(4*int(from.cell)+int(from.heading))*a.cells:][:a.cells]
	for i := range detours {
		detours[i] = math.MaxUint8
	}
	steps[from.cell][from.heading] = 1
	for queue = append(queue, from); len(queue) > 0; queue = queue[1:] {
		at, taken := queue[0], steps[queue[0].cell][queue[0].heading]
		detours[at.cell] = uint8(min(int(detours[at.cell]), int(taken)-1-a.walk(from.cell, at.cell)))
		for d := range a.maze.GhostExits(at.cell, at.heading).All {
			if next := a.maze.Next(at.cell, d); steps[next][d] == 0 {
				steps[next][d], queue = taken+1, append(queue, stride{next, d})
			}
		}
	}
}

// walk returns the length of the shortest way.
func (a *atlas) walk(from, to pacman.Cell) int { return int(a.walks[int(from)*a.cells+int(to)]) }

// around returns all cells, in order of their distance from one.
func (a *atlas) around(c pacman.Cell) []pacman.Cell { return a.outward[int(c)*a.cells:][:a.cells] }

// hunt returns the length of a ghost's shortest way.
func (a *atlas) hunt(from stride, to pacman.Cell) int {
	return a.walk(from.cell, to) + int(a.hunts[(4*int(from.cell)+int(from.heading))*a.cells+int(to)])
}

// leaving returns the stride that follows an exit.
func (a *atlas) leaving(c pacman.Cell, exit pacman.Direction) stride {
	return stride{a.maze.Next(c, exit), exit}
}

// arrival returns the pixels that a ghost has to go to the centre of a cell, given what it has already decided.
func (a *atlas) arrival(g pacman.Ghost, to pacman.Cell) int {
	switch {
	case g.Ahead == to:
		return int(g.Gap)
	case g.Reversing && a.maze.Exits(g.Ahead).Has(g.Heading.Opposite()):
		g.Exit = g.Heading.Opposite()
	case g.Exit == pacman.None:
		return int(g.Gap) + pacman.TileSize*a.hunt(stride{g.Ahead, g.Heading}, to)
	}
	return int(g.Gap) + pacman.TileSize*(1+a.hunt(a.leaving(g.Ahead, g.Exit), to))
}

// nearestDot returns the distance from a cell to the nearest dot or energizer.
func (a *atlas) nearestDot(v pacman.View, from pacman.Cell) int {
	for _, c := range a.around(from) {
		if v.HasDot(c) {
			return a.walk(from, c)
		}
	}
	return 0
}

// nearestEnergizer returns the distance to the nearest one, or far, and how many are left.
func (a *atlas) nearestEnergizer(v pacman.View, from pacman.Cell) (distance, left int) {
	distance = far
	for _, c := range a.energizers {
		if v.HasDot(c) {
			distance, left = min(distance, a.walk(from, c)), left+1
		}
	}
	return distance, left
}
