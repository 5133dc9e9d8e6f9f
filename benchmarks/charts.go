package benchmarks

import (
	"math"

	"github.com/gamesim/gamesim/reports/page"
	"github.com/gamesim/gamesim/stats"
	"github.com/gamesim/gamesim/stats/results"
)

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

func pointWithin(value float64, interval *stats.Interval) page.Point {
	if interval == nil {
		return page.Point{Value: value}
	}
	return page.Point{Value: value, Low: interval[0], High: interval[1]}
}

// farApart reports whether rows are all positive, and so unlike that only a log scale shows them all.
func farApart(rows []page.Series) bool {
	low, high := math.Inf(1), 0.0
	for _, row := range rows {
		for _, p := range row.Points {
			if p.Value <= 0 || p.Low != p.High && p.Low <= 0 {
				return false
			}
			low, high = min(low, p.Value), max(high, p.Value)
		}
	}
	return high > 20*low
}
