package benchmarks

import (
	"cmp"
	"context"
	"slices"

	"github.com/gamesim/gamesim/engines/rps"
	"github.com/gamesim/gamesim/solvers/agent"
	"github.com/gamesim/gamesim/stats"
	"github.com/gamesim/gamesim/stats/results"
)

// RPS plays a league of rock-paper-scissors. A trial is one match of every
// pairing. Each is a series "A vs B" with the metrics return, wins, draws and
// losses, all for A; "B vs A" is the same matches from the other side. Its answer
// is an [RPSAnswer]. The default is 100 trials, or 10 without Strategies.
type RPS struct {
	Rules rps.Rules `json:"rules"`
	// Variant fills in the moves and payoffs of Rules, unless it has them. It is
	// rps (the default), rpsls, cyclic:N, or the path of a payoff table.
	Variant string `json:"variant"`
	// Sheet and Encoding say how that table is read, as in a [File].
	Sheet    string `json:"sheet,omitempty"`
	Encoding string `json:"encoding,omitempty"`
	// Strategies are written as on the command line, such as "markov:2". The
	// default is every built-in one that can play the variant.
	Strategies []string `json:"strategies"`
	// Against, if not empty, are their only opponents, and are not ranked.
	// Otherwise each strategy meets all of them, itself included.
	Against []string `json:"against,omitempty"`
	// Custom strategies play beside Strategies, unless that or Against names them.
	Custom []agent.Custom[rps.Agent] `json:"-"`
	Sweep  Sweep                     `json:"sweep,omitzero"`
	// Alpha is the level of the comparisons taken together. The default is 0.05.
	Alpha float64 `json:"alpha"`
}

// RPSAnswer is the answer of [RPS].
type RPSAnswer struct {
	// Ranking is by aggregate, the best first.
	Ranking []RPSStanding `json:"ranking"`
	// EloFinite is false if no finite ratings fit the matches best, as when one
	// strategy won them all. Elo then rests on a weak prior.
	EloFinite bool `json:"elo_finite"`
}

// An RPSStanding is one strategy's figures, in points a match. The intervals are
// nil where a figure is exact, or after a single trial, and end where the payoffs do.
type RPSStanding struct {
	Name string `json:"name"`
	// PopulationReturn is its mean return over all its opponents.
	PopulationReturn     float64         `json:"population_return"`
	PopulationReturnCI95 *stats.Interval `json:"population_return_ci95,omitempty"`
	// Exploitability is the most that one opponent, WorstOpponent, wins from it on average. As
	// a maximum of noisy means it is biased upward. Its interval holds for all opponents at once.
	Exploitability     float64         `json:"exploitability"`
	ExploitabilityCI95 *stats.Interval `json:"exploitability_ci95,omitempty"`
	WorstOpponent      string          `json:"worst_opponent"`
	// Aggregate is the first less the second.
	Aggregate     float64         `json:"aggregate"`
	AggregateCI95 *stats.Interval `json:"aggregate_ci95,omitempty"`
	// Elo is the Bradley-Terry rating from matches won, with a mean of 0.
	Elo float64 `json:"elo"`
	// NashAverage is its return against the mix of opponents that is hardest to beat, less the best such return.
	NashAverage float64 `json:"nash_average"`
}

func rpsMetrics() []string { return []string{"return", "wins", "draws", "losses"} }

func (l *RPS) design() (design, error) {
	game, err := rps.NewGame(l.Rules)
	if err = cmp.Or(err, l.checkPairings()); err != nil {
		return design{}, err
	}
	d := design{alpha: l.Alpha, luckless: l.Rules.Noise == 0, swept: l.Sweep.names(agent.Label)}
	d.metrics = metricsNamed(rpsMetrics())
	rows, columns := labels(l.Strategies), labels(l.opponents())
	for _, row := range rows {
		for _, column := range columns {
			d.series = append(d.series, lineUp{name: pairing(row, column), agents: []string{row, column}})
		}
	}
	c := contest{metric: "population_return", over: len(columns), opponents: columns}
	for i, row := range rows {
		d.totals, c.entrants = append(d.totals, total{row, "total_return"}), append(c.entrants, entrant{agent: row, tally: d.total(i)})
	}
	d.contests = []contest{c}
	d.conclude = func(r *results.Result) error {
		answer := RPSAnswer{Ranking: []RPSStanding{}}
		if r.Played > 0 {
			most := float64(l.Rules.Throws) * float64(game.Stake())
			answer = rankLeague(&d, r, most)
			boundIntervals(r, float64(l.Rules.Throws), most)
			narrowConstantWarning(&d, r, answer.Ranking)
		}
		return setAnswer(r, answer)
	}
	return d, nil
}

// Run plays the league.
func (l RPS) Run(ctx context.Context, o Options) (*results.Result, error) {
	return playGames(ctx, kindRPS, &l, o)
}

func (l *RPS) tournament(ctx context.Context, o Options) (t tournament, err error) {
	t.trials, t.block, t.unit = cmp.Or(o.Trials, 100), 1, "rounds"
	if len(l.Strategies)+len(l.Custom) == 0 {
		t.trials = cmp.Or(o.Trials, 10)
	}
	match, err := l.plan(ctx, o)
	if err != nil {
		return t, err
	}
	if len(l.Custom) == 0 && !anyOutside(slices.Concat(l.Strategies, l.Against)) {
		t.block = blockOf(t.trials, 1<<18/int64(len(match.rows)*len(match.columns))/int64(max(l.Rules.Throws, 64)))
	}
	t.found, t.newTable = results.State{Prepared: match.preparations(), Notes: match.warnings}, tablesOf(match, o)
	return t, nil
}
