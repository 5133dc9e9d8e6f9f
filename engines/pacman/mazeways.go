package pacman

import (
	"math"
	"slices"
)

// slowTunnels slows ghosts in each tunnel, up to two tiles before it meets another way.
func (m *Maze) slowTunnels() {
	const straight = 1<<Left | 1<<Right
	for row := range m.height {
		beyond, tunnel := m.At(Tile{-1, row})
		if !tunnel {
			continue
		}
		for _, d := range []Direction{Left, Right} {
			for c, steps := beyond, 0; steps < m.width+2*hidden && m.Exits(c) == straight; c, steps = m.Next(c, d), steps+1 {
				if column := m.Tile(c).Column; column < 0 || column >= m.width || m.Exits(m.Next(c, d)) == straight {
					m.cells[c].slow = true
				}
			}
		}
	}
}

// markEdges marks the cells at which a ghost may be changing its speed, or be near a Pac-Man on the other side.
func (m *Maze) markEdges() {
	tunnels := slices.ContainsFunc(m.cells, func(c cell) bool { return c.column < 0 })
	for i := range m.cells {
		c := &m.cells[i]
		c.edge = c.slow || tunnels && (c.column < 4 || int(c.column) >= m.width-4)
		for d := range c.exits.All {
			c.edge = c.edge || m.cells[c.next[d]].slow
		}
	}
}

func (m *Maze) measureCalm() {
	for i := range m.cells {
		from := &m.cells[i]
		for exit := range from.exits.All {
			for c, d := from, exit; from.calm[exit] < mostMoves; from.calm[exit] += TileSize {
				next := &m.cells[c.next[d]]
				if next.onward[d].Len() > 1 || next.slow != c.slow {
					break
				}
				c, d = next, next.onward[d].First()
			}
		}
	}
}

// A stride is the way into a cell.
type stride struct {
	cell    Cell
	heading Direction
}

func (m *Maze) findWaysHome() {
	if h := m.house; h != nil {
		all := m.waysTo(stride{h.left, Left}, stride{h.right, Right})
		m.homeward = [...][][4]uint16{all, all, all, all}
	}
	for i, den := range m.dens {
		m.homeward[i] = m.waysTo(stride{den, Up}, stride{den, Left}, stride{den, Down}, stride{den, Right})
	}
}

// waysTo returns how many tiles a ghost, which cannot turn back, has to go from each stride to one of the goals.
func (m *Maze) waysTo(goals ...stride) [][4]uint16 {
	const far = math.MaxUint16
	tiles := slices.Repeat([][4]uint16{{far, far, far, far}}, len(m.cells))
	for _, goal := range goals {
		tiles[goal.cell][goal.heading] = 0
	}
	for ; len(goals) > 0; goals = goals[1:] {
		to := goals[0]
		if !m.Exits(to.cell).Has(to.heading.Opposite()) {
			continue
		}
		from := m.Next(to.cell, to.heading.Opposite())
		for heading := range None {
			if m.cells[from].onward[heading].Has(to.heading) && tiles[from][heading] == far {
				tiles[from][heading], goals = tiles[to.cell][to.heading]+1, append(goals, stride{from, heading})
			}
		}
	}
	return tiles
}
