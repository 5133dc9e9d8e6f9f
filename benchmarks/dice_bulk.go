package benchmarks

import (
	"context"
	"errors"
	"fmt"
	"math/bits"
	"time"

	"github.com/gamesim/gamesim/engines/dice"
	"github.com/gamesim/gamesim/internal/await"
	"github.com/gamesim/gamesim/internal/runner"
	"github.com/gamesim/gamesim/internal/seed"
	"github.com/gamesim/gamesim/internal/words"
	"github.com/gamesim/gamesim/solvers/diceodds"
	"github.com/gamesim/gamesim/stats/results"
)

// A bulkTerm is an expression made ready for a run.
type bulkTerm struct {
	model
	roller *dice.Roller
	// stretch is how many trials are rolled from one random stream. It is a
	// power of 2 that no other expression has a say in, so neither do they in the rolls.
	stretch int64
}

// A bulkRun is expressions made ready for a run in which each is rolled so many times a trial.
type bulkRun struct {
	sampling
	terms []bulkTerm
}

func newBulkRun(ctx context.Context, texts []string, alpha *float64, rollsATrial int64, o Options) (*bulkRun, error) {
	run := &bulkRun{sampling: sampling{began: time.Now(), trials: o.Trials, wholeBlocks: true}}
	terms, err := parseTerms(texts)
	if err = errors.Join(err, o.check(), settleAlpha(alpha, rollerAlpha)); err != nil {
		return nil, badInput(err)
	}
	run.found.Notes = termNotes(terms...)
	cost := 0.0
	for _, t := range terms {
		roller, err := dice.NewRoller(t.Expr, seed.NewStream(o.Seed, seed.World).Trial(0))
		if err != nil {
			return nil, badInput(fmt.Errorf("%s: %w", t.name, err))
		}
		run.terms, cost = append(run.terms, bulkTerm{roller: roller}), max(cost, t.Cost()*float64(rollsATrial))
	}
	if run.trials == 0 {
		for run.trials = 1e6; float64(run.trials)*cost > 2e9; {
			run.trials /= 10
		}
		if run.trials < 1e6 {
			run.found.Notes = append(run.found.Notes, fmt.Sprintf("The rolls are costly, so there are %s trials and not a million: -n sets their number.", words.Count(run.trials)))
		}
	}
	for i, t := range terms {
		own, whyNot := &run.terms[i], ""
		if own.model, whyNot, err = newModel(ctx, t, diceodds.Brief, o); err != nil {
			return nil, err
		} else if whyNot != "" {
			run.found.Notes = append(run.found.Notes, untested(t.name, whyNot))
		}
		own.stretch = 1 << (bits.Len64(uint64(blockOf(run.trials, int64(1<<26/t.Cost())/rollsATrial))) - 1)
		if _, err := await.Call(ctx, func() (struct{}, error) {
			own.roller.Tabulate(2 * own.stretch * rollsATrial)
			return struct{}{}, nil
		}); err != nil {
			return nil, err
		}
		run.block = max(run.block, own.stretch)
	}
	return run, nil
}

// A rollFunc counts n trials of one expression into tallies, of which the first are that series' own.
type rollFunc func(ctx context.Context, roller *dice.Roller, n int64, tallies []*results.Tally) error

func (run *bulkRun) models() (models []model) {
	for _, t := range run.terms {
		models = append(models, t.model)
	}
	return models
}

// rolling returns the run with its workers.
func (run *bulkRun) rolling(runSeed uint64, roll rollFunc) *sampling {
	run.newWorker = func([]*runner.Stopwatch) (runner.Worker, error) {
		w := &bulkWorker{run: run, roll: roll, stream: seed.NewStream(runSeed, seed.World)}
		for _, t := range run.terms {
			w.rollers = append(w.rollers, t.roller.Clone(w.stream.Trial(0)))
		}
		return w, nil
	}
	return &run.sampling
}

// savedBulkDesign computes the odds of a saved run's expressions again.
func savedBulkDesign(ctx context.Context, texts []string, build func([]model) design) (design, error) {
	terms, err := parseTerms(texts)
	models := make([]model, len(terms))
	for i := 0; i < len(terms) && err == nil; i++ {
		models[i], _, err = newModel(ctx, terms[i], diceodds.Brief, Options{})
	}
	if err != nil {
		return design{}, err
	}
	return build(models), nil
}

// A bulkWorker rolls a block into a state of its own, which counts only if the block is finished.
type bulkWorker struct {
	run     *bulkRun
	roll    rollFunc
	stream  *seed.Stream
	rollers []*dice.Roller
	block   *results.State
}

// Play does not wait for a roll that is under way when ctx ends: one of millions of dice may take seconds.
func (w *bulkWorker) Play(ctx context.Context, block results.Span) (err error) {
	w.block, err = await.Call(ctx, func() (*results.State, error) { return w.rollBlock(ctx, block) })
	return err
}

func (w *bulkWorker) rollBlock(ctx context.Context, block results.Span) (*results.State, error) {
	state := w.run.newState(&w.run.found)
	for i, t := range w.run.terms {
		for from := block[0]; from < block[1]; from += t.stretch {
			w.rollers[i].Seed(w.stream.Trial(from))
			if err := w.roll(ctx, w.rollers[i], min(t.stretch, block[1]-from), state.Tallies[w.run.tally(i, 0):]); err != nil {
				return nil, fmt.Errorf("%s: %w", t.name, err)
			}
		}
	}
	return state, nil
}

func (w *bulkWorker) Record(state *results.State) {
	for i, tally := range w.block.Tallies {
		state.Tallies[i].Merge(tally)
	}
}

func (w *bulkWorker) Rows() func() error { return nil }
func (w *bulkWorker) Close() error       { return nil }
