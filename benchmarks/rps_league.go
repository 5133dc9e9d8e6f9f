package benchmarks

import (
	"context"
	"fmt"
	"slices"

	"github.com/gamesim/gamesim/engines/rps"
	"github.com/gamesim/gamesim/internal/runner"
	"github.com/gamesim/gamesim/internal/seed"
)

// An rpsTable is one worker's referee and strategies.
type rpsTable struct {
	*design // of a run of many trials
	rpsMatch
	ctx     context.Context
	referee *rps.Referee
	agents  seated[rps.Agent] // those of the roster, and then the second of any that meets itself
	playing []rps.Agent       // the same, under a minder if the run is timed
	twins   []int             // the place in agents of each one's second
	ends    []rps.End
	mirror  []int // for each series, an earlier one that is the same match from the other side, or -1
	world   *seed.Stream
	seats   [2]*seed.Stream
}

func (m rpsMatch) newTable(d *design, runSeed uint64, minder minder) (*rpsTable, error) {
	t := &rpsTable{
		design: d, rpsMatch: m, ctx: minder.ctx, referee: rps.NewReferee(m.game), twins: make([]int, len(m.names)), ends: make([]rps.End, len(m.rows)*len(m.columns)),
		world: seed.NewStream(runSeed, seed.World), seats: [2]*seed.Stream{seed.NewStream(runSeed, seed.Seat(0)), seed.NewStream(runSeed, seed.Seat(1))},
	}
	all := m.roster
	for i, row := range m.rows {
		if slices.Contains(m.columns, row) {
			t.twins[row] = len(all.names)
			all.names, all.prepared = append(slices.Clip(all.names), m.names[row]), append(slices.Clip(all.prepared), m.prepared[row])
		}
		for _, column := range m.columns {
			mirror := -1
			if j := slices.Index(m.columns, row); column < i && j >= 0 {
				mirror = column*len(m.columns) + j
			}
			t.mirror = append(t.mirror, mirror)
		}
	}
	var err error
	t.agents, err = all.seat()
	for i, a := range t.agents {
		if minder.timing() {
			a = mindedRPS{mind(minder, slices.Index(m.names, all.names[i]), a, a.Throw)}
		}
		t.playing = append(t.playing, a)
	}
	return t, err
}

func (t *rpsTable) Close() error { return t.agents.Close() }

// play plays one match between two of the roster, and returns its end for a. They
// take their seats by their names, so that the order of a list changes nothing.
func (t *rpsTable) play(match int64, a, b int) (rps.End, error) {
	if t.names[a] > t.names[b] {
		end, err := t.play(match, b, a)
		return end.Reversed(), err
	}
	player := func(i, seat int) rps.Player { return rps.Player{Agent: t.playing[i], Rand: t.seats[seat].Trial(match)} }
	second := b
	if a == b {
		second = t.twins[a]
	}
	end, err := t.referee.Play(t.ctx, player(a, 0), player(second, 1), t.world.Trial(match))
	if err != nil && t.ctx.Err() == nil {
		err = fmt.Errorf("%s, match %d: %w", pairing(t.names[a], t.names[b]), match, err)
	}
	return end, err
}

func (t *rpsTable) Play(trial *runner.Trial) (err error) {
	for i, row := range t.rows {
		var total int64
		for j, column := range t.columns {
			series := i*len(t.columns) + j
			end := &t.ends[series]
			if mirror := t.mirror[series]; mirror >= 0 {
				*end = t.ends[mirror].Reversed()
			} else if *end, err = t.play(trial.Number, row, column); err != nil {
				return err
			} else if end.Forfeit != nil || end.OpponentForfeit != nil {
				countForfeit(trial, t.names[row], end.Forfeit)
				countForfeit(trial, t.names[column], end.OpponentForfeit)
			}
			for k, value := range [...]int64{end.Return, int64(end.Wins), int64(end.Draws), int64(end.Losses)} {
				trial.Set(t.tally(series, k), value)
			}
			total += end.Return
		}
		trial.Set(t.total(i), total)
	}
	return nil
}

type mindedRPS struct {
	*minded[rps.Start, rps.End, rps.Turn, rps.Move]
}

func (a mindedRPS) Throw(turn rps.Turn) (rps.Move, error) { return a.ask(turn) }
