package input

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// The labels of a row that sums up a table. The second kind may be names too:
// Середнє is a town.
var (
	totalWords   = []string{"total", "totals", "subtotal", "gesamt", "разом", "всього", "усього", "итого", "всего"}
	summaryWords = []string{"sum", "mean", "average", "avg", "median", "summe", "сума", "підсумок", "середнє", "итог", "сумма", "среднее"}
)

// isTotal tells whether a row begins with a label such as "Total".
func (q request) isTotal(r row) bool {
	label := r.cells[slices.IndexFunc(r.cells, func(c Cell) bool { return c.Text != "" })]
	if len(label.Text) < 3 || len(label.Text) > 60 || label.Text[0] <= '9' {
		return false
	}
	word := strings.TrimPrefix(strings.ToLower(label.Text), "grand ")
	rest := ""
	if end := strings.IndexFunc(word, func(r rune) bool { return !unicode.IsLetter(r) }); end >= 0 {
		word, rest = word[:end], word[end:]
	}
	if slices.Contains(totalWords, word) {
		return !strings.ContainsFunc(rest, unicode.IsLetter) || !q.accepts(label)
	}
	return slices.Contains(summaryWords, word) && !q.accepts(label)
}

// runningSum notices a total that has no label.
type runningSum struct {
	before, last float64
	values       int
}

func (s *runningSum) add(c Cell) {
	s.before, s.last = s.before+s.last, 0
	if c.Text == "" || c.Text[0] > '9' {
		return
	}
	if n, err := c.Int(); err == nil {
		s.last = float64(n)
		s.values++
	}
}

// endsInTotal leaves out short columns, which add up by chance.
func (s runningSum) endsInTotal() bool { return s.values > 4 && s.last > 0 && s.last == s.before }

// footnote notices rows of one cell that end a wider table after a gap, such as
// "Source: GeoNames", which passes for a name.
type footnote struct {
	possible bool // the table is wider
	line     int  // where they begin, or 0
	text     string
}

func (n *footnote) see(r row, above int) {
	switch {
	case !n.possible:
	case r.filled() > 1:
		n.line = 0
	case n.line == 0 && above > 0 && r.line > above+1:
		n.line, n.text = r.line, r.text()
	}
}

// numberDoubt warns once of a number such as 1,234 or 1.000, whose reading as a
// whole number rests on the rest of the file.
type numberDoubt struct{ warned bool }

func (d *numberDoubt) see(c Cell, line int, report *Report) {
	size := len(c.Text)
	if d.warned || c.mark == 0 || size < 5 || c.Text[size-4] != '.' && c.Text[size-4] != ',' {
		return
	}
	if n, _ := parseNumber(c.Text); n.ambiguous {
		if value, err := c.Int(); err == nil {
			d.warned = true
			report.warn(fmt.Sprintf("%s on %s %d was read as %d. If that is wrong, save the numbers without separators.",
				quote(c.Text), report.unit(), line, value))
		}
	}
}
