package runner

import (
	"context"
	"slices"

	"github.com/gamesim/gamesim/stats/results"
)

// A Table plays one trial at a time: a game of every series.
type Table interface {
	Play(*Trial) error
	Close() error
}

// A Trial is the score sheet that a [Table] fills in.
type Trial struct {
	Number int64
	// Opening is the table's own number for what the trial started from.
	Opening int64

	sheet *sheet
	row   int
}

// Set gives this trial's value to one of the state's tallies, by its place.
// Every tally must get one in every trial.
func (t *Trial) Set(tally int, value int64) { t.sheet.values[tally*t.sheet.rows+t.row] = value }

// Get returns the value that was Set.
func (t *Trial) Get(tally int) int64 { return t.sheet.values[tally*t.sheet.rows+t.row] }

// Count adds a value to one of the state's further tallies, which take any number in a trial.
func (t *Trial) Count(tally int, value int64) {
	t.sheet.counted = append(t.sheet.counted, count{tally, value})
}

type count struct {
	tally int
	value int64
}

// Forfeit counts a forfeited game.
func (t *Trial) Forfeit(agent, reason, detail string) {
	t.sheet.forfeits = append(t.sheet.forfeits,
		results.Forfeit{Agent: agent, Reason: reason, Count: 1, FirstGame: t.Number, Detail: detail})
}

// A sheet holds a block until it is known to count.
type sheet struct {
	first    int64
	rows     int
	values   []int64 // a column of rows for each tally
	openings []int64
	counted  []count
	forfeits []results.Forfeit
}

func (s *sheet) column(tally int) []int64 { return s.values[tally*s.rows:][:s.rows] }

// Games adapts an experiment that is played a trial at a time.
type Games struct {
	Tallies int
	// Pairs has, for each of the state's differences, the places of its two tallies.
	Pairs [][2]int
	// Each gets every trial of an Ordered job, in order.
	Each func(*Trial) error
}

// Worker returns the worker that plays at this table.
func (g Games) Worker(table Table) Worker { return &gamesWorker{Games: g, table: table} }

type gamesWorker struct {
	Games
	table       Table
	sheet       sheet
	differences []int64
	_           [64]byte // keeps trial, which is written all the time, on cache lines of its own
	trial       Trial
	_           [64]byte
}

func resized(old []int64, n int) []int64 { return slices.Grow(old[:0], n)[:n] }

func (w *gamesWorker) Play(ctx context.Context, block results.Span) error {
	s := &w.sheet
	s.first, s.rows, s.counted, s.forfeits = block[0], int(block.Len()), s.counted[:0], s.forfeits[:0]
	s.values, s.openings = resized(s.values, w.Tallies*s.rows), resized(s.openings, s.rows)
	w.trial.sheet = s
	for row := range s.openings {
		if err := ctx.Err(); err != nil {
			return err
		}
		w.trial.Number, w.trial.row = s.first+int64(row), row
		if err := w.table.Play(&w.trial); err != nil {
			return err
		}
		s.openings[row] = w.trial.Opening
	}
	return nil
}

func (w *gamesWorker) Record(state *results.State) {
	s := &w.sheet
	for i := range w.Tallies {
		state.Tallies[i].AddGames(s.first, s.column(i))
	}
	w.differences = resized(w.differences, s.rows)
	for i, pair := range w.Pairs {
		a, b := s.column(pair[0]), s.column(pair[1])
		for row := range w.differences {
			w.differences[row] = a[row] - b[row]
		}
		state.Differences[i].AddAll(w.differences)
	}
	for _, c := range s.counted {
		state.Tallies[c.tally].Add(c.value, 1)
	}
	for _, f := range s.forfeits {
		state.AddForfeit(f)
	}
}

func (w *gamesWorker) Rows() func() error {
	s := &sheet{first: w.sheet.first, rows: w.sheet.rows, values: slices.Clone(w.sheet.values), openings: slices.Clone(w.sheet.openings)}
	return func() error {
		trial := &Trial{sheet: s}
		for row, opening := range s.openings {
			trial.Number, trial.Opening, trial.row = s.first+int64(row), opening, row
			if err := w.Each(trial); err != nil {
				return err
			}
		}
		return nil
	}
}

func (w *gamesWorker) Close() error { return w.table.Close() }
