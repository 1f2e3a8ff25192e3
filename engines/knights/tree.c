#include "knights/tree.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/random.h"

enum { FIRST_CAPACITY = 1024 };

/* The board's slot, or the free one where it belongs. */
static NodeId *slot_of(const PuzzleTree *tree, Board board)
{
    size_t mask = 2 * (size_t)tree->capacity - 1;
    size_t slot = scramble(scramble(board.white) + board.black) & mask;
    while (tree->slots[slot] && !board_equal(tree->boards[tree->slots[slot] - 1], board))
        slot = (slot + 1) & mask;
    return &tree->slots[slot];
}

/* Linux promises more memory than it has, and kills the program that then uses it. */
static bool fits_in_half_of_memory(size_t capacity)
{
    size_t bytes_per_node = sizeof(Board) + 3 * sizeof(NodeId); /* a parent and two slots */
    size_t pages = capacity * bytes_per_node / (size_t)sysconf(_SC_PAGESIZE);
    return pages <= (size_t)sysconf(_SC_PHYS_PAGES) / 2;
}

/* This uses the C library's allocator, since ours ends the program when memory runs out. */
static bool grow(PuzzleTree *tree)
{
    size_t capacity = tree->capacity ? 2 * (size_t)tree->capacity : FIRST_CAPACITY;
    if (!fits_in_half_of_memory(capacity))
        return false;
    Board *boards = realloc(tree->boards, capacity * sizeof *boards);
    if (!boards)
        return false;
    tree->boards = boards;
    NodeId *parents = realloc(tree->parents, capacity * sizeof *parents);
    if (!parents)
        return false;
    tree->parents = parents;
    if (tree->remembers) {
        NodeId *slots = calloc(2 * capacity, sizeof *slots);
        if (!slots)
            return false;
        free(tree->slots);
        tree->slots = slots;
    }
    tree->capacity = (NodeId)capacity;
    for (NodeId node = 0; tree->remembers && node < tree->count; node++)
        *slot_of(tree, tree->boards[node]) = node + 1;
    return true;
}

bool tree_add(PuzzleTree *tree, Board board, NodeId parent)
{
    if (tree->count == tree->capacity && !grow(tree))
        return false;
    tree->boards[tree->count] = board;
    tree->parents[tree->count] = parent;
    tree->count++;
    if (tree->remembers)
        *slot_of(tree, board) = tree->count;
    return true;
}

bool tree_has(const PuzzleTree *tree, Board board)
{
    return *slot_of(tree, board) != 0;
}

void tree_free(PuzzleTree *tree)
{
    free(tree->boards);
    free(tree->parents);
    free(tree->slots);
    *tree = (PuzzleTree){0};
}

int tree_depth(const PuzzleTree *tree, NodeId node)
{
    int depth = 0;
    for (; node > 0; node = tree->parents[node])
        depth++;
    return depth;
}

Jump tree_jump(const PuzzleTree *tree, NodeId node)
{
    return jump_between(tree->boards[tree->parents[node]], tree->boards[node]);
}

NodeId tree_first_child(const PuzzleTree *tree, NodeId node)
{
    NodeId low = 1;
    NodeId high = tree->count;
    while (low < high) {
        NodeId middle = low + (high - low) / 2;
        if (tree->parents[middle] < node)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bool tree_leads_to(const PuzzleTree *tree, NodeId node, NodeId last)
{
    while (last > node)
        last = tree->parents[last];
    return last == node;
}
