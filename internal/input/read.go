package input

import (
	"context"
	"errors"
	"fmt"
)

// Source is a file and the flags that say how to read it, as they were typed.
type Source struct {
	// Path is the file, or Stdin.
	Path string
	// Column is "all", or a list with a name or a number from 1 for each field,
	// parted by commas. An empty entry leaves an optional field out. Fields past
	// the end of the list are found by their headers.
	Column string
	// Sheet is the name of a workbook's sheet, or its number from 1.
	Sheet string
	// Encoding is the name of a text's encoding.
	Encoding string
}

// Field is a column that a caller looks for.
type Field struct {
	// What is its name in messages, such as "roll".
	What string
	// Names are the headers that identify its column. Case, underscores, the shape
	// of an apostrophe and a unit in brackets do not matter, and a header made only
	// of such names counts.
	Names []string
	// Accept tells whether a cell is a value of the field. It never sees an
	// empty cell. If it is nil, all cells are values.
	Accept func(Cell) bool
	// Optional allows the file to lack the column. The first field may not be.
	Optional bool
	// Listed, on the only required field, reads a file that is a single row of
	// its values, more than there are fields, as --column all does.
	Listed bool
}

func (f Field) accepts(c Cell) bool { return c.Text != "" && (f.Accept == nil || f.Accept(c)) }

// Record is one row of data.
type Record struct {
	// Line is the line on which it begins, or its row in a sheet, from 1.
	Line int
	// Cells has a cell for each field, which is empty for an absent one. The
	// slice is reused for the next record; the texts stay valid.
	Cells []Cell
}

// Read finds the fields in a file and calls each for every record, in order.
//
// A record with a cell that Accept refuses still goes to each, which can say
// best what is wrong; if each returns nil, Read fails with a plainer message.
// Errors name the file and the line. A file without records is an error. If ctx
// ends the reading, the error is that of ctx.
func Read(ctx context.Context, src Source, fields []Field, each func(Record) error) (Report, error) {
	req, err := newRequest(src.Column, fields)
	if err != nil {
		return Report{}, err
	}
	return readSource(ctx, src, req, func(rows table, report *Report) error {
		return readRecords(rows, req, len(fields), report, each)
	})
}

// ReadGrid calls each for every row of a file that is not blank or a comment,
// with all its cells up to the last that is not empty. It looks for no header.
func ReadGrid(ctx context.Context, src Source, each func(Record) error) (Report, error) {
	req, err := gridRequest(src.Column)
	if err != nil {
		return Report{}, err
	}
	return readSource(ctx, src, req, func(rows table, report *Report) error { return readRows(rows, report, each) })
}

// ReadGridOf is ReadGrid for the bytes of a file that was read already.
func ReadGridOf(ctx context.Context, path string, data []byte, each func(Record) error) (Report, error) {
	req, _ := gridRequest("")
	return readData(ctx, Source{Path: path}, data, req, func(rows table, report *Report) error { return readRows(rows, report, each) })
}

func gridRequest(column string) (request, error) {
	req, err := newRequest(column, []Field{{What: "number", Accept: Cell.LooksRational}})
	if err != nil || req.picks != nil {
		return req, errors.New("--column does not apply here: the whole table is read")
	}
	req.all, req.grid = true, true
	return req, nil
}

func readSource(ctx context.Context, src Source, req request, read func(table, *Report) error) (report Report, err error) {
	if src.Encoding != "" {
		if _, err := findCharset(src.Encoding); err != nil {
			return report, err
		}
	}
	data, err := ReadFile(ctx, src.Path)
	if err != nil {
		return report, err
	}
	return readData(ctx, src, data, req, read)
}

func readData(ctx context.Context, src Source, data []byte, req request, read func(table, *Report) error) (report Report, err error) {
	rows, err := open(ctx, data, src, req, &report)
	if err == nil {
		err = read(rows, &report)
	}
	if err == nil {
		return report, nil
	}
	if ctx.Err() != nil {
		return report, ctx.Err()
	}
	return report, report.locate(src.Path, err)
}

// locate words a fault with its place, and with what else may have caused it.
func (r Report) locate(path string, err error) error {
	place := Name(path)
	if r.Sheet != "" {
		place += ", sheet " + quote(r.Sheet)
	}
	if fault, ok := err.(lineError); ok {
		place, err = fmt.Sprintf("%s, %s %d", place, r.unit(), fault.line), fault.err
	}
	if r.otherSheets != "" {
		err = fmt.Errorf("%w (%s)", err, r.otherSheets)
	}
	if r.EncodingGuessed {
		err = fmt.Errorf("%w (read as %s; if that is wrong, set --encoding)", err, r.Encoding)
	}
	return fmt.Errorf("%s: %w", place, err)
}

var errEmpty = errors.New("it is empty")

func readRows(rows table, report *Report, each func(Record) error) error {
	var doubt numberDoubt
	for r, err := range rows {
		switch {
		case err != nil:
			return err
		case r.cut:
			return lineError{r.line, fmt.Errorf("it has more than the limit of %d cells", MaxColumns)}
		case r.skip != "":
			report.skip(r.skip, r)
			continue
		}
		for r.cells[len(r.cells)-1].Text == "" {
			r.cells = r.cells[:len(r.cells)-1]
		}
		for _, cell := range r.cells {
			doubt.see(cell, r.line, report)
		}
		if err := each(Record{r.line, r.cells}); err != nil {
			return lineError{r.line, err}
		}
		report.Rows++
		report.Records++
	}
	if report.Rows == 0 {
		return errEmpty
	}
	return nil
}
