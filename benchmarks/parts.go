package benchmarks

import (
	"cmp"
	"fmt"

	"github.com/gamesim/gamesim/internal/words"
	"github.com/gamesim/gamesim/stats/results"
)

// shard returns the part of the run that the options choose, or nil for all of it.
func (s *sampling) shard(o Options) *results.Shard {
	if o.Shards == 0 {
		return nil
	}
	grain := s.grain()
	start := func(shard int) int64 {
		return min((s.trials+grain-1)/grain*int64(shard)/int64(o.Shards)*grain, s.trials)
	}
	return &results.Shard{Index: o.Shard, Count: o.Shards, Trials: results.Span{start(o.Shard), start(o.Shard + 1)}}
}

// grain returns the number of trials at whose multiples a run may be cut.
func (s *sampling) grain() int64 {
	if s.wholeBlocks {
		return s.block
	}
	return 1
}

// checkResume returns an error unless a saved result is part of the run that head begins, which has these trials.
func (s *sampling) checkResume(head, saved *results.Result, own results.Span) error {
	err := sameRun(saved, head)
	if err == nil && !saved.Complete && shardName(saved.Shard) != shardName(head.Shard) {
		err = fmt.Errorf("one is %s and the other %s", shardName(saved.Shard), shardName(head.Shard))
	}
	if err != nil {
		return fmt.Errorf("the checkpoint and this command are different runs: %w. Repeat the command that saved it, or name another file", err)
	}
	for _, span := range saved.State.Spans {
		if span[0] < own[0] || span[1] > own[1] || span[0]%s.grain() != 0 || span[1]%s.grain() != 0 && span[1] != s.trials {
			return fmt.Errorf("the checkpoint holds trials %d to %d, which this run does not play: name another file", span[0], span[1]-1)
		}
	}
	if err := s.check(saved.State); err != nil {
		return fmt.Errorf("the checkpoint is damaged: %w", err)
	}
	return nil
}

func shardName(s *results.Shard) string {
	if s == nil {
		return "a whole run"
	}
	return fmt.Sprintf("shard %d/%d", s.Index, s.Count)
}

// sameRun returns an error that says why two results are not parts of one run.
func sameRun(a, b *results.Result) error {
	switch changes := results.ConfigChanges(a, b); {
	case a.Kind != b.Kind || a.State == nil || b.State == nil:
		return fmt.Errorf("their kinds are %s and %s", a.Kind, b.Kind)
	case a.Version != b.Version:
		return fmt.Errorf("their versions of sim are %s and %s", a.Version, b.Version)
	case changes != nil:
		return fmt.Errorf("their configs differ in %s", changesText(changes))
	case a.Seed != nil && b.Seed != nil && *a.Seed != *b.Seed: // one that decided nothing is not saved
		return fmt.Errorf("their seeds are %d and %d", *a.Seed, *b.Seed)
	case a.Planned != b.Planned:
		return fmt.Errorf("their -n is %d and %d", a.Planned, b.Planned)
	}
	return a.State.Alike(b.State)
}

func changesText(changes []results.ConfigChange) string {
	var texts []string
	for _, c := range changes {
		texts = append(texts, fmt.Sprintf("%s (%s and %s)", c.Field, brief(c.A), brief(c.B)))
	}
	return words.And(texts)
}

// brief cuts a long value of a config short.
func brief(value string) string {
	if runes := []rune(value); len(runes) > 70 {
		return string(runes[:69]) + "…"
	}
	return cmp.Or(value, "none")
}
