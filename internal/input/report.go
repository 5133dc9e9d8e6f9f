package input

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gamesim/gamesim/internal/words"
)

// Report says how a file was read. It holds no path.
type Report struct {
	// Format is "text" or "xlsx".
	Format string `json:"format"`
	// Encoding is that of a text, such as "UTF-8".
	Encoding string `json:"encoding,omitempty"`
	// EncodingGuessed is set if neither the file nor --encoding settled it.
	EncodingGuessed bool `json:"encoding_guessed,omitempty"`
	// Separator is "comma", "semicolon", "tab", "bar", "space", the character
	// that a sep= line gives, or "" for one value a line.
	Separator string `json:"separator,omitempty"`
	// Sheet is the name of the workbook's sheet.
	Sheet string `json:"sheet,omitempty"`
	// Columns are those read, in the order of the fields. There are none if
	// every cell was read.
	Columns []Column `json:"columns,omitempty"`
	// Rows counts the rows used.
	Rows int `json:"rows"`
	// Records counts the records, which exceed the rows under --column all.
	Records int `json:"records"`
	// Skipped lists all other rows.
	Skipped []Skipped `json:"skipped,omitempty"`
	// Warnings are sentences on what was ambiguous. Describe leaves them out.
	Warnings []string `json:"warnings,omitempty"`
	// SHA256 is the hash of the file's bytes, in hexadecimal.
	SHA256 string `json:"sha256"`

	// otherSheets is advice for when the sheet was chosen among several.
	otherSheets string
}

// Column is where a field was found.
type Column struct {
	// Field is the What of the field.
	Field string `json:"field"`
	// Number counts from 1.
	Number int `json:"number"`
	// Header is the text above the column, if any.
	Header string `json:"header,omitempty"`
}

// Reason is why a row was skipped.
type Reason string

// The reasons to skip a row.
const (
	Title   Reason = "title"   // above the header or the data
	Header  Reason = "header"  // also where it is repeated
	Blank   Reason = "blank"   // nothing but spaces and separators
	Comment Reason = "comment" // also a sep= line, a code fence or a ruled line
	Total   Reason = "total"   // a labelled sum or mean below the data
	Unused  Reason = "unused"  // below the data, and empty in the columns read
)

// Skipped is the rows that were skipped for one reason.
type Skipped struct {
	// Reason is why.
	Reason Reason `json:"reason"`
	// Count is how many.
	Count int `json:"count"`
	// Lines are the numbers of the first five.
	Lines []int `json:"lines"`
	// Texts are the starts of those lines, unless they are blank.
	Texts []string `json:"texts,omitempty"`
}

func (r *Report) warn(sentence string) { r.Warnings = append(r.Warnings, sentence) }

func (r *Report) skip(reason Reason, skipped row) {
	i := slices.IndexFunc(r.Skipped, func(s Skipped) bool { return s.Reason == reason })
	if i < 0 {
		i, r.Skipped = len(r.Skipped), append(r.Skipped, Skipped{Reason: reason})
	}
	s := &r.Skipped[i]
	if s.Count++; s.Count > 5 {
		return
	}
	if s.Lines = append(s.Lines, skipped.line); reason != Blank {
		s.Texts = append(s.Texts, strings.Clone(shorten(skipped.text())))
	}
}

// unit is the word for what has a number in the file.
func (r Report) unit() string {
	if r.Format == "xlsx" {
		return "row"
	}
	return "line"
}

// Describe says in one or two sentences how the file was read. It quotes the
// rows that were skipped, so that a value taken for a header shows.
func (r Report) Describe() string {
	text := "Read " + words.Of(r.Rows, "row", "rows") + " of "
	if r.Format == "xlsx" {
		text += "sheet " + quote(r.Sheet)
	} else {
		if r.Separator != "" {
			text += words.Printable(r.Separator) + "-separated "
		}
		if text += r.Encoding + " text"; r.EncodingGuessed {
			text += " (a guess; see --encoding)"
		}
	}
	var columns []string
	for _, c := range r.Columns {
		column := fmt.Sprintf("the %s from column %d", c.Field, c.Number)
		if c.Header != "" {
			column += " (" + quote(c.Header) + ")"
		}
		columns = append(columns, column)
	}
	switch {
	case r.Format != "xlsx" && r.Separator == "":
		text += ", one value a line"
	case len(columns) > 0:
		text += ": " + words.And(columns)
	case r.Records != r.Rows:
		text += ": all " + words.Of(r.Records, "cell", "cells")
	}
	var skipped []string
	for _, s := range r.Skipped {
		skipped = append(skipped, s.describe(r.unit()))
	}
	if len(skipped) > 0 {
		text += ". Skipped " + words.And(skipped)
	}
	return text + "."
}

func (s Skipped) describe(unit string) string {
	text := words.Of(s.Count, string(s.Reason)+" row", string(s.Reason)+" rows")
	var places []string
	for i := range min(len(s.Lines), len(s.Texts)) {
		places = append(places, unit+" "+strconv.Itoa(s.Lines[i])+": "+quote(s.Texts[i]))
	}
	if len(places) == 0 {
		return text
	}
	if s.Count > len(places) {
		places = append(places, "…")
	}
	return text + " (" + strings.Join(places, "; ") + ")"
}
