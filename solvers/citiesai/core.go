package citiesai

import (
	"math/bits"

	"github.com/gamesim/gamesim/engines/cities"
)

// narrow is the most letters that a core has: a set of them is one word.
const narrow = 64

// A core is the open part of a graph while it is searched. After each move it
// sheds the edges that can no longer matter, so that positions which differ only
// in those have one hash: the edges that labelling rules out, as in [graph.core],
// and those of a pair beyond the number of times that its first letter can still come up.
type core struct {
	counts  [narrow][narrow]int32
	salts   [narrow][narrow]uint64
	turns   [narrow]uint64
	out, in [narrow]uint64 // without loops, like entries, which counts the edges of in
	entries [narrow]int32
	// most bounds the counts of a letter's pairs from above.
	most  [narrow]int32
	loops uint64
	hash  uint64 // the sum of the salts of all edges
	log   []cut
	pairs int // that had edges at first

	// These letters have lost edges that enter them, or perhaps the last that leaves them.
	lostIn, lostOut uint64
}

// A cut is edges that were taken away.
type cut struct {
	from, to uint8
	edges    int32
}

func salt(a, b int) uint64 {
	z := uint64(a<<16|b+1) * 0x9e3779b97f4a7c15
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

func lowest(set uint64) uint8 { return uint8(bits.TrailingZeros64(set)) % narrow }

// load numbers some letters of a graph from 0. Salts go by the old numbers, so hashes hold from one core to the next.
func (c *core) load(g *graph, letters []int) {
	c.out, c.in, c.loops, c.hash, c.log = [narrow]uint64{}, [narrow]uint64{}, 0, 0, c.log[:0]
	c.pairs = 0
	clear(c.entries[:])
	clear(c.most[:])
	for i, a := range letters {
		c.turns[i] = salt(a, cities.MaxLetters)
		for j, b := range letters {
			if c.counts[i][j] = 0; g.surplus[a*g.letters+b] > 0 {
				edges := g.surplus[a*g.letters+b]
				c.salts[i][j], c.most[i] = salt(a, b), max(c.most[i], edges)
				c.restore(cut{uint8(i), uint8(j), edges})
				c.pairs++
			}
		}
	}
	c.lostIn = 1<<len(letters) - 1
	c.lostOut = c.lostIn
}

func (c *core) take(a, b uint8, edges int32) {
	a, b = a%narrow, b%narrow
	c.log, c.hash = append(c.log, cut{a, b, edges}), c.hash-uint64(edges)*c.salts[a][b]
	if c.counts[a][b] -= edges; a == b {
		c.loops &^= 1 << a
		return
	}
	if c.counts[a][b] == 0 {
		c.out[a], c.in[b] = c.out[a]&^(1<<b), c.in[b]&^(1<<a)
		if c.out[a] == 0 {
			c.lostOut |= 1 << a
		}
	}
	c.entries[b], c.lostIn = c.entries[b]-edges, c.lostIn|1<<b
}

func (c *core) restore(x cut) {
	a, b := x.from%narrow, x.to%narrow
	if c.counts[a][b], c.hash = c.counts[a][b]+x.edges, c.hash+uint64(x.edges)*c.salts[a][b]; a == b {
		c.loops |= 1 << a
		return
	}
	c.out[a], c.in[b] = c.out[a]|1<<b, c.in[b]|1<<a
	c.entries[b] += x.edges
}

// rewind puts back all that was taken since the log had this length.
func (c *core) rewind(length int) {
	for i := len(c.log) - 1; i >= length; i-- {
		c.restore(c.log[i])
	}
	c.log, c.lostIn, c.lostOut = c.log[:length], 0, 0
}

// play takes one edge, and then up to four that are forced. It returns the letter that
// is then to be answered, whether that falls to the player who moved, and what settle does.
func (c *core) play(from, to uint8) (letter uint8, again bool, v Verdict) {
	for forced := 0; ; forced++ {
		c.take(from, to, 1)
		c.lostIn |= 1 << (from % narrow) // it is no longer the letter to answer
		v = c.settle(to)
		if replies := c.replies(to); v != Unknown || replies&(replies-1) != 0 || forced == 4 {
			return to, again, v
		}
		from, to, again = to, lowest(c.replies(to)), !again
	}
}

// densePairs is the size of a core from which on any move may shed many edges.
const densePairs = 250

// shedsMuch reports whether leaving a letter may close it off, and with it many edges.
func (c *core) shedsMuch(l uint8) bool {
	return c.pairs > densePairs || c.entries[l%narrow] <= 1 || bits.OnesCount64(c.out[l%narrow]) <= 1
}

// glance takes one edge, and returns what labelling says. It sheds nothing.
func (c *core) glance(from, to uint8) Verdict {
	c.take(from, to, 1)
	_, v := c.label(to)
	return v
}

// settle sheds edges. It returns the verdict for the player who is to answer a letter, if labelling gives one.
func (c *core) settle(letter uint8) Verdict {
	if c.lostOut != 0 {
		won, v := c.label(letter)
		if v != Unknown {
			return v
		}
		for ; won != 0; won &= won - 1 {
			c.closeEntries(lowest(won))
		}
	}
	// A letter that can still come up keeps an edge, so this leaves nothing new to label.
	for c.lostIn != 0 {
		l := lowest(c.lostIn)
		c.lostIn &^= 1 << l
		c.capExits(l, c.entries[l]+int32(uint64(1)<<letter>>l&1))
	}
	c.lostOut = 0
	return Unknown
}

// label returns the letters that are now won. It takes no edge, since a verdict often makes that needless.
func (c *core) label(letter uint8) (won uint64, v Verdict) {
	for doubtful, done := c.lostOut, uint64(0); doubtful != 0; doubtful &^= done | won {
		l := lowest(doubtful)
		if doubtful &^= 1 << l; c.out[l]&^won != 0 {
			continue
		}
		fresh := uint64(1) << l
		if done |= fresh; c.loops&fresh == 0 {
			if l == letter {
				return 0, Lost
			}
			fresh = c.in[l] &^ won
		}
		if won |= fresh; won>>letter&1 != 0 {
			return 0, Won
		}
		for ; fresh != 0; fresh &= fresh - 1 {
			doubtful |= c.in[lowest(fresh)]
		}
	}
	return won, Unknown
}

func (c *core) capExits(l uint8, limit int32) {
	if l %= narrow; limit >= c.most[l] {
		return
	}
	exits := c.out[l]
	if limit == 0 {
		exits |= c.loops & (1 << l)
	}
	for ; exits != 0; exits &= exits - 1 {
		if excess := c.counts[l][lowest(exits)] - limit; excess > 0 {
			c.take(l, lowest(exits), excess)
		}
	}
}

func (c *core) closeEntries(l uint8) {
	for entries := c.in[l%narrow]; entries != 0; entries &= entries - 1 {
		c.take(lowest(entries), l, c.counts[lowest(entries)][l%narrow])
	}
}

// replies returns the letters to which a letter has an edge.
func (c *core) replies(l uint8) uint64 { return c.out[l%narrow] | c.loops&(1<<(l%narrow)) }
