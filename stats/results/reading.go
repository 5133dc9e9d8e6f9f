package results

// A Reading says how a user's table or list was read. It holds no path.
type Reading struct {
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
	// Columns are those that were read. There are none if
	// every cell was read.
	Columns []ReadColumn `json:"columns,omitempty"`
	// Rows counts the rows used.
	Rows int `json:"rows"`
	// Records counts the records, which exceed the rows under --column all.
	Records int `json:"records"`
	// Skipped lists all other rows.
	Skipped []SkippedRows `json:"skipped,omitempty"`
	// Warnings are sentences on what was ambiguous.
	Warnings []string `json:"warnings,omitempty"`
	// SHA256 is the hash of the file's bytes, in hexadecimal.
	SHA256 string `json:"sha256"`
}

// A ReadColumn is where one of the things that a command reads was found.
type ReadColumn struct {
	Field  string `json:"field"`            // such as "roll"
	Number int    `json:"number"`           // from 1
	Header string `json:"header,omitempty"` // the text above it, if any
}

// SkippedRows are those that were skipped for one reason.
type SkippedRows struct {
	// Reason is title, header, blank, comment, total or unused.
	Reason string `json:"reason"`
	Count  int    `json:"count"`
	// Lines are the numbers of the first five, and Texts their starts, unless they are blank.
	Lines []int    `json:"lines"`
	Texts []string `json:"texts,omitempty"`
}
