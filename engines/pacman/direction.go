package pacman

import "math/bits"

// A Direction is a heading, an exit, or what Pac-Man's player holds.
type Direction uint8

// The directions, in the order in which a ghost prefers them. Their numbers are
// fixed, so they may index an array, and "for d := range None" visits all four.
const (
	Up Direction = iota
	Left
	Down
	Right
	// None is no input: Pac-Man keeps his heading.
	None
)

// Opposite returns the way back from one of the four directions.
func (d Direction) Opposite() Direction { return d ^ 2 }

// String returns up, left, down, right or none.
func (d Direction) String() string {
	return [...]string{"up", "left", "down", "right", "none", "no direction"}[min(d, None+1)]
}

// ParseDirection reads what [Direction.String] writes.
func ParseDirection(text string) (d Direction, ok bool) {
	for d := range None + 1 {
		if d.String() == text {
			return d, true
		}
	}
	return None, false
}

// Step returns how a step in the direction changes the column and the row.
func (d Direction) Step() (right, down int) {
	return int(int8(uint32(0x01_00_ff_00) >> (8 * uint(d)) & 0xff)), int(int8(uint32(0x00_01_00_ff) >> (8 * uint(d)) & 0xff))
}

// Directions is a set of the four directions, with the bit 1<<d for each.
type Directions uint8

// Has reports whether d is in the set.
func (s Directions) Has(d Direction) bool { return s>>d&1 != 0 }

// Without returns the set less d.
func (s Directions) Without(d Direction) Directions { return s &^ (1 << d) }

// Len returns the size of the set.
func (s Directions) Len() int { return int(uint64(0x4332_3221_3221_2110) >> (4 * uint(s&15)) & 7) }

// First returns the set's first direction, or None.
func (s Directions) First() Direction { return Direction(bits.TrailingZeros8(uint8(s) | 1<<None)) }

// Nth returns the direction that has n others before it in the set, or None.
func (s Directions) Nth(n int) Direction {
	for range n {
		s &= s - 1
	}
	return s.First()
}

// All yields the directions in order: for d := range set.All.
func (s Directions) All(yield func(Direction) bool) {
	for ; s != 0 && yield(s.First()); s &= s - 1 {
	}
}

// A Tile is a place in a maze, counted from 0 at the top left. A tunnel goes on
// through two hidden columns on each side, and a ghost's target may lie anywhere.
type Tile struct {
	Column int `json:"column"`
	Row    int `json:"row"`
}

// Toward returns the tile n steps away.
func (t Tile) Toward(d Direction, n int) Tile {
	right, down := d.Step()
	return Tile{t.Column + n*right, t.Row + n*down}
}

// SquaredDistance measures in a straight line, and never through a tunnel.
func (t Tile) SquaredDistance(to Tile) int {
	return (t.Column-to.Column)*(t.Column-to.Column) + (t.Row-to.Row)*(t.Row-to.Row)
}

// Centre returns the pixel of the tile on which ghosts turn.
func (t Tile) Centre() Pixel { return Pixel{TileSize*t.Column + 3, TileSize*t.Row + 4} }

// TileSize is the width and the height of a tile, in pixels.
const TileSize = 8

// A Pixel is where an actor is, counted from 0 at the top left of the maze.
type Pixel struct{ X, Y int }

// Tile returns the tile that a pixel lies in.
func (p Pixel) Tile() Tile { return Tile{p.X >> 3, p.Y >> 3} }

// inset returns how far from a tile's centre an actor with this heading is as it enters the tile.
func inset(heading Direction) int { return 3 + int(uint8(0b0110)>>heading&1) }
