package cities

import "slices"

// A shelf keeps names in groups, with the unused ones at the front of each, so
// that taking one or putting it back costs the same however long the list is.
type shelf struct {
	names       []Name
	places      []int32 // of each name in names
	start, left []int32 // by group
}

func newShelf(groups, names int, groupOf func(Name) int) shelf {
	s := shelf{make([]Name, names), make([]int32, names), make([]int32, groups), make([]int32, groups)}
	for n := range Name(names) {
		s.left[groupOf(n)]++
	}
	for g := 1; g < groups; g++ {
		s.start[g] = s.start[g-1] + s.left[g-1]
	}
	clear(s.left)
	for n := range Name(names) {
		g := groupOf(n)
		s.places[n] = s.start[g] + s.left[g]
		s.names[s.places[n]] = n
		s.left[g]++
	}
	return s
}

// take moves the group's last unused name into the place of n, which keeps its old place in mind.
func (s *shelf) take(group int, n Name) {
	s.left[group]--
	place, last := s.places[n], s.names[s.start[group]+s.left[group]]
	s.names[place], s.places[last] = last, place
}

// putBack undoes the last take exactly, so no game depends on an earlier one.
func (s *shelf) putBack(group int, n Name) {
	place, end := s.places[n], s.start[group]+s.left[group]
	if moved := s.names[place]; moved != n {
		s.places[moved] = end
	}
	s.names[place] = n
	s.left[group]++
}

// A Board is a game under way: which names are used, and in what order. Several
// goroutines may read its [View] while none plays on it.
type Board struct {
	list             *List
	letters          int
	byLetter, byPair shelf
	used             []bool
	played           []Name
}

// NewBoard returns a board on which nothing is played. A nil list has no names.
func NewBoard(l *List) *Board {
	if l == nil {
		l = new(List)
	}
	n := l.NumLetters()
	return &Board{
		list: l, letters: n, used: make([]bool, l.Len()),
		byLetter: newShelf(n, l.Len(), func(name Name) int { return int(l.pairs[name].First) }),
		byPair:   newShelf(n*n, l.Len(), func(name Name) int { return n*int(l.pairs[name].First) + int(l.pairs[name].Answer) }),
	}
}

// Play uses a name. If that is not allowed, it changes nothing and returns a [*Refusal].
func (b *Board) Play(n Name) error {
	if refusal := b.judge(n); refusal != nil {
		return refusal
	}
	p := b.list.pairs[n]
	b.byLetter.take(int(p.First), n)
	b.byPair.take(b.letters*int(p.First)+int(p.Answer), n)
	b.used[n], b.played = true, append(b.played, n)
	return nil
}

// Reset takes back all names.
func (b *Board) Reset() {
	for _, n := range slices.Backward(b.played) {
		p := b.list.pairs[n]
		b.byLetter.putBack(int(p.First), n)
		b.byPair.putBack(b.letters*int(p.First)+int(p.Answer), n)
		b.used[n] = false
	}
	b.played = b.played[:0]
}

// View returns what players see of the board. It follows the board as that changes.
func (b *Board) View() View { return View{b} }

// A View is a board that can only be read.
type View struct{ b *Board }

// List returns the names of the game.
func (v View) List() *List { return v.b.list }

// NumPlayed returns how many names have been played.
func (v View) NumPlayed() int { return len(v.b.played) }

// Played returns the name that was played after i others, for i below [View.NumPlayed].
func (v View) Played(i int) Name { return v.b.played[i] }

// Letter returns what the next name must start with. It is not set before the first.
func (v View) Letter() (letter Letter, set bool) {
	if len(v.b.played) == 0 {
		return 0, false
	}
	return v.b.list.pairs[v.b.played[len(v.b.played)-1]].Answer, true
}

// Used reports whether a name has been played.
func (v View) Used(n Name) bool { return v.b.used[n] }

// Left returns how many unused names start with a letter.
func (v View) Left(first Letter) int { return int(v.b.byLetter.left[first]) }

// Starting returns an unused name that starts with a letter, by a number below
// [View.Left]. The numbers change as names are played, alike in equal games.
func (v View) Starting(first Letter, i int) Name {
	s := &v.b.byLetter
	return s.names[s.start[first]:][:s.left[first]][i]
}

// Count returns how many unused names have a pair of letters.
func (v View) Count(p Pair) int { return int(v.b.byPair.left[v.b.letters*int(p.First)+int(p.Answer)]) }

// Having returns an unused name that has a pair of letters, by a number below
// [View.Count]. The numbers change as names are played, alike in equal games.
func (v View) Having(p Pair, i int) Name {
	s, group := &v.b.byPair, v.b.letters*int(p.First)+int(p.Answer)
	return s.names[s.start[group]:][:s.left[group]][i]
}
