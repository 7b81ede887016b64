#include "flatten.h"

TSTreeCursor ts_tree_cursor_new(TSNode);
void ts_tree_cursor_delete(TSTreeCursor *);
TSNode ts_tree_cursor_current_node(const TSTreeCursor *);
uint16_t ts_tree_cursor_current_field_id(const TSTreeCursor *);
bool ts_tree_cursor_goto_first_child(TSTreeCursor *);
bool ts_tree_cursor_goto_next_sibling(TSTreeCursor *);
bool ts_tree_cursor_goto_parent(TSTreeCursor *);
uint16_t ts_node_symbol(TSNode);
uint32_t ts_node_start_byte(TSNode);
uint32_t ts_node_end_byte(TSNode);
uint32_t ts_node_named_child_count(TSNode);
uint32_t ts_node_descendant_count(TSNode);
bool ts_node_has_error(TSNode);

uint32_t sextant_node_count(const TSNode *root) { return ts_node_descendant_count(*root); }

// sextant_flatten writes the named nodes under root to out, from index 1, and
// returns the index after the last, or 0 if out is too small. This one call
// replaces several cgo calls a node.
// The ERROR symbol lies outside the grammar and is given the id symbol_count.
uint32_t sextant_flatten(const TSNode *root, uint32_t offset, uint32_t max_depth,
                         const uint8_t *symbols, uint32_t symbol_count, FlatNode *out,
                         uint32_t capacity, bool *too_deep) {
  TSTreeCursor cursor = ts_tree_cursor_new(*root);
  uint32_t count = 1, parent = 0, previous = 0, depth = 0;
  for (;;) {
    TSNode node = ts_tree_cursor_current_node(&cursor);
    uint16_t symbol = ts_node_symbol(node);
    if (symbol > symbol_count) symbol = symbol_count;
    if (symbols[symbol] & SYMBOL_NAMED) {
      if (count == capacity) {
        ts_tree_cursor_delete(&cursor);
        return 0;
      }
      uint32_t index = count++;
      out[index] = (FlatNode){
          .start = offset + ts_node_start_byte(node),
          .end = offset + ts_node_end_byte(node),
          .parent = parent,
          .previous = previous,
          .after = count,
          .symbol = symbol,
          .field = ts_tree_cursor_current_field_id(&cursor),
          .broken = (parent == 0 || out[parent].broken) && ts_node_has_error(node),
      };
      previous = index;
      bool has_more = !(symbols[symbol] & SYMBOL_OPAQUE) && ts_node_named_child_count(node) > 0;
      if (has_more && depth == max_depth) {
        *too_deep = true;
      } else if (has_more && ts_tree_cursor_goto_first_child(&cursor)) {
        parent = index, previous = 0, depth++;
        continue;
      }
    }
    while (!ts_tree_cursor_goto_next_sibling(&cursor)) {
      if (!ts_tree_cursor_goto_parent(&cursor)) {
        ts_tree_cursor_delete(&cursor);
        return count;
      }
      out[parent].after = count;
      previous = parent, parent = out[parent].parent, depth--;
    }
  }
}
