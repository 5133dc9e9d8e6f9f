// Package dice reads dice notation and rolls it. Every die is really thrown,
// without bias; nothing here knows the odds of a total.
package dice

import "github.com/gamesim/gamesim/internal/notation"

// An Expr is a parsed expression, such as 4d6kh3. It never changes, and may be
// shared between goroutines.
type Expr notation.Expr

// Parse reads an expression, and refuses one that could divide by zero,
// overflow or roll for ever. The error underlines the fault on a line of its own.
func Parse(text string) (*Expr, error) {
	e, err := notation.Parse(text)
	return (*Expr)(e), err
}

func (e *Expr) root() *notation.Node { return (*notation.Expr)(e).Root() }

// String returns the canonical form, which has one spelling for each modifier
// and lists them in the order in which they act.
func (e *Expr) String() string { return e.root().String() }

// Notes returns a sentence for each part that is easily misread, such as
// 2d6>=5, which counts dice.
func (e *Expr) Notes() []string { return (*notation.Expr)(e).Notes() }

// Random reports whether the expression holds any dice.
func (e *Expr) Random() bool { return e.root().Random() }
