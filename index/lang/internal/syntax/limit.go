package syntax

/*
#include <stdint.h>
#if defined(_WIN32)
#include <windows.h>
static int64_t thread_nanoseconds(void) {
  FILETIME created, ended, kernel, user;
  GetThreadTimes(GetCurrentThread(), &created, &ended, &kernel, &user);
  return 100 * ((int64_t)user.dwHighDateTime << 32 | user.dwLowDateTime);
}
#else
#include <time.h>
static int64_t thread_nanoseconds(void) {
  struct timespec used = {0};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
  return (int64_t)used.tv_sec * 1000000000 + used.tv_nsec;
}
#endif
*/
import "C"

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"time"

	sitter "github.com/smacker/go-tree-sitter"
)

// parseLimit is the processor time that one parse may use. It is far above what any
// ordinary file needs. Time on the clock would not do: the facts are cached, and
// a busy machine or a suspended process must not change them.
const parseLimit = 10 * time.Second

func (g *Grammar) newParser() *sitter.Parser {
	g.once.Do(g.compile)
	parser := sitter.NewParser()
	parser.SetLanguage(g.language)
	return parser
}

func parse(parser *sitter.Parser, text []byte) (*sitter.Tree, error) {
	return parseWithin(parser, text, parseLimit, parseLimit+parseLimit/4) // so that one try is enough on a quiet machine
}

// parseWithin gives up once a try has used limit of processor time. Tree-sitter can
// only be stopped by the clock, so a try that reaches its timeout with less is made
// again, with a longer one.
func parseWithin(parser *sitter.Parser, text []byte, limit, timeout time.Duration) (*sitter.Tree, error) {
	runtime.LockOSThread() // because the processor time is that of one thread
	defer runtime.UnlockOSThread()
	for ; ; timeout *= 4 {
		parser.SetOperationLimit(int(timeout.Microseconds()))
		start := C.thread_nanoseconds()
		// A context that can be cancelled may leave the parser unusable.
		parsed, err := parser.ParseCtx(context.Background(), nil, text)
		if !errors.Is(err, sitter.ErrOperationLimit) {
			return parsed, err
		}
		// A parse that is resumed may recover from errors differently, so it starts afresh.
		parser.Reset()
		if time.Duration(C.thread_nanoseconds()-start) >= limit {
			return nil, fmt.Errorf("parsing took more than %v of processor time", limit)
		}
	}
}
