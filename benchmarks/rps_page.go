package benchmarks

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/gamesim/gamesim/engines/rps"
	"github.com/gamesim/gamesim/internal/words"
	"github.com/gamesim/gamesim/reports/page"
	"github.com/gamesim/gamesim/stats"
	"github.com/gamesim/gamesim/stats/results"
)

// Charts returns the charts of the experiment's page, without their data.
func (RPS) Charts() []page.Chart {
	ranking := func(metric, title, better string) page.Chart {
		return page.Chart{Name: "ranking", Metric: metric, Kind: page.Ranking, Title: title, X: page.Axis{Label: "Points a match (" + better + " is better)"}}
	}
	return []page.Chart{
		ranking("aggregate", "Population return less exploitability", "more"),
		ranking("population_return", "Mean return over all opponents", "more"),
		ranking("exploitability", "What the worst opponent wins", "less"),
		{Name: "matrix", Metric: "return", Kind: page.Heat, Title: "Every strategy against every opponent",
			X: page.Axis{Label: "Opponent"}, Y: page.Axis{Label: "Strategy"}, Scale: page.Axis{Label: "The strategy's mean return (points a match)"}},
	}
}

func rpsPage(r *results.Result, l RPS, answer RPSAnswer) (*page.Page, error) {
	game, err := rps.NewGame(l.Rules)
	if err = errors.Join(err, needMetrics(r.Series, rpsMetrics()...)); err != nil {
		return nil, err
	}
	extent := extentOf(r, "match", "matches") + " a pairing" + seedText(r)
	p := &page.Page{Title: "Rock-paper-scissors: " + extent, Facts: l.facts(game), Command: l.command(append(runFlags(r), alphaFlag(l.Alpha, defaultAlpha)...)...)}
	if len(r.Series) == 0 {
		return p, nil
	}
	table, err := l.crossTable(r.Series, answer.Ranking)
	if err != nil {
		return nil, err
	}
	p.Findings = rpsFindings(r, answer.Ranking)
	p.Tables = []page.Table{rpsRankingTable(answer.Ranking), rpsRatingsTable(answer.Ranking, r.Forfeits)}
	if len(r.Series) <= mostListedPairings {
		p.Tables = append(p.Tables, rpsPairingsTable(r.Series))
	}
	p.Charts = l.Charts()
	for i, figure := range []func(RPSStanding) page.Point{
		func(s RPSStanding) page.Point { return pointWithin(s.Aggregate, s.AggregateCI95) },
		func(s RPSStanding) page.Point { return pointWithin(s.PopulationReturn, s.PopulationReturnCI95) },
		func(s RPSStanding) page.Point { return pointWithin(s.Exploitability, s.ExploitabilityCI95) },
	} {
		p.Charts[i].Subtitle = "Rock-paper-scissors, " + extent + ", in order of aggregate. Error bars are 95% intervals."
		for _, s := range answer.Ranking {
			p.Charts[i].Series = append(p.Charts[i].Series, page.Series{Name: s.Name, Points: []page.Point{figure(s)}})
		}
	}
	p.Charts[3].Subtitle, p.Charts[3].Grids = "Rock-paper-scissors, "+extent+", in order of aggregate.", []page.Grid{table}
	return p, nil
}

// mostListedPairings is as many as text shows one by one.
const mostListedPairings = 64

func pointWithin(value float64, interval *stats.Interval) page.Point {
	if interval == nil {
		return page.Point{Value: value}
	}
	return page.Point{Value: value, Low: interval[0], High: interval[1]}
}

// crossTable has the strategies in order of rank, and in a round robin their opponents too.
func (l RPS) crossTable(series []results.Series, ranking []RPSStanding) (g page.Grid, err error) {
	rows, columns := labels(l.Strategies), labels(l.Against)
	for _, s := range ranking {
		g.Rows = append(g.Rows, s.Name)
	}
	if g.Columns = columns; columns == nil {
		columns, g.Columns = rows, g.Rows
	}
	if len(series) != len(rows)*len(columns) || !slices.Equal(slices.Sorted(slices.Values(rows)), slices.Sorted(slices.Values(g.Rows))) {
		return g, errors.New("its strategies, series and ranking do not agree")
	}
	for _, row := range g.Rows {
		var squares []page.Square
		for _, column := range g.Columns {
			mean := series[slices.Index(rows, row)*len(columns)+slices.Index(columns, column)].Metrics.Get("return").Mean
			squares = append(squares, page.Square{Value: mean, Text: words.Fixed(mean, 0)})
		}
		g.Squares = append(g.Squares, squares)
	}
	return g, nil
}

