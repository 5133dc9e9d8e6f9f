package results

import (
	"encoding/json"
	"strconv"
)

// Params is saved as an object with a member for each. A value that is a number is saved as one.
type Params []Param

// A Param is the value that a sweep gave to a name.
type Param struct{ Name, Value string }

// MarshalJSON writes the object.
func (ps Params) MarshalJSON() ([]byte, error) {
	out := []byte{'{'}
	for i, p := range ps {
		if i > 0 {
			out = append(out, ',')
		}
		out = append(appendString(out, p.Name), ':')
		if _, err := strconv.ParseFloat(p.Value, 64); err == nil && json.Valid([]byte(p.Value)) {
			out = append(out, p.Value...)
		} else {
			out = appendString(out, p.Value)
		}
	}
	return append(out, '}'), nil
}

// UnmarshalJSON reads it.
func (ps *Params) UnmarshalJSON(data []byte) error {
	*ps = nil
	return eachMember(data, "params", func(name string, value json.RawMessage) error {
		*ps = append(*ps, Param{name, textOf(value)})
		return nil
	})
}

// textOf returns the text of a JSON string, or any other value as it is written.
func textOf(value json.RawMessage) (text string) {
	if value[0] != '"' || json.Unmarshal(value, &text) != nil {
		return string(value)
	}
	return text
}
