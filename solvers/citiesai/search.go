package citiesai

import (
	"context"
	"math/bits"
	"slices"

	"github.com/gamesim/gamesim/engines/cities"
)

// A prover searches the core of a graph by depth-first proof numbers (Nagai, 2002).
type prover struct {
	ctx   context.Context
	table table
	// nodes counts the positions that were opened. The search stops at limit.
	nodes, limit int64
	core         core
	stack        []branch
}

// A node is a position, and the letter that is to be answered in it.
type node struct {
	key uint64
	numbers
	letter uint8
}

// judge returns the numbers of the player who is to answer a letter, after opening at most so many positions.
func (p *prover) judge(g *graph, letter int, budget int64) numbers {
	reach, verdict := g.core(letter)
	if verdict != Unknown {
		return settled(verdict)
	}
	var buffer [cities.MaxLetters]int
	letters := buffer[:0]
	for l := range reach.all {
		letters = append(letters, l)
	}
	if len(letters) > narrow {
		return p.judgeWide(g, letter, reach, budget)
	}
	p.core.load(g, letters)
	start := uint8(slices.Index(letters, letter))
	root := p.look(start, p.core.settle(start))
	p.recall(&root)
	if p.limit = p.nodes + min(budget, 1<<60); budget > 0 && root.verdict() == Unknown {
		p.open(&root, numbers{never, never})
	}
	return root.numbers
}

func settled(v Verdict) numbers {
	if v == Won {
		return numbers{0, never}
	}
	return numbers{never, 0}
}

// judgeWide tries one move after another, until the core is narrow.
func (p *prover) judgeWide(g *graph, letter int, reach letterSet, budget int64) numbers {
	end, result := p.nodes+min(budget, 1<<60), settled(Lost)
	for next := range reach.all {
		if g.surplus[letter*g.letters+next] <= 0 {
			continue
		} else if p.nodes++; p.nodes > end || p.ctx.Err() != nil {
			return numbers{1, 1}
		}
		g.change(letter, next, -1)
		reply := p.judge(g, next, end-p.nodes).verdict()
		if g.change(letter, next, 1); reply == Lost {
			return settled(Won)
		} else if reply == Unknown {
			result = numbers{1, 1}
		}
	}
	return result
}

// look returns the node of the core as it stands. To show that a position is
// lost takes the more work, the more answers it has.
func (p *prover) look(letter uint8, v Verdict) node {
	if v != Unknown {
		return node{numbers: settled(v), letter: letter}
	}
	replies := uint32(bits.OnesCount64(p.core.replies(letter)))
	return node{p.core.hash + p.core.turns[letter%narrow], numbers{1, replies * replies}, letter}
}

// recall gives an open node the numbers that the table has for it.
func (p *prover) recall(n *node) {
	if n.verdict() == Unknown {
		if known, found := p.table.get(n.key); found {
			n.numbers = known
		}
	}
}

// A branch is a move, and the node that it and the forced moves after it lead to.
type branch struct {
	node
	move  uint8
	again bool // whether the same player is to move there
	// A move after which much is shed is first known by the position before that.
	// rough is that position's key, and unshed says that the node is still that one.
	rough  uint64
	unshed bool
}

// forOpponent turns the numbers of the branch's node into those of the mover's opponent, and back.
func (b *branch) forOpponent(n numbers) numbers {
	if b.again {
		return numbers{n.lose, n.win}
	}
	return n
}

// follow plays a move, and returns its branch.
func (p *prover) follow(n *node, move uint8) branch {
	letter, again, v := p.core.play(n.letter, move)
	return branch{node: p.look(letter, v), move: move, again: again}
}

// expand puts the branches of a node on the stack, or only one that wins at once.
func (p *prover) expand(n *node) {
	bottom, mark := len(p.stack), len(p.core.log)
	for replies := p.core.replies(n.letter); replies != 0; replies &= replies - 1 {
		var b branch
		if move := lowest(replies); p.core.shedsMuch(n.letter) {
			b = branch{node: p.look(move, p.core.glance(n.letter, move)), move: move, unshed: true}
			b.rough = b.key
		} else {
			b = p.follow(n, move)
		}
		if p.core.rewind(mark); b.forOpponent(b.numbers).lose == 0 {
			p.stack = append(p.stack[:bottom], b)
			return
		}
		p.stack = append(p.stack, b)
	}
	// The table is read in a loop of its own, so that the waits for memory overlap.
	for i := bottom; i < len(p.stack); i++ {
		p.recall(&p.stack[i].node)
	}
}

// open searches below a node until one of its numbers reaches its bound, or the budget is spent.
func (p *prover) open(n *node, bounds numbers) {
	if p.nodes++; p.nodes%4096 == 0 && p.ctx.Err() != nil {
		p.limit = 0
	}
	began, bottom, mark := p.nodes, len(p.stack), len(p.core.log)
	for p.expand(n); ; {
		best, first, second, sum := bottom, numbers{0, never + 1}, uint32(never), uint32(0)
		for i := bottom; i < len(p.stack); i++ {
			own := p.stack[i].forOpponent(p.stack[i].numbers)
			if sum = min(sum+own.win, never); own.lose < first.lose {
				best, first, second = i, own, min(first.lose, never)
			} else {
				second = min(second, own.lose)
			}
		}
		// A sum that has merely grown too large must not pass for a proof.
		if n.numbers = (numbers{first.lose, min(sum, never-min(first.lose, 1))}); n.win >= bounds.win || n.lose >= bounds.lose || p.nodes >= p.limit {
			break
		}
		// The best branch keeps the lead until it is a quarter behind, which saves coming back (Pawlewicz and Lew).
		b := p.stack[best]
		bounds, before := numbers{min(bounds.lose-n.lose+first.win, never), min(bounds.win, second+second/4+1)}, p.nodes
		if !b.unshed {
			p.core.play(n.letter, b.move)
		} else {
			rough := b.rough
			b = p.follow(n, b.move)
			b.rough = rough
			p.recall(&b.node)
		}
		if own := b.forOpponent(b.numbers); own.win < bounds.win && own.lose < bounds.lose && b.verdict() == Unknown {
			p.open(&b.node, b.forOpponent(bounds))
		}
		if b.rough != 0 {
			p.table.put(b.rough, b.forOpponent(b.numbers), p.nodes-before)
		}
		p.core.rewind(mark)
		p.stack[best] = b
	}
	p.stack = p.stack[:bottom]
	p.table.put(n.key, n.numbers, p.nodes-began)
}