func rpsFindings(r *results.Result, ranking []RPSStanding) []string {
	best, decimals := ranking[0], decimalsFor(ranking[0].AggregateCI95, &stats.Interval{0, 2})
	text := best.Name + " has"
	if len(ranking) > 1 {
		text = best.Name + " ranks first, with"
	}
	text += " an aggregate of " + words.Fixed(best.Aggregate, decimals)
	if best.AggregateCI95 != nil {
		text += " (95% interval " + intervalText(*best.AggregateCI95, decimals) + ")"
	}
	findings := []string{fmt.Sprintf("%s. Its mean return is %s points a match, and its worst is %s, against %s.", text,
		words.Fixed(best.PopulationReturn, decimals), words.Fixed(-best.Exploitability, decimals), best.WorstOpponent)}
	byReturn := slices.Clone(ranking)
	slices.SortStableFunc(byReturn, func(a, b RPSStanding) int { return cmp.Compare(b.PopulationReturn, a.PopulationReturn) })
	var leaders []string
	for _, s := range byReturn[:min(len(byReturn), 3)] {
		leaders = append(leaders, s.Name)
	}
	return append(findings, verdicts(r.Comparisons, leaders, "points of mean return")...)
}

func rpsRankingTable(ranking []RPSStanding) page.Table {
	t := page.Table{Title: "Points a match, with 95% intervals", Columns: textColumns("Strategy")}
	for _, name := range []string{"Aggregate", "Return", "Exploit."} {
		t.Columns = append(t.Columns, page.Column{Name: name, Kind: page.Number}, page.Column{Kind: page.Text, Follows: true})
	}
	var intervals []*stats.Interval
	for _, s := range ranking {
		intervals = append(intervals, s.AggregateCI95)
	}
	decimals := min(decimalsFor(append(intervals, &stats.Interval{0, 20})...), 1)
	bounds := func(i *stats.Interval) string {
		if i == nil {
			return ""
		}
		return words.Fixed(i[0], decimals) + ".." + words.Fixed(i[1], decimals)
	}
	t.Note = "Return is the mean over all opponents, exploitability the most that one of them wins, and the aggregate their difference."
	for _, s := range ranking {
		t.AddRow(s.Name, words.Fixed(s.Aggregate, decimals), bounds(s.AggregateCI95),
			words.Fixed(s.PopulationReturn, decimals), bounds(s.PopulationReturnCI95), words.Fixed(s.Exploitability, decimals), bounds(s.ExploitabilityCI95))
	}
	if slices.ContainsFunc(intervals, func(i *stats.Interval) bool { return i != nil }) {
		t.Note += " A maximum of noisy means is biased upward, the more the fewer matches are played; its interval allows for that."
	}
	return t
}

func rpsRatingsTable(ranking []RPSStanding, forfeits []results.Forfeit) page.Table {
	t := page.Table{
		Title: "Ratings", Columns: slices.Concat(textColumns("Strategy"), numberColumns("Elo", "Nash average"), textColumns("Worst opponent")),
		Note: "Elo counts matches won, by whatever margin. A Nash average of 0 is the best, and copies of an opponent do not change it.",
	}
	if forfeits != nil {
		t.Columns = append(t.Columns, numberColumns("Forfeits")...)
	}
	for _, s := range ranking {
		row := []string{s.Name, words.Fixed(s.Elo, 0), words.Fixed(s.NashAverage, 1), s.WorstOpponent}
		if forfeits != nil {
			var n int64
			for _, f := range forfeits {
				if f.Agent == s.Name {
					n += f.Count
				}
			}
			row = append(row, words.Count(n))
		}
		t.AddRow(row...)
	}
	return t
}

func rpsPairingsTable(series []results.Series) page.Table {
	t := page.Table{Title: "Means of a match, for the first of each pair", Columns: append(textColumns("Pairing"), numberColumns("Return", "95% interval", "Wins", "Draws", "Losses")...)}
	for i, s := range series {
		if slices.ContainsFunc(series[:i], func(earlier results.Series) bool {
			return len(s.Agents) == 2 && earlier.Name == pairing(s.Agents[1], s.Agents[0])
		}) {
			continue
		}
		mean := func(name string) string { return words.Fixed(s.Metrics.Get(name).Mean, 1) }
		t.AddRow(s.Name, mean("return"), intervalCell(s.Metrics.Get("return").CI95, s.Metrics.Get("return").Exact, 1), mean("wins"), mean("draws"), mean("losses"))
	}
	return t
}
