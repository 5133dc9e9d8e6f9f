// Package benchmarks holds the experiments: who plays whom, what is counted
// and what it means.
//
// An experiment is a plain struct, and is its own saved config. Its Run method
// returns a [results.Result], which [Page] turns into sentences, tables and
// charts for the package reports.
//
// The experiments that play many trials are [Bulls], [Cities], [Pacman], [RPS], [Dice]
// and [DiceCharacters]. The others compute an answer, which [Answer] gives its type.
// A fault in what was asked is an [*InputError].
//
// When the context ends during a run of many trials, Run returns the result of
// those that were played, marked incomplete, together with the context's error.
package benchmarks
