// Package csvtext writes text into CSV so that a spreadsheet keeps it as text.
package csvtext

import "strings"

// Append adds text to a line as one field. Text that a spreadsheet would run
// as a formula gets an apostrophe in front.
func Append(line []byte, text string) []byte {
	if wouldRun(text) {
		text = "'" + text
	}
	// Semicolons and tabs separate cells in some locales, so they are quoted too.
	if !strings.ContainsAny(text, ",;\t\"\r\n") {
		return append(line, text...)
	}
	return append(append(append(line, '"'), strings.ReplaceAll(text, `"`, `""`)...), '"')
}

// Bare returns a field's text without the apostrophe that Append put in front.
func Bare(text string) string {
	if rest, marked := strings.CutPrefix(text, "'"); marked && wouldRun(rest) {
		return rest
	}
	return text
}

func wouldRun(text string) bool {
	start := strings.TrimLeft(text, " ")
	return start != "" && strings.IndexByte("=+-@\t\r\n", start[0]) >= 0
}
