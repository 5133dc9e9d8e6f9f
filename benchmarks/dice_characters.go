package benchmarks

import (
	"cmp"
	"context"

	"github.com/gamesim/gamesim/engines/dice"
	"github.com/gamesim/gamesim/internal/words"
	"github.com/gamesim/gamesim/stats/results"
)

// DiceCharacters rolls many characters, as the one series "characters" with a
// metric for each ability and for hitpoints. It makes three checks by
// chi-square: all scores together, each ability, and the 64 patterns of odd and
// even abilities, which show whether those are independent. Its answer is a
// [DiceAnswer]. The default is a million trials.
//
// Characters have no game numbers, so Options.Games is never called.
type DiceCharacters struct {
	// Method is the expression for each ability. The default is [dice.StandardMethod].
	Method string `json:"method"`
	// Alpha is the level of the tests taken together. The default is 0.0001.
	Alpha float64 `json:"alpha"`
}

// The tallies of characters, after those of the abilities.
const (
	hitPointsTally = dice.Abilities + iota
	parityTally    // six bits, 1 for odd, strength highest
)

const (
	charactersSeries = "characters"
	allAbilities     = "ability"
	parityPattern    = "parity"
)

// Run rolls the characters.
func (d DiceCharacters) Run(ctx context.Context, o Options) (*results.Result, error) {
	return d.run(ctx, o, (*dice.Roller).Fill)
}

// run takes the scores from fill, six to a character.
func (d DiceCharacters) run(ctx context.Context, o Options, fill func(*dice.Roller, []int64) error) (*results.Result, error) {
	d.Method, d.Alpha = cmp.Or(d.Method, dice.StandardMethod), cmp.Or(d.Alpha, rollerAlpha)
	run, err := newBulkRun(ctx, []string{d.Method}, d.Alpha, dice.Abilities, o)
	if err != nil {
		return nil, err
	}
	run.unit, run.series, run.extras = "characters", []lineUp{{name: charactersSeries}}, []string{parityPattern}
	for _, name := range characterMetrics() {
		run.metrics = append(run.metrics, metric{name: name})
	}
	r, err := newResult(kindDiceCharacters, d)
	if err != nil {
		return nil, err
	}
	method := &run.terms[0]
	roll := func(ctx context.Context, roller *dice.Roller, n int64, tallies []*results.Tally) error {
		counter := characterCounter{tallies: tallies, lowest: int64(method.mean) - 128}
		scores := make([]int64, dice.Abilities*min(n, 1+int64(2000/method.Cost())))
		for ; n > 0; n -= int64(len(scores) / dice.Abilities) {
			scores = scores[:min(int64(len(scores)), n*dice.Abilities)]
			if err := cmp.Or(ctx.Err(), fill(roller, scores)); err != nil {
				return err
			}
			counter.count(scores)
		}
		counter.flush()
		return nil
	}
	return run.roll(ctx, r, o, roll, func() {
		if method.chances != nil {
			r.Tests = method.checkCharacters(r, r.State.Tallies[run.extra(0, 0)]).judge(d.Alpha)
		}
	})
}

func characterMetrics() (names []string) {
	for ability := range dice.Ability(dice.Abilities) {
		names = append(names, ability.String())
	}
	return append(names, "hitpoints")
}

// A characterCounter counts the usual scores in arrays, on their way to the tallies.
type characterCounter struct {
	tallies  []*results.Tally
	lowest   int64
	counts   [dice.Abilities][256]int64
	patterns [1 << dice.Abilities]int64
}

func (c *characterCounter) count(scores []int64) {
	for ; len(scores) >= dice.Abilities; scores = scores[dice.Abilities:] {
		s := (*[dice.Abilities]int64)(scores)
		c.patterns[s[0]&1<<5|s[1]&1<<4|s[2]&1<<3|s[3]&1<<2|s[4]&1<<1|s[5]&1]++
		for ability, score := range s {
			if i := uint64(score - c.lowest); i < 256 {
				c.counts[ability][i]++
			} else {
				c.add(ability, score, 1)
			}
		}
	}
}

func (c *characterCounter) add(ability int, score, count int64) {
	if c.tallies[ability].Add(score, count); dice.Ability(ability) == dice.Constitution {
		c.tallies[hitPointsTally].Add(dice.HitPoints(score), count)
	}
}

func (c *characterCounter) flush() {
	for ability := range c.counts {
		for i, count := range c.counts[ability] {
			c.add(ability, c.lowest+int64(i), count)
		}
	}
	for pattern, count := range c.patterns {
		c.tallies[parityTally].Add(int64(pattern), count)
	}
}

// checkCharacters makes the three checks.
func (m *model) checkCharacters(r *results.Result, parity *results.Tally) *battery {
	tests := new(battery)
	var missing []string
	check := func(m *model, subject string, observed results.Metric) {
		if !m.chiSquare(tests, results.Test{Series: charactersSeries, Subject: subject}, observed) {
			missing = append(missing, subject)
		}
	}
	check(m, allAbilities, allScores(r.State))
	for _, ability := range r.Series[0].Metrics[:dice.Abilities] {
		check(m, ability.Name, ability)
	}
	check(m.parityModel(), parityPattern, parity.Describe())
	if missing != nil {
		r.Warnings = append(r.Warnings, tooFew("The check of "+words.And(missing)))
	}
	return tests
}

// allScores returns the scores of all six abilities together.
func allScores(state *results.State) results.Metric {
	var all results.Tally
	for _, ability := range state.Tallies[:dice.Abilities] {
		all.Merge(ability)
	}
	return all.Describe()
}

// parityModel returns the odds of the patterns of independent abilities.
func (m *model) parityModel() *model {
	var byParity [2]float64
	for _, c := range m.chances {
		byParity[c.Value&1] += c.P
	}
	patterns := new(model)
	for pattern := range int64(1 << dice.Abilities) {
		p := 1.0
		for bit := range dice.Abilities {
			p *= byParity[pattern>>bit&1]
		}
		patterns.chances = append(patterns.chances, Chance{pattern, p})
	}
	return patterns
}
