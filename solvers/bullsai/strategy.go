package bullsai

import (
	"context"
	"math/bits"
	"sync"
	"sync/atomic"

	"github.com/gamesim/gamesim/engines/bulls"
	"github.com/gamesim/gamesim/solvers/agent"
)

// A Strategy is a deterministic solver. It decides each position once, when a
// game first reaches it, and all its agents share those decisions.
type Strategy struct {
	game      *bulls.Game
	first     bulls.Code
	knowledge *knowledge // nil for FirstConsistent, and for a tree that was given
	given     bool       // it knows only the positions of its tree

	// secrets is shared by all positions: deciding one sorts its range by
	// reply, and hands the pieces to the positions that follow.
	secrets []bulls.Code
	root    position
}

// knowledge is what all searches of a strategy share.
type knowledge struct {
	measure  measure
	pool     pool
	repeats  bool      // whether a guess may repeat a symbol
	alike    symbolSet // the symbols that the pool treats alike
	opening  *symmetry
	progress func(done, total int64)
}

// A position is a node of the decision tree.
type position struct {
	guess   bulls.Code
	replies uint64     // a bit for the replyIndex of each of next
	next    []position // after each possible reply but the winning one
	decided atomic.Bool

	from, to int32 // the possible secrets, in Strategy.secrets
	symmetry *symmetry
	deciding sync.Mutex
}

// replyIndex numbers replies by present count, then by exact count. The
// longest codes have 45, so a set of replies fits a word.
func replyIndex(r bulls.Reply) uint {
	present := uint(r.Exact + r.Misplaced)
	return (present*(present+1)/2 + uint(r.Exact)) % 64
}

// after returns the position that follows a reply, or nil.
func (p *position) after(r bulls.Reply) *position {
	bit := uint64(1) << replyIndex(r)
	if p.replies&bit == 0 {
		return nil
	}
	return &p.next[bits.OnesCount64(p.replies&(bit-1))]
}

// NewStrategy returns the strategy of a heuristic.
func NewStrategy(setup Setup, h Heuristic) *Strategy {
	s := newStrategy(setup.Game)
	s.first = setup.FirstGuess
	if h == FirstConsistent {
		return s
	}
	rules := setup.Game.Rules()
	s.knowledge = &knowledge{
		measure:  newMeasure(h, len(s.secrets)),
		pool:     newPool(setup.Game),
		repeats:  rules.Pool == bulls.PoolAll || rules.Repeats,
		alike:    1<<rules.Symbols - 1,
		opening:  openingSymmetry(rules),
		progress: setup.Progress,
	}
	if rules.Pool == bulls.PoolSecrets && !rules.LeadingZero {
		s.knowledge.alike &^= 1
	}
	s.root.symmetry = s.knowledge.opening
	return s
}

func newStrategy(game *bulls.Game) *Strategy {
	s := &Strategy{game: game, secrets: game.Possible(nil, nil)}
	s.root.to = int32(len(s.secrets))
	return s
}

// Agent returns a player of the strategy, for one goroutine. It answers any
// history, also one whose guesses were not its own, unless the strategy came
// from [Follow]. Once ctx is done, a search ends with its error.
func (s *Strategy) Agent(ctx context.Context) bulls.Agent {
	return &walker{strategy: s, search: search{ctx: ctx, knowledge: s.knowledge}}
}

// Prepared returns the strategy in the form that a catalog hands out.
func (s *Strategy) Prepared(ctx context.Context) agent.Prepared[bulls.Agent] {
	return agent.Prepared[bulls.Agent]{
		New:           func() (bulls.Agent, error) { return s.Agent(ctx), nil },
		Deterministic: true,
	}
}

// settle gives p its guess and makes the positions that follow. scratch is
// memory to sort in; settle returns it, perhaps grown.
func (s *Strategy) settle(p *position, guess bulls.Code, scratch []bulls.Code) []bulls.Code {
	secrets := s.secrets[p.from:p.to]
	scratch = append(scratch[:0], secrets...)
	var start [64]int32
	for _, secret := range scratch {
		i := replyIndex(bulls.Score(secret, guess))
		start[i]++
		p.replies |= 1 << i
	}
	win := replyIndex(bulls.Reply{Exact: guess.Len()})
	p.replies &^= 1 << win
	p.guess, p.next = guess, make([]position, bits.OnesCount64(p.replies))

	var symmetry *symmetry
	if p.symmetry != nil && len(secrets) > 2 {
		symmetry = p.symmetry.after(key(guess.Key()), guess.Len())
	}
	from := p.from
	for n, rest := 0, p.replies; rest != 0; n, rest = n+1, rest&(rest-1) {
		i := bits.TrailingZeros64(rest)
		next := &p.next[n]
		next.from, next.to, next.symmetry = from, from+start[i], symmetry
		start[i], from = from, next.to
	}
	start[win] = from
	for _, secret := range scratch {
		i := replyIndex(bulls.Score(secret, guess))
		s.secrets[start[i]] = secret
		start[i]++
	}
	p.decided.Store(true)
	return scratch
}
