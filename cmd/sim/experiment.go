package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/gamesim/gamesim/benchmarks"
	"github.com/gamesim/gamesim/internal/seed"
	"github.com/gamesim/gamesim/stats/results"
)

// An experiment is the Run method of one of the package benchmarks.
type experiment func(context.Context, benchmarks.Options) (*results.Result, error)

// execute reads the shared flags, runs the experiment and delivers its result.
// inputs are the files that it reads.
func (c *call) execute(run experiment, offered outputs, inputs []string) error {
	options := benchmarks.Options{
		Trials:  c.whole("n", 1, benchmarks.MaxTrials, 0),
		Seed:    uint64(c.whole("seed", 0, benchmarks.MaxSeed, int64(seed.Draw()))),
		Workers: int(c.whole("workers", 1, benchmarks.MaxWorkers, 0)),
		Timing:  c.boolean("timing", false),

		MoveTimeout: c.duration("move-timeout"),
	}
	d := c.delivery(offered, inputs)
	if c.err != nil {
		return c.err
	}
	ctx, stop := context.WithCancelCause(c.cli.Context)
	defer stop(nil)
	var games *gamesFile
	if d.games != "" {
		var err error
		if games, err = createGamesFile(ctx, d.games, stop); err != nil {
			return usageError{err}
		}
		defer games.file.Discard()
		options.Games = games.write
	}
	bar := newProgressBar(c.stderr)
	if c.terminal && !c.boolean("quiet", false) {
		options.Progress = bar.update
	}
	r, err := run(ctx, options)
	bar.clear()
	if closedPipe(context.Cause(ctx)) && errors.Is(err, context.Canceled) {
		err = nil
	}
	switch {
	case r == nil:
		return err
	case c.has("show") && r.Seed != nil && !c.has("seed"):
		return usageError{errors.New("--show replays a game of an earlier run: add that run's --seed")}
	}
	if games != nil {
		err = errors.Join(err, games.commit())
	}
	if d.format == "csv" && r.Seed != nil && !c.has("seed") {
		c.note(fmt.Sprintf("seed %d", *r.Seed))
	}
	if err = errors.Join(err, d.deliverUnlessStopped(c.cli.Context, r)); err == nil && c.boolean("strict", false) && r.Rejected() {
		return errRejected
	}
	return err
}

// executeOrShow runs an experiment, or with --show only one of its games.
func (c *call) executeOrShow(run experiment, show func(context.Context, benchmarks.Options, int64) (*results.Result, error), offered outputs, inputs []string) error {
	if !c.has("show") {
		return c.execute(run, offered, inputs)
	}
	c.refuse("prints one game and nothing else", "show", "games", "timing", "strict")
	game := c.whole("show", 0, benchmarks.MaxTrials, 0)
	return c.execute(func(ctx context.Context, o benchmarks.Options) (*results.Result, error) { return show(ctx, o, game) }, outputs{}, inputs)
}
