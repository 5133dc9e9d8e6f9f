package benchmarks

import (
	"github.com/gamesim/gamesim/internal/input"
	"github.com/gamesim/gamesim/reports/page"
	"github.com/gamesim/gamesim/stats/results"
)

// A File is a table or a list that a user brings: text in any common encoding,
// or a workbook. Only Path is required.
type File struct {
	Path string `json:"path"` // "-" is standard input
	// Column is a header, a number from 1, a list of these, or "all" for every cell.
	Column   string `json:"column,omitempty"`
	Sheet    string `json:"sheet,omitempty"` // a name, or a number from 1
	Encoding string `json:"encoding,omitempty"`
}

func (f File) source() input.Source { return input.Source(f) }

// flags returns the flags that say how the file is read.
func (f File) flags() (flags commandLine) {
	flags.set("--column", f.Column, "")
	flags.set("--sheet", f.Sheet, "")
	flags.set("--encoding", f.Encoding, "")
	return flags
}

// fact returns the line of a page that says how the file was read.
func (f File) fact(reading results.Reading) page.Fact {
	return page.Fact{Name: "File", Text: input.Name(f.Path) + ". " + input.Report{Reading: reading}.Describe()}
}
