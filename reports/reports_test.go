package reports_test

import (
	"bytes"
	"encoding/csv"
	"encoding/xml"
	"fmt"
	"image/png"
	"io"
	"math"
	"strings"
	"testing"

	"github.com/gamesim/gamesim/internal/words"
	"github.com/gamesim/gamesim/reports"
	"github.com/gamesim/gamesim/reports/page"
)

func render(t *testing.T, write func(io.Writer, *page.Page) error, p *page.Page) string {
	t.Helper()
	var out strings.Builder
	if err := write(&out, p); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func svg(w io.Writer, p *page.Page) error { return reports.SVG(w, p, reports.Picture{}) }

func TestText(t *testing.T) {
	p := &page.Page{
		Title: "Title", Facts: []page.Fact{{Name: "A", Text: "one"}, {Name: "Long", Text: "two"}}, Findings: []string{"Found."},
		Tables: []page.Table{{
			Columns: []page.Column{{Name: "City"}, {Name: "N", Kind: page.Number}, {Name: "Share", Kind: page.Bar}},
			Rows: [][]page.Cell{
				{{Text: "東京"}, {Text: "10"}, {Text: "8%", Bar: 8}},
				{{Text: "Київ"}, {Text: "1"}, {Text: "0.5%", Bar: 0.5}},
			},
		}},
		Warnings: []string{"Mind."}, Command: "sim",
	}
	want := `Title
A:    one
Long: two

Found.

City   N  Share
----  --  ---------------------------------------------
東京  10    8% ████████████████████████████████████████
Київ   1  0.5% ██▌

Warning: Mind.

Repeat: sim
`
	if got := render(t, reports.Text, p); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestWideTableFitsAndKeepsEveryCell(t *testing.T) {
	table := page.Table{Columns: []page.Column{{Name: "Name"}}}
	cells := []string{"row"}
	for i := range 30 {
		table.Columns = append(table.Columns, page.Column{Name: "column", Kind: page.Number + page.ColumnKind(i%2)})
		cells = append(cells, fmt.Sprintf("cell%02d", i))
	}
	table.Columns = append(table.Columns, page.Column{Name: "Remark"})
	table.AddRow(append(cells, strings.Repeat("word ", 50))...)
	text := render(t, reports.Text, &page.Page{Tables: []page.Table{table}, Command: "sim" + strings.Repeat(" --flag 'a -b'", 20)})
	for line := range strings.Lines(text) {
		if words.Width(strings.TrimSuffix(line, "\n")) > 80 || strings.Count(line, "'")%2 != 0 {
			t.Errorf("badly broken: %s", line)
		}
	}
	if strings.Count(text, "cell") != 30 || strings.Count(text, "word") != 50 {
		t.Errorf("cells were lost:\n%s", text)
	}
}

func TestUsersTextStaysText(t *testing.T) {
	const label = "=1+1<script>\"|*\\\x1b[2J\n&lt;"
	table := page.Table{Columns: []page.Column{{Name: label}, {Name: "n", Kind: page.Number}}}
	table.AddRow(label, "-1")
	series := page.Series{Name: label, Points: []page.Point{{X: 1, Value: 1}}}
	p := &page.Page{
		Title: label, Findings: []string{label}, Warnings: []string{label}, Tables: []page.Table{table}, Data: table,
		Charts: []page.Chart{{Title: label, Series: []page.Series{series, series}}},
		Graph:  &page.Graph{Nodes: []page.Node{{Label: "a\nb"}}, Edges: []page.Edge{{Label: label}}},
	}
	if text := render(t, reports.Text, p); strings.Contains(text, "\x1b") || !strings.Contains(text, `\x1b[2J\n`) {
		t.Errorf("terminal: %q", text)
	}
	if text := render(t, reports.Markdown, p); strings.Contains(text, "<") || !strings.Contains(text, `| =1+1&lt;script\>"\|\*\\\\x1b\[2J\\n&amp;lt; | -1 |`) {
		t.Errorf("Markdown: %s", text)
	}
	if rows, err := csv.NewReader(strings.NewReader(render(t, reports.CSV, p))).ReadAll(); err != nil || rows[1][0] != "'"+label || rows[1][1] != "-1" {
		t.Errorf("CSV: %q, %v", rows, err)
	}
	if text := render(t, reports.DOT, p); !strings.Contains(text, `[label="=1+1<script>\"|*\\\\x1b[2J\\n&amp;lt;"]`) || !strings.Contains(text, `"a\nb"`) {
		t.Errorf("DOT: %s", text)
	}
	var picture struct {
		Texts []string `xml:"g>text"`
	}
	if err := xml.Unmarshal([]byte(render(t, svg, p)), &picture); err != nil || picture.Texts[0] != words.Printable(label) {
		t.Errorf("SVG: %q, %v", picture.Texts, err)
	}
}

func chartOf(kind page.ChartKind, series, points int, scale float64) *page.Page {
	c := page.Chart{Name: "c", Kind: kind, Title: "Київ", X: page.Axis{Whole: true}}
	for i := range series {
		s := page.Series{Name: fmt.Sprint("series ", i)}
		for x := range points {
			v := scale * float64(x+i+1)
			s.Points = append(s.Points, page.Point{X: float64(x), Value: v, Low: v * 0.9, High: v * 1.1})
		}
		c.Series = append(c.Series, s)
	}
	return &page.Page{Charts: []page.Chart{c}}
}

func TestChartsOfEveryShapeAreDrawnAlikeEachTime(t *testing.T) {
	for _, kind := range []page.ChartKind{page.Bars, page.Lines, page.Ranking} {
		for _, shape := range [][2]int{{1, 1}, {3, 8}, {40, 100}} {
			for _, scale := range []float64{0, 1e-30, -1, 1e18} {
				p := chartOf(kind, shape[0], shape[1], scale)
				first := render(t, svg, p)
				if strings.Contains(first, "NaN") || !strings.Contains(first, "Київ") || !strings.Contains(first, "sans-serif") || render(t, svg, p) != first {
					t.Errorf("kind %d, shape %v, scale %v: a bad or changing picture", kind, shape, scale)
				}
			}
		}
	}
	for _, p := range []*page.Page{{}, chartOf(page.Bars, 1, 0, 1), chartOf(page.Lines, 1, 1, math.NaN())} {
		if svg(io.Discard, p) == nil {
			t.Errorf("drew %+v", p.Charts)
		}
	}
}

func TestPNGHasTheSizeAskedFor(t *testing.T) {
	for _, size := range [][2]int{{200, 200}, {801, 599}, {1500, 203}, {333, 1001}} {
		var out bytes.Buffer
		if err := reports.PNG(&out, chartOf(page.Bars, 2, 3, 1), reports.Picture{Width: size[0], Height: size[1]}); err != nil {
			t.Fatal(err)
		}
		if got, err := png.DecodeConfig(&out); err != nil || got.Width != size[0] || got.Height != size[1] {
			t.Errorf("%v: got %dx%d, %v", size, got.Width, got.Height, err)
		}
	}
}
