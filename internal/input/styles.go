package input

import (
	"encoding/xml"
	"math"
	"strconv"
	"strings"
	"time"
)

// loadStyles notes which styles show a number as a date or a time, so that a
// column of dates does not pass for rolls or counts.
func (b *workbook) loadStyles(part string) error {
	custom := map[int]bool{}
	inCellStyles := false
	return b.elements(part, func(e xml.StartElement) {
		id, _ := strconv.Atoi(attribute(e, "numFmtId"))
		switch e.Name.Local {
		case "numFmt":
			custom[id] = isDateFormat(attribute(e, "formatCode"))
		case "cellXfs", "cellStyleXfs":
			inCellStyles = e.Name.Local == "cellXfs"
		case "xf":
			isDate, isCustom := custom[id]
			if !isCustom {
				isDate = id >= 14 && id <= 22 || id >= 45 && id <= 47 // ECMA-376 part 1, 18.8.30
			}
			if inCellStyles {
				b.dates = append(b.dates, isDate)
			}
		}
	})
}

// isDateFormat looks for the letters of a date or a time outside the quoted,
// bracketed and escaped parts of a number format.
func isDateFormat(code string) bool {
	for i := 0; i < len(code); i++ {
		switch code[i] {
		case '\\', '_', '*':
			i++
		case '"':
			i += 1 + strings.IndexByte(code[i+1:], '"')
		case '[':
			end := strings.IndexByte(code[i:], ']')
			if end < 0 {
				return false
			}
			i += end
		case 'y', 'm', 'd', 'h', 's', 'Y', 'M', 'D', 'H', 'S':
			return true
		}
	}
	return false
}

// showNumber writes a cell's number to the 15 digits that a spreadsheet shows,
// so that a calculated 3.0000000000000004 is 3.
func (b *workbook) showNumber(text, style string) string {
	value, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return text
	}
	const lastDay = 2_958_465 // 9999-12-31
	if i, _ := strconv.Atoi(style); i >= 0 && i < len(b.dates) && b.dates[i] && value >= 0 && value <= lastDay {
		start := time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC)
		if b.from == 1904 {
			start = time.Date(1904, 1, 1, 0, 0, 0, 0, time.UTC)
		}
		moment := time.Unix(start.Unix()+int64(math.Round(value*24*60*60)), 0).UTC()
		return strings.TrimSuffix(moment.Format(time.DateTime), " 00:00:00")
	}
	if allDigits(text) {
		return text
	}
	return strconv.FormatFloat(value, 'g', 15, 64)
}
