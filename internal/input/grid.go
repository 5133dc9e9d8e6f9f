package input

import (
	"fmt"
	"math"
	"strings"
)

// What the callers of ReadGrid need to lay out a table themselves.

// Rational is [Cell.Float], and also reads a fraction such as -1/2 or 58%.
func (c Cell) Rational() (float64, error) {
	above, below, ok := c.fraction()
	if !ok {
		return c.Float()
	}
	numerator, err := above.Float()
	if err != nil {
		return 0, err
	}
	denominator, err := below.Float()
	switch {
	case err != nil:
		return 0, err
	case denominator == 0:
		return 0, fmt.Errorf("%s divides by zero", quote(c.Text))
	case math.IsInf(numerator/denominator, 0):
		return 0, fmt.Errorf("%s is too large", quote(c.Text))
	}
	return numerator / denominator, nil
}

// LooksRational tells whether the cell is written as a number or a fraction,
// even one that [Cell.Rational] refuses.
func (c Cell) LooksRational() bool {
	_, _, ok := c.fraction()
	return ok || c.numeric()
}

// fraction parts a cell at its slash, or reads a percentage as hundredths. It takes
// no spaces inside a part, since "1 100/3" may be a mixed number or two cells.
func (c Cell) fraction() (above, below Cell, ok bool) {
	top, bottom, ok := strings.Cut(strings.Replace(c.Text, "⁄", "/", 1), "/")
	if !ok {
		top, ok = strings.CutSuffix(c.Text, "%")
		bottom = "100"
	}
	above, below = Cell{strings.TrimSpace(top), c.mark}, Cell{strings.TrimSpace(bottom), c.mark}
	return above, below, ok && above.numeric() && below.numeric() && !strings.Contains(above.Text+below.Text, " ")
}

// LabelsTotal tells whether the cell is a label such as "Total" or "Mean".
func (c Cell) LabelsTotal() bool {
	return c.Text != "" && !strings.ContainsAny(c.Text, "-_0123456789") && request{}.isTotal(row{cells: []Cell{c}})
}

// SetAside notes that a row which ReadGrid gave held no data.
func (r *Report) SetAside(reason Reason, record Record) {
	r.Rows--
	r.Records--
	r.skip(reason, row{line: record.Line, cells: record.Cells})
}

// Fault words an error at a line of the file at path, as the reading would have.
func (r Report) Fault(path string, line int, err error) error {
	return r.locate(path, lineError{line, err})
}
