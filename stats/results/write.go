package results

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
)

// WriteJSON writes the result in its saved form. Equal results give equal bytes.
func (r *Result) WriteJSON(w io.Writer) error {
	// The outer fields hide those of the Result, and keep their places. Unlike
	// a tag, a pointer can tell 0 trials played from none planned.
	saved := struct {
		Format  int             `json:"format"`
		Kind    string          `json:"kind"`
		Version string          `json:"sim_version"`
		Config  json.RawMessage `json:"config,omitempty"`
		Seed    *uint64         `json:"seed,omitempty"`
		Planned int64           `json:"planned,omitempty"`
		Played  *int64          `json:"played,omitempty"`
		*Result
	}{r.Format, r.Kind, r.Version, r.Config, r.Seed, r.Planned, nil, r}
	if r.Planned > 0 {
		saved.Played = &r.Played
	}
	compact, err := json.Marshal(saved)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(w)
	layOut(out, compact, 0)
	out.WriteByte('\n')
	return out.Flush()
}

// MarshalJSON writes an object with a member for each metric.
func (ms Metrics) MarshalJSON() ([]byte, error) {
	members := make([][]byte, len(ms))
	for i := range ms {
		name, _ := json.Marshal(ms[i].Name)
		value, err := json.Marshal(&ms[i])
		if err != nil {
			return nil, err
		}
		members[i] = append(append(name, ':'), value...)
	}
	return append(append([]byte{'{'}, bytes.Join(members, []byte{','})...), '}'), nil
}

// deepest is the depth below which JSON is not laid out: a large strategy tree
// would be mostly indentation.
const deepest = 8

// layOut indents one value of compact JSON. Unlike json.Indent it keeps an
// array of small things, such as a histogram, on one line.
func layOut(out *bufio.Writer, value []byte, depth int) {
	parts, long := split(value)
	if len(parts) == 0 || depth >= deepest || value[0] == '[' && !long {
		out.Write(value)
		return
	}
	newLine := func(depth int) {
		out.WriteByte('\n')
		out.Write(bytes.Repeat([]byte("  "), depth))
	}
	out.WriteByte(value[0])
	for i, part := range parts {
		if i > 0 {
			out.WriteByte(',')
		}
		newLine(depth + 1)
		if value[0] == '{' {
			colon := stringEnd(part, 0) + 1
			out.Write(part[:colon+1])
			out.WriteByte(' ')
			part = part[colon+1:]
		}
		layOut(out, part, depth+1)
	}
	newLine(depth)
	out.WriteByte(value[len(value)-1])
}

// split returns the elements or members of a compact JSON value, and whether
// it holds objects or sentences, which read better one a line.
func split(value []byte) (parts [][]byte, long bool) {
	if len(value) <= 2 || value[0] != '{' && value[0] != '[' {
		return nil, false
	}
	start, depth := 1, 0
	for i := 1; i < len(value); i++ {
		switch c := value[i]; {
		case c == '"':
			end := stringEnd(value, i)
			long, i = long || end-i > 40, end
		case c == '{' || c == '[':
			depth, long = depth+1, long || c == '{'
		case depth == 0 && (c == ',' || i == len(value)-1):
			parts, start = append(parts, value[start:i]), i+1
		case c == '}' || c == ']':
			depth--
		}
	}
	return parts, long
}

// stringEnd returns the place of the quote that closes the string opened at start.
func stringEnd(data []byte, start int) int {
	for i := start + 1; ; i++ {
		switch data[i] {
		case '\\':
			i++
		case '"':
			return i
		}
	}
}
