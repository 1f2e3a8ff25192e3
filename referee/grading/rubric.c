#include "grading/rubric.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

#include "grading/yaml_file.h"
#include "tournament/tournament.h"

#define EXAMPLE_PART "- {part: lookahead, plies: 4, points: 40}"
enum { MOST_POINTS = 10000, MOST_KEYS = 4, MOST_GAMES = 1000 };

/* A mapping's values, by the places of its keys. Those that it lacks are NULL. */
typedef struct {
    const char *const *keys;
    const yaml_node_t *node, *values[MOST_KEYS];
} Mapping;

static const char *const top_keys[MOST_KEYS] = {"games", "late", "missing", "parts"};

static const struct {
    const char *name;
    const char *keys[MOST_KEYS];
} part_kinds[PART_KINDS] = {
    [PART_RELIABLE] = {"reliable", {"part", "points"}},
    [PART_LOOKAHEAD] = {"lookahead", {"part", "points", "plies", "positions"}},
    [PART_OPPONENT] = {"opponent", {"part", "points", "entry", "target"}},
};

const char *part_name(PartKind kind)
{
    return part_kinds[kind].name;
}

const Part *rubric_find(const Rubric *rubric, PartKind kind)
{
    for (size_t i = 0; i < rubric->parts.count; i++)
        if (rubric->parts.items[i].kind == kind)
            return &rubric->parts.items[i];
    return NULL;
}

static int place_of(const char *const *keys, const char *key)
{
    for (int i = 0; i < MOST_KEYS && keys[i]; i++)
        if (strcasecmp(keys[i], key) == 0)
            return i;
    return -1;
}

static const yaml_node_t *value_of(const Mapping *mapping, const char *key)
{
    return mapping->values[place_of(mapping->keys, key)];
}

static bool fail_at_key(const yaml_node_t *key, const char *const *keys, Error *error)
{
    const char *text = node_text(key);
    if (strchr(text, ':'))
        return fail_at(key, error, "put a space after the colon in '%.60s'", text);
    if (isdigit((unsigned char)*text))
        return fail_at(key, error, "a comma ends a value. For a fraction use a point, as in 12.5");
    error_set(error, STATUS_USAGE, "'%.60s' means nothing here. Use ", text);
    for (int i = 0; i < MOST_KEYS && keys[i]; i++) {
        bool is_last = i + 1 == MOST_KEYS || !keys[i + 1];
        error_append(error, "%s%s", i == 0 ? "" : is_last ? " or " : ", ", keys[i]);
    }
    return fail_within(error, "line %zu", key->start_mark.line + 1);
}

static bool read_mapping(yaml_document_t *document, Mapping *mapping, Error *error)
{
    const yaml_node_pair_t *end = mapping->node->data.mapping.pairs.top;
    for (const yaml_node_pair_t *pair = mapping->node->data.mapping.pairs.start; pair < end;
         pair++) {
        const yaml_node_t *key = yaml_document_get_node(document, pair->key);
        int place = place_of(mapping->keys, node_text(key));
        if (place < 0)
            return fail_at_key(key, mapping->keys, error);
        if (mapping->values[place])
            return fail_at(key, error, "%s is given twice. Keep one%s", mapping->keys[place],
                           place_of(mapping->keys, "part") == place ? ", or start a new part with -"
                                                                    : "");
        mapping->values[place] = yaml_document_get_node(document, pair->value);
    }
    return true;
}

static bool require(const Mapping *mapping, const char *key, const char *example, Error *error)
{
    const yaml_node_t *value = value_of(mapping, key);
    return (value && *node_text(value)) ||
           fail_at(mapping->node, error, "this part needs its %s, as in %s: %s", key, key, example);
}

/* Plain digits with at most a point, then `unit`. NAN for anything else. */
static double number_with(const char *text, const char *unit)
{
    size_t length = strspn(text, "0123456789.");
    char *end = NULL;
    double number = strtod(text, &end);
    bool is_number = length > 0 && end == text + length;
    return is_number && string_equal(end + strspn(end, " "), unit) ? number : NAN;
}

/* These three leave the result as it is if the mapping lacks the key. */
static bool read_number(const Mapping *mapping, const char *key, double most, double *number,
                        Error *error)
{
    const yaml_node_t *value = value_of(mapping, key);
    if (!value)
        return true;
    *number = number_with(node_text(value), "");
    return *number <= most || fail_at(value, error, "%s must be a number from 0 to %g, not '%.60s'",
                                      key, most, node_text(value));
}

static bool read_count(const Mapping *mapping, const char *key, int most, int *count, Error *error)
{
    const yaml_node_t *value = value_of(mapping, key);
    double number = value ? number_with(node_text(value), "") : *count;
    if (value && !(number >= 1 && number <= most && number == floor(number)))
        return fail_at(value, error, "%s must be a whole number from 1 to %d, not '%.60s'", key,
                       most, node_text(value));
    *count = (int)number;
    return true;
}

/* A bare 0.5 or 10 could be a share, a percentage or points. */
static bool read_share(const Mapping *mapping, const char *key, double *share, Error *error)
{
    const yaml_node_t *value = value_of(mapping, key);
    if (!value)
        return true;
    *share = number_with(node_text(value), "") == 0 ? 0 : number_with(node_text(value), "%") / 100;
    return *share <= 1 ||
           fail_at(value, error, "%s must be from 0%% to 100%%, with its %% sign, not '%.60s'", key,
                   node_text(value));
}

