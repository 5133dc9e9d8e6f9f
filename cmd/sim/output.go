package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/gamesim/gamesim/benchmarks"
	"github.com/gamesim/gamesim/internal/atomicfile"
	"github.com/gamesim/gamesim/internal/await"
	"github.com/gamesim/gamesim/internal/input"
	"github.com/gamesim/gamesim/internal/suggest"
	"github.com/gamesim/gamesim/internal/words"
	"github.com/gamesim/gamesim/reports"
	"github.com/gamesim/gamesim/stats/results"
)

// A delivery is where a result is to go.
type delivery struct {
	console
	format  string
	files   []string
	picture reports.Picture
	own     []ownFormat
	games   string // the path for --games
}

func extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

// delivery reads the output flags, and checks that every file can be written
// without harm to one of the inputs.
func (c *call) delivery(offered outputs, inputs []string) delivery {
	d := delivery{console: c.console, format: c.text("format", "table"), files: c.cli.StringSlice("out"), games: c.text("games", ""), own: offered.own}
	if formats := []string{"table", "json", "csv", "md"}; !slices.Contains(formats, d.format) {
		c.fail(suggest.Unknown("format", d.format, formats))
	}
	var written []string
	claim := func(flag, path string, extensions []string) {
		same := func(other string) bool {
			if other == input.Stdin {
				return isStdin(path)
			}
			return atomicfile.Same(path, other)
		}
		switch {
		case !slices.Contains(extensions, extension(path)):
			c.fail(fmt.Errorf("%s cannot write %s: end the name in %s", flag, path, words.Or(extensions)))
		case slices.ContainsFunc(inputs, same):
			c.fail(fmt.Errorf("%s is an input of this command, and %s would overwrite it: choose another name", path, flag))
		case slices.ContainsFunc(written, same):
			c.fail(fmt.Errorf("%s would be written twice: choose another name for one", path))
		case c.err == nil:
			c.fail(atomicfile.Check(path))
		}
		written = append(written, path)
	}
	for _, path := range d.files {
		claim("--out", path, offered.extensions())
	}
	if d.games != "" {
		claim("--games", d.games, []string{".csv", ".jsonl"})
	}
	d.picture = c.picture()
	if len(offered.charts) > 0 && slices.ContainsFunc(d.files, func(path string) bool { return extension(path) == ".png" || extension(path) == ".svg" }) {
		_, err := d.picture.Choose(offered.charts)
		c.fail(err)
	} else if d.picture != (reports.Picture{}) {
		c.fail(errors.New("--chart, --metric, --title and --size shape a picture, and none is written: add --out FILE.png"))
	}
	return d
}

// isStdin reports whether standard input was redirected from this file.
func isStdin(path string) bool {
	file, err := os.Stat(path)
	stdin, stdinErr := os.Stdin.Stat()
	return err == nil && stdinErr == nil && os.SameFile(file, stdin)
}

func (c *call) picture() reports.Picture {
	pic := reports.Picture{Chart: c.text("chart", ""), Metric: c.text("metric", ""), Title: c.text("title", "")}
	if size := c.text("size", ""); size != "" {
		width, height, _ := strings.Cut(strings.NewReplacer("X", "x", "×", "x").Replace(size), "x")
		pic.Width, _ = strconv.Atoi(width)
		pic.Height, _ = strconv.Atoi(height)
		if pic.Width <= 0 || pic.Height <= 0 {
			c.fail(fmt.Errorf("--size takes a width and a height in pixels, such as 1200x750, not %q", size))
		}
	}
	return pic
}

// deliverUnlessStopped lets an interrupt end the writing of a large answer.
// Trials that were played, and what an interrupt cut short, are always delivered.
func (d delivery) deliverUnlessStopped(ctx context.Context, r *results.Result) error {
	if r.State != nil || ctx.Err() != nil {
		return d.deliver(r)
	}
	_, err := await.Call(ctx, func() (struct{}, error) { return struct{}{}, d.deliver(r) })
	return err
}

// deliver writes the files and prints the result. What fails keeps nothing else from being done.
func (d delivery) deliver(r *results.Result) error {
	p, err := benchmarks.Page(r)
	if err != nil {
		return err
	}
	var faults []error
	for _, path := range d.files {
		if i := slices.IndexFunc(d.own, func(f ownFormat) bool { return f.extension == extension(path) }); i >= 0 {
			faults = append(faults, atomicfile.Write(path, func(w io.Writer) error { return d.own[i].write(w, r) }))
		} else if extension(path) == ".json" {
			faults = append(faults, atomicfile.Write(path, r.WriteJSON))
		} else {
			faults = append(faults, reports.Save(path, p, d.picture))
		}
	}
	switch d.format {
	case "table":
		err = reports.Text(d.stdout, p)
	case "md":
		err = reports.Markdown(d.stdout, p)
	case "json":
		err = r.WriteJSON(d.stdout)
	case "csv":
		err = reports.CSV(d.stdout, p)
		for _, warning := range r.Warnings { // a table of numbers has no room for them
			d.note("warning: " + warning)
		}
	}
	if err != nil && !closedPipe(err) {
		faults = append(faults, fmt.Errorf("cannot print the result: %w", err))
	}
	return errors.Join(faults...)
}

// writesData reports whether the result goes anywhere as JSON or CSV.
func (c *call) writesData() bool {
	isData := func(path string) bool { return extension(path) == ".json" || extension(path) == ".csv" }
	return isData("."+c.text("format", "table")) || slices.ContainsFunc(c.cli.StringSlice("out"), isData)
}
