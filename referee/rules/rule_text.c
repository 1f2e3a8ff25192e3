#include "rules/rule_text.h"

#include <string.h>

#include "rules/history.h"

static int option_value(const Game *game, const Options *options, const char *name, size_t length)
{
    int place = 0;
    while (place < game->option_count && strncmp(game->options[place].name, name, length) != 0)
        place++;
    assert(place < game->option_count);
    return options->values[place];
}

void rule_write(const Rule *rule, const Game *game, const Options *options, Text *out)
{
    const char *rest = rule->text;
    for (const char *brace; (brace = strchr(rest, '{'));) {
        size_t length = strcspn(brace + 1, "}");
        text_add_bytes(out, rest, (size_t)(brace - rest));
        text_add_int(out, option_value(game, options, brace + 1, length));
        rest = brace + length + 2;
    }
    text_add(out, rest);
}

bool rule_example(const Rule *rule, const Game *game, const Options *options, History *example)
{
    Error ignored;
    *example = history_start(game, options);
    return rule->example && history_parse(example, rule->example, &ignored);
}
