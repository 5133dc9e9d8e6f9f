package main

import (
	"github.com/gamesim/gamesim/internal/atomicfile"
	"github.com/gamesim/gamesim/stats/results"
)

// A gamesFile is the file of --games.
type gamesFile struct {
	file    *atomicfile.File
	writer  *results.GameWriter
	started bool // whether a game was written
	err     error
}

func createGamesFile(path string) (*gamesFile, error) {
	file, err := atomicfile.Create(path)
	if err != nil {
		return nil, err
	}
	if extension(path) == ".jsonl" {
		return &gamesFile{file: file, writer: results.NewGamesJSONL(file)}, nil
	}
	return &gamesFile{file: file, writer: results.NewGamesCSV(file)}, nil
}

// write keeps a failure for commit to report, so that a full disk does not
// cost the result too. Only a reader that has left ends the run.
func (g *gamesFile) write(game results.Game) error {
	if g.err != nil {
		return nil
	}
	g.started = true
	if g.err = g.writer.Write(game); g.err != nil {
		g.file.Discard()
	}
	if closedPipe(g.err) {
		return g.err
	}
	return nil
}

// commit puts the file in its place, unless there is nothing in it.
func (g *gamesFile) commit() error {
	if g.err == nil {
		g.err = g.writer.Flush()
	}
	switch {
	case closedPipe(g.err):
		return nil
	case g.err != nil || !g.started:
		return g.err
	}
	return g.file.Commit()
}
