package benchmarks

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/gamesim/gamesim/internal/words"
	"github.com/gamesim/gamesim/reports/page"
	"github.com/gamesim/gamesim/stats"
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

// plain writes a number for a program to read.
func plain(x float64) string {
	if size := math.Abs(x); size != 0 && (size < 1e-6 || size >= 1e21) {
		return strconv.FormatFloat(x, 'e', -1, 64)
	}
	return strconv.FormatFloat(x, 'f', -1, 64)
}

func whole[N int | int64](n N) string { return strconv.FormatInt(int64(n), 10) }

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

// decimalsFor returns the decimals that show the narrowest of some intervals.
func decimalsFor(intervals ...*stats.Interval) int {
	margin := math.Inf(1)
	for _, i := range intervals {
		if i != nil && i[1] > i[0] {
			margin = min(margin, (i[1]-i[0])/2)
		}
	}
	if math.IsInf(margin, 1) {
		margin = 0
	}
	return words.Decimals(margin)
}

func intervalText(i stats.Interval, decimals int) string {
	return words.Fixed(i[0], decimals) + " to " + words.Fixed(i[1], decimals)
}

// intervalCell writes an interval, or why there is none.
func intervalCell(i *stats.Interval, exact bool, decimals int) string {
	switch {
	case i != nil:
		return intervalText(*i, decimals)
	case exact:
		return "exact"
	default:
		return "none"
	}
}

// meanPhrase writes a mean with a unit, and its interval in brackets.
func meanPhrase(m *results.Metric, unit string) string {
	decimals := decimalsFor(m.CI95)
	phrase := words.Fixed(m.Mean, decimals) + " " + unit
	if m.CI95 != nil {
		phrase += " (95% interval " + intervalText(*m.CI95, decimals) + ")"
	}
	return phrase
}

// shareInterval writes the interval of a share in brackets, after a space.
func shareInterval(m *results.Metric) string {
	if m.CI95 == nil {
		return ""
	}
	return fmt.Sprintf(" (95%% interval %s to %s)", words.Percent(m.CI95[0]), words.Percent(m.CI95[1]))
}

// needMetrics returns an error unless every series has these metrics.
func needMetrics(series []results.Series, names ...string) error {
	for _, s := range series {
		for _, name := range names {
			if m := s.Metrics.Get(name); m == nil || m.N < 1 {
				return fmt.Errorf("the series %q lacks the metric %s", s.Name, name)
			}
		}
	}
	return nil
}

// rankSeries returns the series from best to worst mean of a metric.
func rankSeries(series []results.Series, metric string, lowerIsBetter bool) []results.Series {
	ranked := slices.Clone(series)
	slices.SortStableFunc(ranked, func(a, b results.Series) int {
		if !lowerIsBetter {
			a, b = b, a
		}
		return cmp.Compare(a.Metrics.Get(metric).Mean, b.Metrics.Get(metric).Mean)
	})
	return ranked
}

// meanRows returns the rows of a ranking chart, with every value scaled.
func meanRows(series []results.Series, metric string, scale float64) []page.Series {
	rows := make([]page.Series, len(series))
	for i, s := range series {
		m := s.Metrics.Get(metric)
		point := page.Point{Value: m.Mean * scale}
		if m.CI95 != nil {
			point.Low, point.High = m.CI95[0]*scale, m.CI95[1]*scale
		}
		rows[i] = page.Series{Name: s.Name, Points: []page.Point{point}}
	}
	return rows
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

// extentOf says how many trials were played, each of which is one of some noun.
func extentOf(r *results.Result, one, many string) string {
	if r.Shard != nil {
		return fmt.Sprintf("%s of %s (%s)", words.Count(r.Played), words.Of(r.Planned, one, many), shardName(r.Shard))
	} else if !r.Complete {
		return fmt.Sprintf("%s of %s (incomplete)", words.Count(r.Played), words.Of(r.Planned, one, many))
	}
	return words.Of(r.Played, one, many)
}

// seedText names a result's seed, after a comma, if it has one.
func seedText(r *results.Result) string {
	if r.Seed == nil {
		return ""
	}
	return fmt.Sprintf(", seed %d", *r.Seed)
}

func seriesNames(series []results.Series) []string {
	names := make([]string, len(series))
	for i, s := range series {
		names[i] = s.Name
	}
	return names
}

// boxRows returns the rows of a chart of boxes, with whiskers at 5% and 95%.
func boxRows(series []results.Series, metric string) []page.Series {
	rows := make([]page.Series, len(series))
	for i, s := range series {
		m, below := s.Metrics.Get(metric), int64(0)
		rows[i].Name = s.Name
		percents := []int64{5, 25, 50, 75, 95}
		for _, bin := range m.Histogram {
			for below += bin[1]; len(percents) > 0 && 100*below >= percents[0]*m.N; percents = percents[1:] {
				rows[i].Points = append(rows[i].Points, page.Point{Value: float64(bin[0])})
			}
		}
	}
	return rows
}
