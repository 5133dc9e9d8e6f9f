package results

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// Parse reads a result as [Result.WriteJSON] wrote it. It refuses one that is
// cut short, damaged or of a newer format.
func Parse(data []byte) (*Result, error) {
	if len(bytes.TrimSpace(data)) == 0 {
		return nil, errors.New("it is empty")
	}
	// A newer format may give any field another type, so it is looked at first.
	var head struct {
		Format *int `json:"format"`
	}
	err := Decode(data, &head)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		if strings.HasPrefix(syntax.Error(), "unexpected end") {
			return nil, errors.New("it is cut short: save it again")
		}
		line := 1 + bytes.Count(data[:max(syntax.Offset-1, 0)], []byte{'\n'})
		return nil, fmt.Errorf("it is not the JSON that sim saves (line %d: %w)", line, err)
	}
	switch {
	case head.Format != nil && *head.Format > Format:
		return nil, fmt.Errorf("it has format %d, and this sim reads up to %d: use a newer sim", *head.Format, Format)
	case err != nil && bytes.TrimSpace(data)[0] == '{':
		return nil, fmt.Errorf("it is damaged: %w", err)
	case err != nil || head.Format == nil || *head.Format < 1:
		return nil, errors.New(`it was not saved by sim: it has no "format" number`)
	}
	r := new(Result)
	if err = Decode(data, r); err == nil {
		err = r.check()
	}
	if err != nil {
		return nil, fmt.Errorf("it is damaged: %w", err)
	}
	return r, nil
}

// Decode reads a result's config or answer into its type. Its errors speak of
// the JSON, not of Go types.
func Decode[T any](data []byte, into *T) error {
	if len(data) == 0 {
		return errors.New("a part is missing")
	}
	err := json.Unmarshal(data, into)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		field := wrong.Field[strings.LastIndexByte(wrong.Field, '.')+1:]
		if field == "" {
			return fmt.Errorf("a JSON %s stands where an object belongs", wrong.Value)
		}
		return fmt.Errorf("the field %q cannot hold the JSON %s that it has", field, wrong.Value)
	}
	return err
}

func (r *Result) check() error {
	switch {
	case r.Kind == "":
		return errors.New(`it has no "kind"`)
	case r.Played < 0 || r.Played > r.Planned:
		return fmt.Errorf("%d trials were played of %d planned", r.Played, r.Planned)
	case r.State != nil:
		return r.State.check(r.Planned, r.Played)
	}
	return nil
}

// UnmarshalJSON reads an object with a member for each metric.
func (ms *Metrics) UnmarshalJSON(data []byte) error {
	*ms = nil
	decoder := json.NewDecoder(bytes.NewReader(data))
	if open, _ := decoder.Token(); open != json.Delim('{') {
		return errors.New(`"metrics" is not an object`)
	}
	for decoder.More() {
		name, err := decoder.Token()
		if err != nil {
			return err
		}
		m := Metric{Name: fmt.Sprint(name)}
		if err := decoder.Decode(&m); err != nil {
			return err
		}
		if m.Sum == nil {
			return fmt.Errorf("the metric %q has no sum", m.Name)
		}
		*ms = append(*ms, m)
	}
	return nil
}
