package syntax

// #include "arena.h"
import "C"

import (
	"runtime"
	"sync"
	"unsafe"

	sitter "github.com/smacker/go-tree-sitter"
)

// Tree-sitter spends a quarter of its time on making nodes with malloc and freeing them one by
// one. So a parse takes its memory from an arena, and drops all of it at once.

// arenaSize is enough for the tree of some 100 KB of code. A larger one takes the rest from malloc.
const arenaSize = 4 << 20

var (
	arenas    = sync.Pool{New: func() any { return new([arenaSize]byte) }}
	useArenas = sync.OnceFunc(func() { C.sextant_use_arenas() })
)

// withTree parses text, and calls use with a tree that lasts until it returns. Use must not parse.
func (g *Grammar) withTree(text []byte, use func(*sitter.Tree)) error {
	useArenas()
	memory := arenas.Get().(*[arenaSize]byte)
	defer arenas.Put(memory)
	var pinner runtime.Pinner
	pinner.Pin(memory)
	defer pinner.Unpin()
	runtime.LockOSThread() // an arena belongs to one thread
	defer runtime.UnlockOSThread()
	C.sextant_arena_enter(unsafe.Pointer(memory), arenaSize)
	defer C.sextant_arena_leave()

	// A parser keeps some of what it allocates, so it must not outlive the arena.
	parser := g.newParser()
	defer parser.Close()
	parsed, err := parse(parser, text)
	if err != nil {
		return err
	}
	defer func() {
		if runtime.SetFinalizer(parsed.BaseTree, nil); !C.sextant_arena_holds_all() {
			parsed.Close()
		}
	}()
	use(parsed)
	return nil
}
