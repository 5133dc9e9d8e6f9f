package benchmarks

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/gamesim/gamesim/engines/bulls"
	"github.com/gamesim/gamesim/internal/await"
	"github.com/gamesim/gamesim/internal/runner"
	"github.com/gamesim/gamesim/solvers/agent"
	"github.com/gamesim/gamesim/solvers/bullsai"
	"github.com/gamesim/gamesim/stats"
	"github.com/gamesim/gamesim/stats/results"
)

// BullsTree writes out the whole strategy of a deterministic solver, by
// refereeing its game against every secret. Its answer is a [BullsTreeAnswer],
// and the solver tree:FILE plays the saved result.
type BullsTree struct {
	BullsSetup
}

// BullsTreeAnswer is the answer of [BullsTree]. Its figures take no limit on
// tries into account.
type BullsTreeAnswer struct {
	Secrets   int             `json:"secrets"`
	Total     int64           `json:"total"` // guesses over all secrets
	Worst     int             `json:"worst"`
	Histogram stats.Histogram `json:"histogram"`
	Digest    string          `json:"sha256"` // see [bullsai.Tree.Digest]
	// Proved is set for the solver optimal, as in [BullsAnswer].
	Proved *bool      `json:"proved,omitempty"`
	Root   *BullsNode `json:"root"`
}

// A BullsNode is a position of a saved tree.
type BullsNode struct {
	// Bulls and Cows are the reply that leads here, in the counting of the
	// rules. They are nil at the root.
	Bulls *int   `json:"bulls,omitempty"`
	Cows  *int   `json:"cows,omitempty"`
	Guess string `json:"guess"`
	// Remaining is the number of secrets that are possible before the guess.
	Remaining int `json:"remaining"`
	// Next has a node for each possible reply but the winning one.
	Next []*BullsNode `json:"next,omitempty"`
}

// Run builds the tree.
func (b BullsTree) Run(ctx context.Context, o Options) (*results.Result, error) {
	return b.alone().settling(ctx, o, b.run)
}

func (b BullsTree) run(ctx context.Context, o Options, search bullsSearch) (*results.Result, error) {
	if agent.Name(b.Solver) == outsideName {
		return nil, badInput(errors.New("an outside program need not always make the same guesses, so it has no tree: choose another solver, or rate it with sim bulls --all"))
	}
	// A tree goes on to the end of every game, so it is played without a limit.
	rules := cmp.Or(b.Rules, bulls.Number())
	if err := rules.Check(); err != nil {
		return nil, badInput(err)
	}
	b.Rules = rules
	b.Rules.MaxTries, search.tries = 0, rules.Tries()
	match, err := b.prepare(ctx, o, search)
	if err != nil {
		return nil, err
	}
	b.Rules.MaxTries, match.all = rules.MaxTries, true
	if !match.prepared[0].Deterministic {
		return nil, badInput(fmt.Errorf("%s does not always make the same guesses, so it has no tree: choose another solver", match.names[0]))
	}
	tree, guesses, err := match.record(ctx, o)
	if err != nil {
		return nil, err
	}
	warnings := match.notes()
	if guesses.Max > int64(search.tries) {
		warnings = append(warnings, fmt.Sprintf("The tree needs up to %d guesses, and the rules allow %d.", guesses.Max, search.tries))
	}
	return await.Call(ctx, func() (*results.Result, error) {
		return newAnswer(kindBullsTree, b, BullsTreeAnswer{
			Secrets: match.game.NumSecrets(), Total: guesses.Sum.Int64(), Worst: int(guesses.Max), Histogram: guesses.Histogram,
			Digest: tree.Digest(match.game), Proved: proved(match.preparations()), Root: saveNode(match.game, tree, nil),
		}, nil, warnings)
	})
}

// record plays the only solver against every secret, and returns its tree and
// the figures of its guesses.
func (m bullsMatch) record(ctx context.Context, o Options) (*bullsai.Tree, results.Metric, error) {
	shared := new(sharedTree)
	secrets := int64(m.game.NumSecrets())
	state, err := runner.Run(ctx, runner.Job{
		Trials: results.Spans{{0, secrets}}, Block: m.block, Workers: o.workers(), Progress: o.counting(secrets, "games"),
		NewState: func() *results.State {
			return &results.State{Tallies: []*results.Tally{bullsGuesses: {}, bullsSolved: {}}}
		},
		NewWorker: func() (runner.Worker, error) {
			table, err := m.newTable(nil, 0, newMinder(ctx, nil))
			if err != nil {
				return nil, err
			}
			recorder := &treeTable{bullsTable: table, shared: shared}
			table.referee.Observe = func(move bulls.Move) { recorder.moves = append(recorder.moves, move) }
			return runner.Games{Tallies: bullsMetrics}.Worker(recorder), nil
		},
	})
	if err != nil {
		return nil, results.Metric{}, err
	}
	return &shared.tree, state.Tallies[bullsGuesses].Describe(), nil
}

type sharedTree struct {
	mu   sync.Mutex
	tree bullsai.Tree
}

// A treeTable adds each game to a tree.
type treeTable struct {
	*bullsTable
	shared *sharedTree
	moves  []bulls.Move
}

func (t *treeTable) Play(trial *runner.Trial) error {
	t.moves = t.moves[:0]
	if err := t.bullsTable.Play(trial); err != nil {
		return err
	}
	if trial.Get(bullsSolved) == 0 {
		return fmt.Errorf("%s does not find the secret %s, so it has no tree", t.names[0], t.game.Secret(int(trial.Opening)))
	}
	t.shared.mu.Lock()
	defer t.shared.mu.Unlock()
	return t.shared.tree.Add(t.moves)
}

// saveNode returns the saved form of the tree that follows a history.
func saveNode(game *bulls.Game, tree *bullsai.Tree, history []bulls.Move) *BullsNode {
	node := &BullsNode{Guess: tree.Guess.String()}
	if bulls.Fits(tree.Guess, history) && game.CheckSecret(tree.Guess) == nil {
		node.Remaining++
	}
	for _, branch := range tree.Branches {
		next := saveNode(game, branch.Next, append(history, bulls.Move{Guess: tree.Guess, Reply: branch.Reply}))
		bulls, cows := game.Rules().Replies.Say(branch.Reply)
		next.Bulls, next.Cows = &bulls, &cows
		node.Next, node.Remaining = append(node.Next, next), node.Remaining+next.Remaining
	}
	return node
}
