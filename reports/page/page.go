// Package page describes findings, tables and charts as plain data. The
// package reports draws them. All text is plain: nothing in it is markup.
package page

// A Page presents one result.
type Page struct {
	Title    string
	Facts    []Fact   // the set-up
	Findings []string // a sentence or two each
	Tables   []Table
	// Tests lists the tests that Tables leaves out. Only a report shows them.
	Tests    []Table
	Charts   []Chart // the first is the default picture
	Listings []Listing
	Warnings []string
	// Command repeats the run, if the command line can.
	Command string

	// Data is the main table with plain, unrounded numbers, for CSV.
	Data Table
	// Graph is set for a result that is a tree or a network.
	Graph *Graph
}

// A Fact is one named line about the set-up.
type Fact struct{ Name, Text string }

// A Listing is lines that are shown as they are, however long.
type Listing struct {
	Title string
	Lines []string
}

// A Table has a cell for each column in every row. The first column names the rows.
type Table struct {
	Title   string
	Columns []Column
	// Paired says that it takes the first two columns to name a row.
	Paired bool
	Rows   [][]Cell
	Note   string
}

// A Column heads one column of a table.
type Column struct {
	Name string
	Kind ColumnKind
	// Follows says that it means nothing apart from the column before it.
	Follows bool
}

// A ColumnKind says how a column's cells are set.
type ColumnKind int

// The kinds of column.
const (
	Text   ColumnKind = iota // to the left
	Number                   // to the right
	Bar                      // a number, and after it a bar
)

// A Cell is one entry of a table.
type Cell struct {
	Text string
	// Bar is the length of the bar in a [Bar] column, on any scale that is
	// the same for the whole table.
	Bar float64
}

// AddRow appends a row of cells without bars.
func (t *Table) AddRow(texts ...string) {
	row := make([]Cell, len(texts))
	for i, text := range texts {
		row[i].Text = text
	}
	t.Rows = append(t.Rows, row)
}

// A Chart is one picture.
type Chart struct {
	Name   string // by which a user chooses it, together with Metric
	Metric string
	Kind   ChartKind
	Title  string
	// Subtitle says where the figures come from.
	Subtitle string
	X, Y     Axis
	Series   []Series
	// Grids are the panels of a Heat chart, and Scale says what their colours stand for.
	Grids []Grid
	Scale Axis
}

// A ChartKind says how a chart's series are drawn.
type ChartKind int

// The kinds of chart.
const (
	// Bars stands a bar on each X. Where bars would be too thin, lines are drawn.
	Bars ChartKind = iota
	// Lines joins each series' points.
	Lines
	// Ranking gives each series a row, from the top down, with its one point's
	// value along the X axis.
	Ranking
	// Boxes is like Ranking, for series of five points: a low whisker, three quartiles and a high whisker.
	Boxes
	// Heat colours the squares of grids. Where some values are negative, 0 is the middle of the scale.
	Heat
	// Curves is like Lines, with a band in place of error bars.
	Curves
)

// A Grid is a matrix, or without names a map with square tiles.
type Grid struct {
	Title         string
	Rows, Columns []string
	Squares       [][]Square // by row, from the top
}

// A Square is one entry of a [Grid].
type Square struct {
	Value float64
	Text  string // written in it where there is room
	Void  bool   // it has no value, like a wall
}

// An Axis is one side of a chart.
type Axis struct {
	Label string
	Whole bool   // only whole numbers get ticks
	Log   bool   // equal ratios take equal room; all values are positive
	Zero  bool   // 0 is within it, and marked by a line
	Ticks []Tick // if not empty, these replace the numbers
}

// A Tick is a labelled place on an axis.
type Tick struct {
	At    float64
	Label string
}

// A Series is a named list of points, in order of X.
type Series struct {
	Name   string
	Points []Point
	// Expected is what a model predicts for the Points. It is drawn over them.
	Expected []Point
}

// A Point is a value, at X, with an error bar from Low to High if these differ.
type Point struct {
	X, Value  float64
	Low, High float64
}

// A Graph is a set of labelled nodes with arrows between them.
type Graph struct {
	Nodes []Node
	Edges []Edge
}

// A Node is a box in a graph. Its label may have several lines.
type Node struct {
	Label  string
	Marked bool // drawn filled
}

// An Edge is an arrow between two nodes, given by their places in Graph.Nodes.
type Edge struct {
	From, To int
	Label    string
}
