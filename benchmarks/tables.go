package benchmarks

import (
	"fmt"
	"slices"

	"github.com/gamesim/gamesim/internal/words"
	"github.com/gamesim/gamesim/reports/page"
	"github.com/gamesim/gamesim/stats/results"
)

func textColumns(names ...string) []page.Column   { return columnsOf(page.Text, names) }
func numberColumns(names ...string) []page.Column { return columnsOf(page.Number, names) }

func columnsOf(kind page.ColumnKind, names []string) []page.Column {
	columns := make([]page.Column, len(names))
	for i, name := range names {
		columns[i] = page.Column{Name: name, Kind: kind}
	}
	return columns
}

// seriesData is the CSV of every result that has series.
func seriesData(series []results.Series) page.Table {
	t := page.Table{Columns: append(textColumns("series", "metric"),
		numberColumns("n", "mean", "sd", "ci_low", "ci_high", "min", "median", "max")...)}
	for _, s := range series {
		for _, m := range s.Metrics {
			var sd, low, high string
			if m.SD != nil {
				sd = plain(*m.SD)
			}
			if m.CI95 != nil {
				low, high = plain(m.CI95[0]), plain(m.CI95[1])
			}
			t.AddRow(s.Name, m.Name, whole(m.N), plain(m.Mean), sd, low, high, whole(m.Min), plain(m.Median), whole(m.Max))
		}
	}
	return t
}

func forfeitTable(forfeits []results.Forfeit) page.Table {
	t := page.Table{
		Title:   "Forfeits, each counted as the worst outcome",
		Columns: slices.Concat(textColumns("Agent", "Reason"), numberColumns("Games"), textColumns("The first")),
	}
	for _, f := range forfeits {
		t.AddRow(f.Agent, f.Reason, words.Count(f.Count), fmt.Sprintf("game %d: %s", f.FirstGame, f.Detail))
	}
	return t
}

func addTiming(p *page.Page, timing *results.Timing) {
	p.Facts = append(p.Facts, page.Fact{Name: "Speed", Text: fmt.Sprintf("%s trials a second on %s (%s to prepare, %s to play)",
		words.Fixed(timing.TrialsPerSecond, words.Decimals(timing.TrialsPerSecond/10)), words.Of(timing.Workers, "worker", "workers"),
		words.Seconds(timing.PrepareSeconds), words.Seconds(timing.PlaySeconds))})
	t := page.Table{Columns: append(textColumns("Agent"), numberColumns("Time a move")...)}
	for _, a := range timing.Agents {
		t.AddRow(a.Name, words.Seconds(a.SecondsPerMove))
	}
	if t.Rows != nil {
		p.Tables = append(p.Tables, t)
	}
}

// mostListedPairings is as many as text shows one by one.
const mostListedPairings = 64
