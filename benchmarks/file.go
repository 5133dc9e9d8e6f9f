package benchmarks

import "github.com/gamesim/gamesim/internal/input"

// A File is a table or a list that a user brings: text in any common encoding,
// or a workbook. Only Path is required.
type File struct {
	Path string `json:"path"` // "-" is standard input
	// Column is a header, a number from 1, a list of these, or "all" for every cell.
	Column   string `json:"column,omitempty"`
	Sheet    string `json:"sheet,omitempty"` // a name, or a number from 1
	Encoding string `json:"encoding,omitempty"`
}

// A Reading says how a [File] was read: its encoding, its columns, and the rows
// that were used and skipped.
type Reading = input.Report

func (f File) source() input.Source { return input.Source(f) }

// flags returns the flags that say how the file is read.
func (f File) flags() (flags []string) {
	for _, flag := range [][]string{{"--column", f.Column}, {"--sheet", f.Sheet}, {"--encoding", f.Encoding}} {
		if flag[1] != "" {
			flags = append(flags, flag...)
		}
	}
	return flags
}
