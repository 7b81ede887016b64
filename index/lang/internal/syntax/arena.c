#include "arena.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

// This is declared in tree-sitter's api.h, which cgo cannot include from another module.
void ts_set_allocator(void *(*)(size_t), void *(*)(size_t, size_t), void *(*)(void *, size_t), void (*)(void *));

// A block is a word that holds its class, and then the caller's bytes. A freed block waits for
// the next request of its class, with the link to the one before in its first bytes.
// Small classes go up in steps, and the others by doubling.
enum { STEP = 16, SMALL_CLASSES = 32, CLASSES = SMALL_CLASSES + 10 };

typedef struct {
  char *start, *next, *end; // all NULL outside an arena
  bool overflowed;
  void *freed[CLASSES];
} Arena;

static _Thread_local Arena arena;

static inline size_t size_of_class(size_t class) {
  return class < SMALL_CLASSES ? (class + 1) * STEP : (size_t)SMALL_CLASSES * STEP << (class + 1 - SMALL_CLASSES);
}

// class_for returns CLASSES if no block is large enough.
static inline size_t class_for(size_t size) {
  size += sizeof(size_t);
  if (size <= SMALL_CLASSES * STEP) return (size - 1) / STEP;
  size_t class = SMALL_CLASSES;
  while (class < CLASSES && size_of_class(class) < size) class++;
  return class;
}

static inline size_t class_of(const void *block) { return ((const size_t *)block)[-1]; }

static inline bool is_in_arena(const void *block) {
  return (uintptr_t)block - (uintptr_t)arena.start < (uintptr_t)arena.end - (uintptr_t)arena.start;
}

static void *from_system(void *old, size_t size) {
  arena.overflowed = true;
  void *block = old ? realloc(old, size) : malloc(size);
  if (block == NULL && size > 0) abort(); // as tree-sitter does
  return block;
}

static void *arena_malloc(size_t size) {
  size_t class = class_for(size);
  if (arena.start == NULL || class == CLASSES) return from_system(NULL, size);
  void *block = arena.freed[class];
  if (block != NULL) {
    arena.freed[class] = *(void **)block;
    return block;
  }
  if ((size_t)(arena.end - arena.next) < size_of_class(class)) return from_system(NULL, size);
  *(size_t *)arena.next = class;
  block = arena.next + sizeof(size_t);
  arena.next += size_of_class(class);
  return block;
}

static void arena_free(void *block) {
  if (!is_in_arena(block)) {
    free(block);
    return;
  }
  *(void **)block = arena.freed[class_of(block)];
  arena.freed[class_of(block)] = block;
}

static void *arena_calloc(size_t count, size_t size) { return memset(arena_malloc(count * size), 0, count * size); }

static void *arena_realloc(void *old, size_t size) {
  if (old == NULL) return arena_malloc(size);
  if (!is_in_arena(old)) return from_system(old, size);
  size_t room = size_of_class(class_of(old)) - sizeof(size_t);
  if (size <= room) return old;
  void *block = memcpy(arena_malloc(size), old, room);
  arena_free(old);
  return block;
}

void sextant_use_arenas(void) { ts_set_allocator(arena_malloc, arena_calloc, arena_realloc, arena_free); }

void sextant_arena_enter(void *memory, size_t size) {
  // The first word is skipped, so that the caller's bytes are aligned as malloc's are.
  char *start = memory;
  arena = (Arena){start, start + STEP - sizeof(size_t), start + size};
}

void sextant_arena_leave(void) { arena = (Arena){0}; }

bool sextant_arena_holds_all(void) { return !arena.overflowed; }
