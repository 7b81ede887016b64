#include <stdbool.h>
#include <stddef.h>

// sextant_use_arenas makes tree-sitter allocate through arena.c. A thread that has entered no
// arena still gets malloc.
void sextant_use_arenas(void);

// sextant_arena_enter has this thread allocate from some memory, until it leaves.
void sextant_arena_enter(void *memory, size_t size);
void sextant_arena_leave(void);

// sextant_arena_holds_all reports whether nothing since the entry has come from malloc.
bool sextant_arena_holds_all(void);
