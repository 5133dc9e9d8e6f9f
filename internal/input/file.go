// Package input reads the files that users bring.
package input

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"golang.org/x/text/encoding/unicode"

	"github.com/gamesim/gamesim/internal/await"
)

// MaxSize is the size of the largest file that is read.
const MaxSize = 256 << 20

// Stdin is the path that stands for standard input.
const Stdin = "-"

// Name returns how to call a path in a message.
func Name(path string) string {
	if path == Stdin {
		return "standard input"
	}
	return path
}

// ReadFile returns the bytes of a file. It gives up when ctx is done, even if
// the file is a pipe that stays silent.
func ReadFile(ctx context.Context, path string) ([]byte, error) {
	data, err := await.Call(ctx, func() ([]byte, error) { return readFile(path, MaxSize) })
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if err != nil && err != ctx.Err() {
		err = fmt.Errorf("cannot read %s: %w", Name(path), err)
	}
	return data, err
}

func readFile(path string, limit int64) ([]byte, error) {
	file := os.Stdin
	if path != Stdin {
		var err error
		if file, err = os.Open(path); err != nil {
			return nil, err
		}
		defer file.Close()
	}
	tooLarge := fmt.Errorf("it is larger than the limit of %d MiB", limit>>20)
	var data bytes.Buffer
	if info, err := file.Stat(); err == nil {
		if info.IsDir() {
			return nil, errors.New("it is a folder")
		}
		if info.Size() > limit {
			return nil, tooLarge
		}
		data.Grow(int(info.Size()) + bytes.MinRead)
	}
	if n, err := data.ReadFrom(io.LimitReader(file, limit+1)); err != nil {
		return nil, err
	} else if n > limit {
		return nil, tooLarge
	}
	return data.Bytes(), nil
}

// Unicode returns text as UTF-8 without a byte order mark. It converts UTF-16,
// which is what Windows PowerShell saves, and leaves other bytes as they are.
func Unicode(data []byte) []byte {
	if order, ok := utf16Order(data); ok {
		if text, err := unicode.UTF16(order, unicode.UseBOM).NewDecoder().Bytes(data); err == nil {
			data = text
		}
	}
	return bytes.TrimPrefix(data, []byte("\ufeff"))
}

// utf16Order recognises UTF-16 by its byte order mark, or else by the zero
// bytes that its digits, spaces and line ends have on one side.
func utf16Order(data []byte) (order unicode.Endianness, ok bool) {
	if bytes.HasPrefix(data, []byte{0xff, 0xfe}) || bytes.HasPrefix(data, []byte{0xfe, 0xff}) {
		return unicode.LittleEndian, true // the mark overrides this
	}
	var zeros [2]int
	start := data[:min(len(data), 4096)]
	for i, b := range start {
		if b == 0 {
			zeros[i%2]++
		}
	}
	switch {
	case len(data)%2 != 0:
		return order, false
	case 2*(zeros[0]+zeros[1]) <= bytes.Count(start, []byte{'\n'}): // a stray zero among plain line ends
		return order, false
	case zeros[0] > 4*zeros[1]:
		return unicode.BigEndian, true
	default:
		return unicode.LittleEndian, zeros[1] > 4*zeros[0]
	}
}
