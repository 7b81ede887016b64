#include "flatten.h"

#include <stdlib.h>

#include "subtree.h"

// A Child is what matters of a subtree, in whichever form it is stored.
typedef struct {
  const Branch *branch; // NULL if it has no children
  uint32_t padding, size;
  uint16_t symbol;
  bool visible, extra, broken;
} Child;

static inline Child child_of(Subtree s) {
  if (s.leaf.is_small) {
    return (Child){NULL, s.leaf.padding, s.leaf.size, s.leaf.symbol, s.leaf.visible, s.leaf.extra, s.leaf.missing};
  }
  const Branch *b = s.branch;
  return (Child){b->child_count > 0 ? b : NULL, b->padding.bytes, b->size.bytes, b->symbol,
                 b->visible, b->extra, b->missing || b->error_cost > 0};
}

// field_of returns the field that a production gives to its child at a place, or
// else the fallback.
static inline uint16_t field_of(const Language *language, uint16_t production, uint32_t place, uint16_t fallback) {
  if (language->field_count == 0) return 0;
  FieldRange range = language->field_ranges[production];
  for (const FieldOfChild *f = language->fields + range.start, *end = f + range.length; f < end; f++) {
    if (!f->inherited && f->child == place) return f->field;
  }
  return fallback;
}

// A Level is a branch whose children are being walked. One that the grammar hides
// gets no node: its children count as its parent's, and may have its field.
typedef struct {
  const Subtree *next, *end;
  uint32_t place; // the index of the next child in the production; comments do not count
  uint16_t production, field;
  bool hidden;
} Level;

typedef struct {
  Level *levels;
  uint32_t size, capacity;
} Stack;

static inline void push(Stack *stack, const Branch *b, bool hidden, uint16_t field) {
  if (stack->size == stack->capacity) {
    stack->capacity = 2 * stack->capacity + 32;
    stack->levels = realloc(stack->levels, stack->capacity * sizeof(Level));
    if (stack->levels == NULL) abort(); // as tree-sitter does
  }
  const Subtree *end = (const Subtree *)b;
  stack->levels[stack->size++] = (Level){end - b->child_count, end, 0, b->production, field, hidden};
}

uint32_t sextant_node_count(const TSNode *root) {
  const Branch *b = child_of(((const Tree *)root->tree)->root).branch;
  return 1 + (b ? b->visible_descendants : 0);
}

// sextant_flatten writes the named nodes of root's tree to out, from index 1, and
// returns the index after the last, or 0 if out is too small. This one call
// replaces several cgo calls a node.
// The ERROR symbol lies outside the grammar and is given the id symbol_count.
uint32_t sextant_flatten(const TSNode *root, uint32_t offset, uint32_t max_depth,
                         const uint8_t *symbols, uint32_t symbol_count, FlatNode *out,
                         uint32_t capacity, bool *too_deep) {
  const Tree *tree = root->tree;
  const Language *language = tree->language;
  Stack stack = {0};
  Child child = child_of(tree->root);
  child.visible = true;
  uint16_t field = 0;
  uint32_t count = 1, parent = 0, previous = 0, depth = 0;
  for (;;) {
    // A branch's padding is its first child's, so offset moves only past what is not entered.
    uint32_t start = offset + child.padding, end = start + child.size, open = stack.size;
    uint16_t symbol = child.symbol == UINT16_MAX ? symbol_count : child.visible ? language->public_symbols[child.symbol] : 0;
    if (!child.visible) {
      if (child.branch && child.branch->visible_children > 0) push(&stack, child.branch, true, field);
    } else if (symbols[symbol] & SYMBOL_NAMED) {
      if (count == capacity) {
        count = 0;
        break;
      }
      uint32_t index = count++;
      out[index] = (FlatNode){start, end, parent, previous, count, symbol, field,
                              .broken = child.broken && (parent == 0 || out[parent].broken)};
      previous = index;
      bool has_more = !(symbols[symbol] & SYMBOL_OPAQUE) && child.branch && child.branch->named_children > 0;
      if (has_more && depth == max_depth) {
        *too_deep = true;
      } else if (has_more) {
        push(&stack, child.branch, false, 0);
        parent = index, previous = 0, depth++;
      }
    }
    if (stack.size == open) offset = end;

    while (stack.size > 0 && stack.levels[stack.size - 1].next == stack.levels[stack.size - 1].end) {
      if (!stack.levels[--stack.size].hidden) {
        out[parent].after = count;
        previous = parent, parent = out[parent].parent, depth--;
      }
    }
    if (stack.size == 0) break;

    Level *level = &stack.levels[stack.size - 1];
    child = child_of(*level->next++), field = 0;
    if (!child.extra) {
      uint32_t place = level->place++;
      uint16_t alias = level->production ? language->aliases[level->production * language->aliases_per_production + place] : 0;
      if (alias) child.symbol = alias, child.visible = true;
      field = field_of(language, level->production, place, level->field);
    }
  }
  free(stack.levels);
  return count;
}
