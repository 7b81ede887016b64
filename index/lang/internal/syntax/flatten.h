#include <stdbool.h>
#include <stdint.h>

// A TSNode mirrors tree-sitter's api.h, which cgo cannot include from another module.
typedef struct {
  uint32_t context[4];
  const void *id, *tree;
} TSNode;

// A FlatNode is a named node. Nodes are in preorder, so those from a node's
// index up to its `after` are its subtree. Index 0 stands for no node.
typedef struct {
  uint32_t start, end;
  uint32_t parent, previous, after;
  uint16_t symbol;
  uint8_t field;
  bool broken;
} FlatNode;

enum { SYMBOL_NAMED = 1, SYMBOL_OPAQUE = 2 };

uint32_t sextant_node_count(const TSNode *root);
uint32_t sextant_flatten(const TSNode *root, uint32_t offset, uint32_t max_depth,
                         const uint8_t *symbols, uint32_t symbol_count, FlatNode *out,
                         uint32_t capacity, bool *too_deep);