static bool read_kind(yaml_document_t *document, const yaml_node_t *node, PartKind *kind,
                      Error *error)
{
    if (node->type != YAML_MAPPING_NODE)
        return fail_at(node, error, "this is no part. Write one as: " EXAMPLE_PART);
    const yaml_node_pair_t *end = node->data.mapping.pairs.top;
    for (const yaml_node_pair_t *pair = node->data.mapping.pairs.start; pair < end; pair++) {
        const yaml_node_t *value = yaml_document_get_node(document, pair->value);
        if (strcasecmp(node_text(yaml_document_get_node(document, pair->key)), "part") != 0)
            continue;
        for (*kind = 0; *kind < PART_KINDS; ++*kind)
            if (strcasecmp(node_text(value), part_name(*kind)) == 0)
                return true;
        return fail_at(value, error,
                       "there is no part '%.60s'. Use reliable, lookahead or opponent",
                       node_text(value));
    }
    return fail_at(node, error,
                   "say which part this is, with a space after each colon: " EXAMPLE_PART);
}

static bool read_lookahead(const Mapping *mapping, Part *part, Error *error)
{
    part->positions = PRESET_POSITIONS;
    return require(mapping, "plies", "4", error) &&
           read_count(mapping, "plies", DEEPEST_LEVEL, &part->plies, error) &&
           read_count(mapping, "positions", MOST_QUESTIONS_A_LEVEL, &part->positions, error);
}

static bool read_opponent(const Mapping *mapping, Part *part, Error *error)
{
    part->target = 1;
    if (!require(mapping, "entry", "\"@depth2\"", error) ||
        !read_share(mapping, "target", &part->target, error))
        return false;
    part->entry = string_copy(node_text(value_of(mapping, "entry")));
    return part->target > 0 ||
           fail_at(value_of(mapping, "target"), error,
                   "a target of 0%% pays everyone in full. Raise it, as in target: 50%%");
}

static bool read_part(yaml_document_t *document, const yaml_node_t *node, Rubric *rubric,
                      Error *error)
{
    PartKind kind = PART_RELIABLE;
    if (!read_kind(document, node, &kind, error))
        return false;
    if (rubric->parts.count == MAX_PARTS)
        return fail_at(node, error, "a rubric has at most %d parts. Take some out", MAX_PARTS);
    if (kind != PART_OPPONENT && rubric_find(rubric, kind))
        return fail_at(node, error, "there is a %s part already. Keep one", part_name(kind));
    LIST_ADD(&rubric->parts, (Part){.kind = kind, .line = node->start_mark.line + 1});
    Part *part = &rubric->parts.items[rubric->parts.count - 1];
    Mapping mapping = {.keys = part_kinds[kind].keys, .node = node};
    if (!read_mapping(document, &mapping, error) || !require(&mapping, "points", "20", error) ||
        !read_number(&mapping, "points", MOST_POINTS, &part->points, error))
        return false;
    part->points = round(part->points * 100) / 100;
    rubric->out_of = round((rubric->out_of + part->points) * 100) / 100;
    if (kind == PART_LOOKAHEAD)
        return read_lookahead(&mapping, part, error);
    return kind != PART_OPPONENT || read_opponent(&mapping, part, error);
}

static bool read_parts(yaml_document_t *document, const Mapping *top, Rubric *rubric, Error *error)
{
    const yaml_node_t *list = value_of(top, "parts");
    if (!list || list->type != YAML_SEQUENCE_NODE)
        return fail_at(list ?: top->node, error,
                       "a rubric needs `parts:`, and under it a line for each: " EXAMPLE_PART);
    const yaml_node_item_t *end = list->data.sequence.items.top;
    for (const yaml_node_item_t *item = list->data.sequence.items.start; item < end; item++)
        if (!read_part(document, yaml_document_get_node(document, *item), rubric, error))
            return false;
    if (rubric->out_of == 0)
        return fail_at(list, error, "the parts have no points between them. Give them some");
    return rubric_find(rubric, PART_LOOKAHEAD) || rubric_find(rubric, PART_OPPONENT) ||
           fail_at(list, error,
                   "these parts play nothing, so nobody could be unreliable. Add: "
                   "- {part: opponent, entry: \"@random\", points: 0}");
}

static bool read_root(yaml_document_t *document, Rubric *rubric, Error *error)
{
    Mapping top = {.keys = top_keys, .node = yaml_document_get_root_node(document)};
    if (top.node->type != YAML_MAPPING_NODE)
        return fail_at(top.node, error,
                       "a rubric starts with lines such as `games: 30` and `parts:`");
    if (!read_mapping(document, &top, error) ||
        !read_count(&top, "games", MOST_GAMES, &rubric->games, error))
        return false;
    if (rubric->games % 2 != 0)
        return fail_at(value_of(&top, "games"), error,
                       "games must be even, since each opening is played from both seats. Try %d",
                       rubric->games + 1);
    rubric->grades_missing = value_of(&top, "missing") != NULL;
    return read_share(&top, "late", &rubric->late, error) &&
           read_parts(document, &top, rubric, error) &&
           read_number(&top, "missing", rubric->out_of, &rubric->missing, error);
}

bool rubric_read(const char *bytes, size_t length, Rubric *rubric, Error *error)
{
    *rubric = (Rubric){.games = PRESET_GAMES};
    yaml_document_t document;
    if (!yaml_file_load(bytes, length, &document, error))
        return false;
    bool is_read = read_root(&document, rubric, error);
    yaml_document_delete(&document);
    return is_read;
}

void rubric_free(Rubric *rubric)
{
    for (size_t i = 0; i < rubric->parts.count; i++)
        free(rubric->parts.items[i].entry);
    free(rubric->parts.items);
    *rubric = (Rubric){0};
}
