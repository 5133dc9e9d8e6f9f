package reports

import (
	"math"
	"slices"
	"strings"

	"github.com/gamesim/gamesim/internal/words"
	"github.com/gamesim/gamesim/reports/page"
)

const (
	gap         = 2  // between columns
	shortestBar = 10 // the least room for a table's longest bar
	longestBar  = 40
	longestName = 48 // of all the text that names a row; longer text wraps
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
// each of which repeats the columns that name the rows.
func textTable(t *page.Table) string {
	columns, keys := make([]textColumn, len(t.Columns)), 1
	if t.Paired {
		keys = 2
	}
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
		if i < keys && c.Kind == page.Text {
			column.width = min(column.width, longestName/keys)
		}
		columns[i] = column
	}
	groups := groupColumns(columns, keys)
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
func groupColumns(columns []textColumn, keys int) (groups [][]textColumn) {
	if len(columns) < keys {
		return nil
	}
	names, namesWidth := slices.Clip(columns[:keys]), -gap
	for _, c := range names {
		namesWidth += gap + c.width
	}
	group, used := names, namesWidth
	for i, c := range columns[keys:] {
		wraps := keys+i == len(columns)-1 && c.Kind == page.Text
		needs := c.width
		if wraps {
			needs = min(needs, shortestRun)
		}
		if next := keys + i + 1; next < len(columns) && columns[next].Follows {
			needs += gap + columns[next].width
		}
		if used+gap+needs > words.Columns && len(group) > keys && !c.Follows {
			groups, group, used = append(groups, group), names, namesWidth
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
		cells, height := make([][]string, len(group)), 1
		for i, c := range group {
			cells[i] = words.Fold(cell(c), c.withBar(barWidth))
			height = max(height, len(cells[i]))
		}
		for row := range height {
			line := ""
			for i, c := range group {
				text, pad := "", padRight
				if row < len(cells[i]) {
					text = cells[i][row]
				}
				if c.Kind == page.Number {
					pad = padLeft
				}
				line += pad(text, c.withBar(barWidth)) + strings.Repeat(" ", gap)
			}
			out.WriteString(strings.TrimRight(line, " ") + "\n")
		}
	}
	writeRow(func(c textColumn) string { return c.Name })
	writeRow(func(c textColumn) string { return strings.Repeat("-", c.withBar(barWidth)) })
	longest := longestOfBars(t)
	for _, row := range t.Rows {
		filled := func(c textColumn) bool { return row[c.index].Text != "" }
		if len(group) < len(row) && !slices.ContainsFunc(group[1:], filled) {
			continue // it has nothing in this block
		}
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
