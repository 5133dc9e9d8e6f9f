package bullsai

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/gamesim/gamesim/engines/bulls"
	"github.com/gamesim/gamesim/internal/words"
	"github.com/gamesim/gamesim/solvers/agent"
)

// mostWidth bounds the argument of lookahead.
const mostWidth = 1000

// sketchWidth is that of the lookahead whose plan the optimal solver sets out to beat.
const sketchWidth = 4

func optimalEntry() Entry {
	return Entry{
		Info: agent.Info{Name: "optimal", Summary: "the fewest guesses in all, proved by a full search; that can take minutes"},
		Prepare: func(ctx context.Context, setup Setup, _ agent.Args) (agent.Prepared[bulls.Agent], error) {
			return prepareSearched(ctx, setup, 1, sketchWidth, 0)
		},
	}
}

func lookaheadEntry() Entry {
	return Entry{
		Info: agent.Info{Name: "lookahead", Summary: "the best strategy made of the likeliest guesses of each position", Params: []agent.Param{
			{Key: "width", Default: "5", Usage: "how many guesses are tried in a position"},
		}},
		Prepare: func(ctx context.Context, setup Setup, args agent.Args) (agent.Prepared[bulls.Agent], error) {
			width, err := args.Int("width", 1, mostWidth)
			if err != nil {
				return agent.Prepared[bulls.Agent]{}, err
			}
			return prepareSearched(ctx, setup, slices.Compact([]int{1, width})...)
		},
	}
}

// A planner runs searches of growing width, of which 0 is the full one, and keeps the best plan so far.
type planner struct {
	Setup
	table   *replyTable
	root    node
	best    atomic.Pointer[plan]
	stopped atomic.Bool
	mu      sync.Mutex // for progress
}

func prepareSearched(ctx context.Context, setup Setup, widths ...int) (prepared agent.Prepared[bulls.Agent], err error) {
	p, full := &planner{Setup: setup}, widths[len(widths)-1] == 0
	secrets, guesses := setup.Game.Possible(nil, setup.History), poolOf(setup.Game)
	tries := cmp.Or(setup.Tries, setup.Game.Rules().Tries())
	finished := make(chan struct{})
	var tree *Tree
	var whole bool
	if len(secrets) > 0 && len(secrets) < 1<<16 && len(secrets)*len(guesses) <= mostCells {
		go func() {
			defer close(finished)
			p.search(secrets, guesses, tries, widths)
		}()
		select {
		case <-finished:
			whole = true
		case <-setup.Enough:
		case <-ctx.Done():
		}
		p.mu.Lock()
		p.stopped.Store(true)
		p.mu.Unlock()
		if best := p.best.Load(); best != nil {
			tree = p.table.tree(best, p.root.secrets)
		}
	} else {
		prepared.Note = fmt.Sprintf("The game is too large to search: %s secrets times %s guesses are over the limit of 2^30.", words.Count(len(secrets)), words.Count(len(guesses)))
	}
	note := prepared.Note
	switch {
	case ctx.Err() != nil:
		return prepared, ctx.Err()
	case tree == nil && whole && full:
		return prepared, fmt.Errorf("no strategy finds every secret within %s, as a full search shows: raise --max-tries", words.Of(tries, "try", "tries"))
	case tree == nil && whole:
		return prepared, fmt.Errorf("no strategy of these guesses finds every secret within %s: raise --max-tries, or the width", words.Of(tries, "try", "tries"))
	case tree == nil:
		prepared = NewStrategy(setup, Entropy).Prepared(ctx)
		note = cmp.Or(note, "The search was stopped before it had a strategy.") + " It plays as entropy does."
	case len(setup.History) > 0:
		prepared = agent.Prepared[bulls.Agent]{Deterministic: true, New: func() (bulls.Agent, error) { return &adviser{guess: tree.Guess}, nil }}
	default:
		strategy, err := Follow(setup.Game, tree)
		if err != nil {
			return prepared, err
		}
		prepared = strategy.Prepared(ctx)
		prepared.Digest = tree.Digest(setup.Game)
	}
	if !whole {
		prepared.Note = cmp.Or(note, "The search was stopped, so this is the best strategy so far.")
	}
	if full {
		prepared.Proof = agent.Unproved
	}
	if full && whole {
		prepared.Proof = agent.Proved
	}
	return prepared, nil
}

func (p *planner) search(secrets, guesses []bulls.Code, tries int, widths []int) {
	rules, workers := p.Game.Rules(), max(p.Workers, 1)
	if rules.Pool == bulls.PoolConsistent {
		guesses = secrets
	}
	if p.table = newReplyTable(rules, secrets, guesses, workers, &p.stopped); p.table == nil {
		return
	}
	p.root = node{tries: uint8(tries - len(p.History)), highest: uint8(p.table.Replies() + 1), before: openingSymmetry(rules), last: -1}
	for i := range secrets {
		p.root.secrets = append(p.root.secrets, uint16(i))
	}
	for _, m := range p.History {
		p.root.before = p.root.before.after(key(m.Guess.Key()), rules.Length)
	}
	first := int32(slices.Index(guesses, p.FirstGuess))
	for _, width := range widths {
		s, root, best := newExactSearch(p.table, width, workers, &p.stopped).searcher(), p.root, p.best.Load()
		limit := int32(never)
		if best != nil && width == 0 {
			best = s.improve(&root, best, p.best.Store, p.progress)
		}
		if best != nil {
			limit = best.cost
		}
		s.reportDepth, s.report = 0, func(tried, of int) { p.progress(float64(tried) / float64(of)) }
		var better *plan
		if first < 0 || len(p.History) > 0 {
			better = s.planOf(&root, limit)
		} else if best == nil || width > 0 {
			better = s.planAfter(&root, first)
		}
		if better != nil && better.cost < limit {
			p.best.Store(better)
		}
	}
}

func (p *planner) progress(share float64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.Planning != nil && !p.stopped.Load() {
		p.Planning(int64(1000*share), 1000)
	}
}

// An adviser knows the guess for one position.
type adviser struct {
	bulls.Base
	guess bulls.Code
}

func (a *adviser) Guess(bulls.Turn) (bulls.Code, error) { return a.guess, nil }
