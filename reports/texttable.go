package reports

import (
	"math"
	"strings"

	"github.com/gamesim/gamesim/internal/words"
	"github.com/gamesim/gamesim/reports/page"
)

const (
	gap         = 2  // between columns
	shortestBar = 10 // the least room for a table's longest bar
	longestBar  = 40
	shortestRun = 24 // the least room for a last column of text, which wraps
)

// A textColumn is a column laid out for the terminal.
type textColumn struct {
	page.Column
	index int
	text  int // the width of the cells' text
	width int // with heading and bar
}

// textTable sets a table. Columns that do not fit go into further blocks,
// each of which repeats the first column.
func textTable(t *page.Table) string {
	columns := make([]textColumn, len(t.Columns))
	for i, c := range t.Columns {
		c.Name = words.Printable(c.Name)
		column := textColumn{Column: c, index: i}
		for _, row := range t.Rows {
			column.text = max(column.text, words.Width(words.Printable(row[i].Text)))
		}
		column.width = max(column.text, words.Width(c.Name))
		if c.Kind == page.Bar {
			column.width = max(column.width, column.text+1+shortestBar)
		}
		columns[i] = column
	}
	groups := groupColumns(columns)
	barWidth := longestBar
	for _, group := range groups {
		barWidth = min(barWidth, roomForBars(group))
	}
	blocks := make([]string, len(groups))
	for i, group := range groups {
		blocks[i] = textBlock(t, group, barWidth)
	}
	return paragraph("", t.Title) + strings.Join(blocks, "\n") + paragraph("", t.Note)
}

// groupColumns divides the columns into blocks that fit the terminal.
func groupColumns(columns []textColumn) (groups [][]textColumn) {
	if len(columns) == 0 {
		return nil
	}
	group, used := []textColumn{columns[0]}, columns[0].width
	for i, c := range columns[1:] {
		wraps := i == len(columns)-2 && c.Kind == page.Text
		needs := c.width
		if wraps {
			needs = min(needs, shortestRun)
		}
		if used+gap+needs > words.Columns && len(group) > 1 {
			groups, group, used = append(groups, group), []textColumn{columns[0]}, columns[0].width
		}
		if wraps {
			c.width = min(c.width, max(words.Columns-used-gap, needs))
		}
		group, used = append(group, c), used+gap+c.width
	}
	return append(groups, group)
}

// roomForBars returns how long the bars of a block may be.
func roomForBars(group []textColumn) int {
	for width := longestBar; width > shortestBar; width-- {
		used := -gap
		for _, c := range group {
			used += gap + c.withBar(width)
		}
		if used <= words.Columns {
			return width
		}
	}
	return shortestBar
}

func (c textColumn) withBar(barWidth int) int {
	if c.Kind == page.Bar {
		return max(c.width, c.text+1+barWidth)
	}
	return c.width
}

func textBlock(t *page.Table, group []textColumn, barWidth int) string {
	var out strings.Builder
	writeRow := func(cell func(textColumn) string) {
		line := ""
		for _, c := range group {
			text, width := cell(c), c.withBar(barWidth)
			switch {
			case c.Kind == page.Number:
				text = padLeft(text, width)
			case words.Width(text) > width:
				text = strings.Join(words.Wrap(text, width), "\n"+strings.Repeat(" ", words.Width(line)))
			default:
				text = padRight(text, width)
			}
			line += text + strings.Repeat(" ", gap)
		}
		out.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	writeRow(func(c textColumn) string { return c.Name })
	writeRow(func(c textColumn) string { return strings.Repeat("-", c.withBar(barWidth)) })
	longest := longestOfBars(t)
	for _, row := range t.Rows {
		writeRow(func(c textColumn) string {
			text := words.Printable(row[c.index].Text)
			if c.Kind == page.Bar {
				return padLeft(text, c.text) + " " + bar(row[c.index].Bar/longest, barWidth)
			}
			return text
		})
	}
	return out.String()
}

func longestOfBars(t *page.Table) float64 {
	longest := math.SmallestNonzeroFloat64
	for _, row := range t.Rows {
		for _, cell := range row {
			longest = max(longest, cell.Bar)
		}
	}
	return longest
}

// bar draws a share of width cells, to an eighth of a cell. Any share above 0 shows.
func bar(share float64, width int) string {
	if !(share > 0) {
		return ""
	}
	eighths := max(int(math.Round(min(share, 1)*float64(8*width))), 1)
	return strings.Repeat("█", eighths/8) + []string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}[eighths%8]
}
