#include "link4/solver/expand.h"

#include "link4/solver/follow_up.h"
#include "link4/solver/key.h"
#include "link4/solver/move_order.h"

/* With more empty cells than this, both players nearly always have room for a line. */
enum { FEW_EMPTY = 18 };

/* Plays on while there is just one safe move, and returns the safe moves at the end. */
INLINE Cells play_forced_moves(Shape shape, Node *node)
{
    Cells safe = safe_moves(shape, node);
    while (safe && !several(safe) && node->empty > 2) {
        *node = node_after(shape, node, safe);
        safe = safe_moves(shape, node);
    }
    return safe;
}

/* Bounds that take no search. It skips those that could not decide `target`. */
INLINE Bounds plain_bounds(Shape shape, const Node *node, Cells safe, int target)
{
    Bounds bounds = near_bounds(node, safe);
    if (bounds.low >= target || bounds.high < target)
        return bounds;
    int most = follow_up_bound(shape, node);
    if (most < target)
        bounds.high = most;
    else if (node->empty > FEW_EMPTY)
        return bounds;
    else if (target > 0 && !holds_line(shape, shape.all & ~node->opponent))
        bounds.high = 0;
    else if (target <= 0 && !holds_line(shape, shape.all & ~node->mover))
        bounds.low = 0;
    return bounds;
}

INLINE void expand(Shape shape, const Table *table, const Node *node, int target,
                   Expansion *expansion)
{
    OpenLines open = open_lines(shape, node);
    expansion->count = 0;
    expansion->score = -SCORE_LIMIT;
    for (Cells moves = safe_moves(shape, node); moves; moves &= moves - 1) {
        Node after = node_after(shape, node, first_of(moves));
        Node settled = after;
        Cells safe = play_forced_moves(shape, &settled);
        bool same_mover = (node->empty - settled.empty) % 2 == 0;
        Bounds bounds = plain_bounds(shape, &settled, safe, same_mover ? target : 1 - target);
        if (!same_mover)
            bounds = negated(bounds);
        if (bounds.low >= target) {
            expansion->score = bounds.low;
            return;
        }
        if (bounds.high < target) {
            expansion->score = larger(expansion->score, bounds.high);
            continue;
        }
        uint64_t key = key_of(shape, &settled);
        __builtin_prefetch(table_bucket(table, key));
        expansion->children[expansion->count++] = (ChildNode){
            settled, key, move_promise(shape, &open, node, &after, first_of(moves)), same_mover};
    }
}

/* The one function above is compiled several times: for any board and for the two usual ones, and
 * each of those for any processor and for an x86-64 with the newer bit instructions. */
#ifdef __x86_64__
#define MODERN __attribute__((target("popcnt,bmi,bmi2,avx2")))
#define IS_MODERN                                                                                  \
    (__builtin_cpu_supports("popcnt") && __builtin_cpu_supports("bmi") &&                          \
     __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("avx2"))
#else
#define MODERN
#define IS_MODERN false
#endif

#define EXPANDER(name, processor, known_shape)                                                     \
    processor static void name(const Shape *shape, const Table *table, const Node *node,           \
                               int target, Expansion *expansion)                                   \
    {                                                                                              \
        (void)shape;                                                                               \
        expand(known_shape, table, node, target, expansion);                                       \
    }

EXPANDER(expand_any, , *shape)
EXPANDER(expand_6x6, , shape_of(6, 6))
EXPANDER(expand_7x6, , shape_of(7, 6))
EXPANDER(expand_any_modern, MODERN, *shape)
EXPANDER(expand_6x6_modern, MODERN, shape_of(6, 6))
EXPANDER(expand_7x6_modern, MODERN, shape_of(7, 6))

Expander *expander_for(Shape shape)
{
    bool modern = IS_MODERN;
    if (shape.width == 6 && shape.height == 6)
        return modern ? expand_6x6_modern : expand_6x6;
    if (shape.width == 7 && shape.height == 6)
        return modern ? expand_7x6_modern : expand_7x6;
    return modern ? expand_any_modern : expand_any;
}
