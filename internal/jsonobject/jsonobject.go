// Package jsonobject reads the members of a JSON object in their order, which a Go map would lose.
package jsonobject

import (
	"bytes"
	"encoding/json"
	"fmt"
)

// Each visits the members of the object in data. what names it in the error for any other value.
func Each[T any](data []byte, what string, visit func(name string, value T) error) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	if open, _ := decoder.Token(); open != json.Delim('{') {
		return fmt.Errorf("%q is not an object", what)
	}
	for decoder.More() {
		var value T
		name, err := decoder.Token()
		if err == nil {
			err = decoder.Decode(&value)
		}
		if err == nil {
			err = visit(fmt.Sprint(name), value)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Text returns the text of a JSON string, or any other value as it is written.
func Text(value json.RawMessage) (text string) {
	if value[0] != '"' || json.Unmarshal(value, &text) != nil {
		return string(value)
	}
	return text
}
