package citiesai

import (
	"context"
	"slices"

	"github.com/gamesim/gamesim/engines/cities"
)

// A bundle is the names of one pair, the lightest first.
type bundle struct {
	names   []cities.Name
	weights []int64
}

// A span is how many of a bundle's names a chain may hold.
type span struct{ least, most int32 }

// A balancer drops the lightest names that leave every letter as often entered
// as left, but for one start and one end. Dropping a→b is a unit of flow from a
// to b, so this is a flow of least cost, found by successive shortest paths.
type balancer struct {
	letters int
	bundles []bundle
	spans   []span
	kept    []int32
	// Two more vertices stand for the end, which supplies a unit, and the start, which takes one.
	cost      [][]int64 // of the next unit along each arc
	excess    []int64
	potential []int64
	ends      [2]int // the letters of the chain's end and start, or -1
}

const blocked = 1 << 50

// balance returns how many of each bundle are kept, or nil if the spans allow no balance.
func balance(ctx context.Context, letters int, bundles []bundle, spans []span) []int32 {
	n := letters + 2
	b := balancer{letters, bundles, spans, make([]int32, len(spans)), slices.Collect(slices.Chunk(make([]int64, n*n), n)), make([]int64, n), make([]int64, n), [2]int{-1, -1}}
	for pair, s := range spans {
		b.kept[pair] = s.most
		b.excess[pair/letters] += int64(s.most)
		b.excess[pair%letters] -= int64(s.most)
	}
	b.excess[letters], b.excess[letters+1] = 1, -1
	for u := range n {
		for v := range n {
			b.cost[u][v], _ = b.arc(u, v)
		}
	}
	distance, from, done := make([]int64, n), make([]int, n), make([]bool, n)
	for source := range n {
		for b.excess[source] > 0 {
			sink := b.nearestSink(source, distance, from, done)
			if sink < 0 || ctx.Err() != nil {
				return nil
			}
			b.push(source, sink, from)
		}
	}
	return b.kept
}

// arc returns the cost of a unit from u to v, and how many more can go at that cost.
func (b *balancer) arc(u, v int) (cost, room int64) {
	end, start := b.letters, b.letters+1
	switch {
	case u == end && v < end || v == start && u < end || v == end && u == b.ends[0] || u == start && v == b.ends[1]:
		return 0, 1
	case u == v || u >= end || v >= end:
		return blocked, 0
	}
	// A name of v→u that was dropped comes back first, since that gains.
	if back := v*b.letters + u; b.kept[back] < b.spans[back].most {
		weights := b.bundles[back].weights
		dropped := len(weights) - int(b.kept[back])
		first, _ := slices.BinarySearch(weights, weights[dropped-1])
		return -weights[dropped-1], int64(min(dropped-first, int(b.spans[back].most-b.kept[back])))
	}
	if pair := u*b.letters + v; b.kept[pair] > b.spans[pair].least {
		weights := b.bundles[pair].weights
		dropped := len(weights) - int(b.kept[pair])
		past, _ := slices.BinarySearch(weights, weights[dropped]+1)
		return weights[dropped], int64(min(past-dropped, int(b.kept[pair]-b.spans[pair].least)))
	}
	return blocked, 0
}

// nearestSink is Dijkstra's search, on costs that the potentials keep from being negative.
func (b *balancer) nearestSink(source int, distance []int64, from []int, done []bool) int {
	for v := range distance {
		distance[v], done[v] = blocked/2, false
	}
	distance[source] = 0
	for u := source; u >= 0; {
		if b.excess[u] < 0 {
			for v := range distance {
				b.potential[v] += min(distance[v], distance[u])
			}
			return u
		}
		done[u] = true
		next, least := -1, int64(blocked/2)
		for v, cost := range b.cost[u] {
			if done[v] {
				continue
			}
			if d := distance[u] + cost + b.potential[u] - b.potential[v]; d < distance[v] {
				distance[v], from[v] = d, u
			}
			if distance[v] < least {
				next, least = v, distance[v]
			}
		}
		u = next
	}
	return -1
}

func (b *balancer) push(source, sink int, from []int) {
	units := min(b.excess[source], -b.excess[sink])
	for v := sink; v != source; v = from[v] {
		_, room := b.arc(from[v], v)
		units = min(units, room)
	}
	b.excess[source], b.excess[sink] = b.excess[source]-units, b.excess[sink]+units
	for v := sink; v != source; v = from[v] {
		switch u := from[v]; {
		case u == b.letters:
			b.ends[0] = v
		case v == b.letters+1:
			b.ends[1] = u
		case max(u, v) >= b.letters: // the unit of an end or a start moves to another letter, by the step that is next to this one
		case b.cost[u][v] < 0:
			b.kept[v*b.letters+u] += int32(units)
		default:
			b.kept[u*b.letters+v] -= int32(units)
		}
	}
	for v := sink; v != source; v = from[v] {
		u := from[v]
		b.cost[u][v], _ = b.arc(u, v)
		b.cost[v][u], _ = b.arc(v, u)
	}
}
