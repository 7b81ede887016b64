package main

import (
	"bufio"
	"fmt"
	"os"

	"github.com/rivo/uniseg"
	"golang.org/x/term"
)

var errNothingChosen = notFound("nothing was chosen")

// pick lets the user choose on the terminal, and returns the choice's index.
// It leaves the terminal as it found it.
func pick(keyboard *os.File, screen *printer, question string, choices []string) (int, error) {
	state, err := term.MakeRaw(int(keyboard.Fd()))
	if err != nil {
		return 0, fmt.Errorf("cannot use the terminal: %w", err)
	}
	defer func() { _ = term.Restore(int(keyboard.Fd()), state) }()

	p := picker{screen: screen, question: question, choices: choices}
	defer p.erase()
	for keys := bufio.NewReader(keyboard); ; {
		p.draw()
		switch key := readKey(keys); key {
		case keyEnter:
			return p.cursor, nil
		case keyCancel:
			return 0, errNothingChosen
		default:
			p.press(key)
		}
	}
}

// A key is a typed character, or one of the constants.
type key int

const (
	keyUp key = -iota - 1
	keyDown
	keyEnter
	keyCancel
	keyOther
)

func readKey(keys *bufio.Reader) key {
	const ctrlC, ctrlD, ctrlN, ctrlP, escape = 3, 4, 14, 16, 27
	b, err := keys.ReadByte()
	if err != nil {
		return keyCancel
	}
	switch b {
	case '\r', '\n':
		return keyEnter
	case 'k', ctrlP:
		return keyUp
	case 'j', ctrlN, '\t':
		return keyDown
	case 'q', ctrlC, ctrlD:
		return keyCancel
	case escape:
		return readEscape(keys)
	}
	return key(b)
}

// readEscape tells the Esc key from a sequence, which arrives all at once.
func readEscape(keys *bufio.Reader) key {
	if keys.Buffered() == 0 {
		return keyCancel
	}
	for keys.Buffered() > 0 {
		switch b, _ := keys.ReadByte(); { // it is in the buffer
		case b == 'A':
			return keyUp
		case b == 'B':
			return keyDown
		case b >= '@' && b != '[' && b != 'O':
			return keyOther
		}
	}
	return keyOther
}

// A picker is a numbered list with a cursor.
type picker struct {
	screen   *printer
	question string
	choices  []string
	cursor   int
	typed    int // the number being typed
	drawn    int // lines on the screen
}

func (p *picker) press(k key) {
	n, typed := len(p.choices), 0
	switch {
	case k == keyUp:
		p.cursor = (p.cursor + n - 1) % n
	case k == keyDown:
		p.cursor = (p.cursor + 1) % n
	case '0' <= k && k <= '9':
		if typed = p.typed*10 + int(k-'0'); typed > n {
			typed = int(k - '0')
		}
		if 1 <= typed && typed <= n {
			p.cursor = typed - 1
		}
	}
	p.typed = typed
}

// draw shows as many choices as fit. No line may wrap, or erase would miss it.
func (p *picker) draw() {
	width, height, err := term.GetSize(int(p.screen.file.Fd()))
	if err != nil || width == 0 || height == 0 {
		width, height = 80, 24
	}
	p.erase()
	row := func(s style, text string) {
		p.screen.line("%s\r", s.of(shorten(visible(text), width-1)))
		p.drawn++
	}
	rows := min(len(p.choices), max(height-3, 1))
	first := min(max(p.cursor-rows/2, 0), len(p.choices)-rows)
	row(bold, p.question)
	for i := first; i < first+rows; i++ {
		if i == p.cursor {
			row(cyan, fmt.Sprintf("> %2d  %s", i+1, p.choices[i]))
		} else {
			row(normal, fmt.Sprintf("  %2d  %s", i+1, p.choices[i]))
		}
	}
	row(faint, "Arrows or a number to move, Enter to choose, Esc to cancel")
	_ = p.screen.flush() // a terminal that is gone also fails the next read
}

func (p *picker) erase() {
	if p.drawn > 0 {
		p.screen.raw(fmt.Sprintf("\x1b[%dA\x1b[J", p.drawn))
		_ = p.screen.flush()
	}
	p.drawn = 0
}

// shorten cuts the middle out of text until it fits in so many columns: a
// name is at the start of a choice, and its file at the end.
func shorten(text string, columns int) string {
	if uniseg.StringWidth(text) <= columns {
		return text
	}
	runes := []rune(text)
	for keep := min(columns, len(runes)) - 1; keep > 0; keep-- {
		short := string(runes[:keep/2]) + "…" + string(runes[len(runes)-(keep+1)/2:])
		if uniseg.StringWidth(short) <= columns {
			return short
		}
	}
	return ""
}
