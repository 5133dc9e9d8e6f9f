package reports

import (
	"bufio"
	"io"

	"github.com/gamesim/gamesim/internal/csvtext"
	"github.com/gamesim/gamesim/reports/page"
)

// CSV writes the page's Data. Text that a spreadsheet would run as a formula
// gets an apostrophe in front.
func CSV(w io.Writer, p *page.Page) error {
	out := bufio.NewWriter(w)
	writeRow := func(cell func(column int) (text string, kind page.ColumnKind)) {
		line := out.AvailableBuffer()
		for i := range p.Data.Columns {
			if i > 0 {
				line = append(line, ',')
			}
			if text, kind := cell(i); kind == page.Text {
				line = csvtext.Append(line, text)
			} else {
				line = append(line, text...)
			}
		}
		out.Write(append(line, '\n'))
	}
	writeRow(func(i int) (string, page.ColumnKind) { return p.Data.Columns[i].Name, page.Text })
	for _, row := range p.Data.Rows {
		writeRow(func(i int) (string, page.ColumnKind) { return row[i].Text, p.Data.Columns[i].Kind })
	}
	return out.Flush()
}
