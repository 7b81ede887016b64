// This file describes how tree-sitter lays out a tree in memory, as far as
// flatten.c reads it. The layout is private to tree-sitter, but its cursor takes
// three times as long to walk a tree. TestFlatTreeIsWhatTheCursorSees, in package lang,
// compares the two on every grammar, in case a new version of the binding changes the layout.

#include <stdbool.h>
#include <stdint.h>

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "a small leaf has another layout on big-endian machines"
#endif

typedef struct {
  uint32_t bytes, row, column;
} Extent;

// A SmallLeaf takes the place of a pointer, whose lowest bit is never set.
typedef struct {
  bool is_small : 1, visible : 1, named : 1, extra : 1, changed : 1, missing : 1;
  uint8_t symbol;
  uint8_t unread[4];
  uint8_t padding, size;
} SmallLeaf;

// A Branch is any other node. Its children lie just before it in memory.
typedef struct {
  uint32_t references;
  Extent padding, size;
  uint32_t lookahead, error_cost, child_count;
  uint16_t symbol, state;
  bool visible : 1, named : 1, extra : 1, : 1, : 1, : 1, : 1, : 1, : 1, missing : 1;
  // The rest means something only if there are children.
  _Alignas(void *) uint32_t visible_children;
  uint32_t named_children, visible_descendants, precedence;
  uint16_t repeat_depth, production;
} Branch;

typedef union {
  SmallLeaf leaf;
  const Branch *branch;
} Subtree;

typedef struct {
  uint16_t start, length;
} FieldRange;

typedef struct {
  uint16_t field;
  uint8_t child;
  bool inherited;
} FieldOfChild;

// A Language is the start of what a generated grammar defines.
typedef struct {
  uint32_t unread_counts[8], field_count;
  uint16_t aliases_per_production;
  const void *unread_tables[6];
  const FieldRange *field_ranges; // by production
  const FieldOfChild *fields;
  const void *metadata;
  const uint16_t *public_symbols;
  const void *alias_map;
  const uint16_t *aliases; // by production and child
} Language;

typedef struct {
  Subtree root;
  const Language *language;
} Tree;
