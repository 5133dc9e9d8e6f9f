package external

import (
	"errors"
	"fmt"

	"github.com/mattn/go-shellwords"
)

// split cuts a command line into words by a shell's quotes and backslashes. It
// expands nothing.
func split(line string) ([]string, error) {
	var parser shellwords.Parser
	words, err := parser.Parse(line)
	switch {
	case err != nil:
		return nil, fmt.Errorf("cannot split the command %s into words: close its quotes, and put quotes around brackets and backslashes", line)
	case parser.Position >= 0:
		return nil, fmt.Errorf("the command %s needs a shell, and none is used: put quotes around ; & | < and >, or write sh -c 'COMMAND'", line)
	case len(words) == 0 || words[0] == "":
		return nil, errors.New("the command names no program: write one, as in exec:python3 bot.py")
	}
	return words, nil
}
