package main

import (
	"cmp"
	"io"
	"slices"
	"strings"

	"github.com/gamesim/gamesim/benchmarks"
	"github.com/gamesim/gamesim/internal/words"
	"github.com/gamesim/gamesim/reports/page"
	"github.com/gamesim/gamesim/stats/results"
)

// The flags that several commands share. Each command offers only those that it uses.

const oneFile = "takes one file: leave the other out"

func trialsFlag(usage string) flag {
	return flag{name: "n", value: "N", usage: usage + "; 10_000 and 1e4 work too"}
}

func seedFlag() flag {
	return flag{name: "seed", value: "S", usage: "repeat a run; without it, one is drawn and printed"}
}

func workersFlag() flag {
	return flag{name: "workers", value: "W", usage: "cores to use (default: all); never changes a result"}
}

func moveTimeoutFlag() flag {
	return flag{name: "move-timeout", value: "D", usage: "the time that an exec: agent has for a move, such as 500ms or 2m (default " +
		benchmarks.DefaultMoveTimeout.String() + ")"}
}

func timeLimitFlag(search, otherwise string) flag {
	return flag{name: "time-limit", value: "D", usage: "stop " + search + " after so long, such as 30s or 5m, and take the best so far (default " + otherwise + ")"}
}

// searchFlags are for commands that search.
func searchFlags(limit string, more ...flag) flagGroup {
	return flagGroup{"Search", append([]flag{timeLimitFlag("the search", limit)}, more...)}
}

func quietFlag() flag { return flag{name: "quiet", usage: "show no progress bar"} }

func alphaFlag(otherwise string) flag {
	return flag{name: "alpha", value: "A", usage: "the level of all tests taken together (default " + otherwise + ")"}
}

func strictFlag() flag {
	return flag{name: "strict", usage: "exit with code 3 if a test finds a difference"}
}

func testFlags(alpha string) []flag { return []flag{alphaFlag(alpha), strictFlag()} }

func sweepFlag(what string) flag {
	return flag{name: "sweep", value: "NAME=A..B", once: "a run sweeps one name: write the other's values out as a list",
		usage: "repeat each " + what + " that holds {NAME}, and draw a curve; also NAME=a,b,c and NAME=0..1..0.25"}
}

// sweep reads that flag.
func (c *call) sweep() (s benchmarks.Sweep) {
	if c.has("sweep") {
		var err error
		s, err = benchmarks.ParseSweep(c.text("sweep", ""))
		c.fail(err)
	}
	return s
}

// longRunFlags are for commands that sample.
func longRunFlags() flagGroup {
	return flagGroup{"Long runs", []flag{
		{name: "checkpoint", value: "FILE", once: oneFile, usage: "save every few seconds, and go on from there when run again"},
		{name: "shard", value: "I/N", usage: "run only part I of N, from 0, for sim merge; needs --seed"},
	}}
}

// gameFlags are for commands whose trials are games.
func gameFlags() []flag {
	return []flag{
		{name: "games", value: "FILE", once: oneFile, usage: "write a row for every game, as .csv or .jsonl"},
		{name: "show", value: "K", usage: "print only game K of the run (from 0), move by move"},
		timingFlag(),
	}
}

func timingFlag() flag {
	return flag{name: "timing", usage: "add the run's speed, and each agent's time a move"}
}

// fileFlags are for commands that read a user's table or list.
func fileFlags() flagGroup {
	return flagGroup{"File", []flag{
		{name: "column", value: "C", once: "takes one list: write --column A,B", usage: "a header, a number from 1, a list of these, or all for every cell"},
		{name: "sheet", value: "S", usage: "a workbook's sheet, by name or number"},
		{name: "encoding", value: "E", usage: "such as utf-8 or windows-1251, where the guess is wrong"},
	}}
}

// file reads the flags of fileFlags.
func (c *call) file(path string) benchmarks.File {
	return benchmarks.File{Path: path, Column: c.text("column", ""), Sheet: c.text("sheet", ""), Encoding: c.text("encoding", "")}
}

// outputs says what a command's result can be written as, beyond JSON, CSV and documents.
type outputs struct {
	charts []page.Chart // without data
	// chartsVary says that the charts are known only from the result.
	chartsVary bool
	graph      bool
	folder     bool
	own        []ownFormat
	// failure, if not nil, says why a result fails under --strict, in place of its tests.
	failure func(*results.Result) error
}

func (o outputs) hasCharts() bool { return len(o.charts) > 0 || o.chartsVary }

// An ownFormat is a kind of file that is made from the result, and not from its page.
type ownFormat struct {
	extension string
	write     func(io.Writer, *results.Result) error
}

func (o outputs) extensions() []string {
	extensions := []string{".json", ".csv", ".md", ".html", ".pdf"}
	if o.hasCharts() {
		extensions = append(extensions, ".png", ".svg")
	}
	if o.graph {
		extensions = append(extensions, ".dot")
	}
	for _, f := range o.own {
		extensions = append(extensions, f.extension)
	}
	if o.folder {
		extensions = append(extensions, "/")
	}
	return extensions
}

// flags returns the flags of the output, followed by more.
func (o outputs) flags(more ...flag) flagGroup {
	flags := []flag{
		{name: "format", value: "F", choices: formats, usage: "print a table (default), json, csv or md"},
		{name: "out", aliases: []string{"o", "plot"}, value: "FILE", many: true,
			usage: "also write a file, as " + strings.Replace(words.Or(o.extensions()), "/", "DIR/", 1) + "; may be repeated"},
	}
	if o.hasCharts() {
		var names, metrics []string
		for _, c := range o.charts {
			names, metrics = appendNew(names, c.Name), appendNew(metrics, c.Metric)
		}
		flags = append(flags,
			flag{name: "chart", value: "NAME", usage: "what a picture shows: " + withDefault(names)},
			flag{name: "metric", value: "NAME", usage: "its metric: " + withDefault(metrics)},
			flag{name: "title", value: "TEXT", usage: "its title"},
			flag{name: "size", value: "WxH", usage: "its size in pixels, such as 1200x750"})
	}
	return flagGroup{"Output", append(flags, more...)}
}

func appendNew(list []string, item string) []string {
	if item == "" || slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}

// withDefault lists choices, of which the first is the default.
func withDefault(choices []string) string {
	if len(choices) < 2 {
		return cmp.Or(strings.Join(choices, ""), "one that the result has")
	}
	return words.Or(append([]string{choices[0] + " (default)"}, choices[1:]...))
}
