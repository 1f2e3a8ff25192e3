#include "tournament/identity.h"

#include <inttypes.h>
#include <sha2.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ID_DIGITS = 16 };

/* No value holds a newline, so these lines can be read only one way. */
static void add_string(Text *out, const char *key, const char *value)
{
    text_add(out, key);
    text_add_char(out, '=');
    text_add(out, value);
    text_add_char(out, '\n');
}

static void add_number(Text *out, const char *key, int64_t value)
{
    text_add(out, key);
    text_add_char(out, '=');
    text_add_int(out, value);
    text_add_char(out, '\n');
}

static void add_round(Text *out, const GameIdentity *identity)
{
    if (identity->stage > 0)
        add_number(out, "stage", identity->stage);
    add_number(out, "round", identity->round);
}

/* The first eight bytes of the text's SHA-256. Frees the text. */
static uint64_t digest_of(Text *text)
{
    SHA2_CTX context;
    uint8_t digest[SHA256_DIGEST_LENGTH];
    SHA256Init(&context);
    SHA256Update(&context, (const uint8_t *)text->data, text->length);
    SHA256Final(digest, &context);
    text_free(text);

    uint64_t start = 0;
    for (size_t i = 0; i < sizeof start; i++)
        start = start << 8 | digest[i];
    return start;
}

GameId identity_id(const GameIdentity *identity)
{
    const Settings *settings = identity->settings;
    Text text = {0};
    add_string(&text, "game", settings->game->name);
    if (settings->game->source_hash)
        add_string(&text, "rules", settings->game->source_hash);
    for (int i = 0; i < settings->game->option_count; i++)
        add_number(&text, settings->game->options[i].name, settings->options.values[i]);
    for (const Setting *setting = all_settings; setting < END_OF_SETTINGS; setting++)
        if (setting_is_in_id(setting, settings))
            add_number(&text, setting->key, setting_get(setting, settings) / setting_unit(setting));
    for (int i = 0; i < 2; i++) {
        add_string(&text, "name", identity->names[i]);
        add_string(&text, "fingerprint", identity->fingerprints[i]);
    }
    add_round(&text, identity);
    add_string(&text, "opening", identity->opening);
    return digest_of(&text);
}

int32_t identity_seed(const GameIdentity *identity, int seat)
{
    Text text = {0};
    add_number(&text, "seed", identity->settings->seed);
    if (identity->is_for_grades) {
        add_string(&text, "opening", identity->opening);
    } else {
        add_string(&text, "name", identity->names[0]);
        add_string(&text, "name", identity->names[1]);
    }
    add_round(&text, identity);
    add_number(&text, "seat", seat);
    return (int32_t)(digest_of(&text) >> 33);
}

Label game_id_label(GameId id)
{
    Label label;
    snprintf(label.text, sizeof label.text, "%016" PRIx64, id);
    return label;
}

bool game_id_parse(const char *text, GameId *id)
{
    if (strspn(text, "0123456789abcdefABCDEF") != ID_DIGITS || text[ID_DIGITS] != '\0')
        return false;
    *id = strtoull(text, NULL, 16);
    return true;
}
