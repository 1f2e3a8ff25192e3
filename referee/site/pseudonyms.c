#include "site/pseudonyms.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/random.h>
#include <unistd.h>

#include "base/json_write.h"
#include "base/random.h"
#include "os/files.h"
#include "tournament/folder_paths.h"
#include "tournament/standings_export.h"

enum { PLAIN_DRAWS = 20 };

#define KEY_FILE_LIMIT ((size_t)(16 * MIB))

static const char *const qualities[] = {
    "agile",  "alpine", "arctic", "astral", "bold",   "breezy", "bright", "brisk",
    "calm",   "cheery", "cobalt", "copper", "cosmic", "dapper", "daring", "deft",
    "eager",  "fabled", "gentle", "golden", "hardy",  "jaunty", "jolly",  "keen",
    "lively", "lucky",  "lunar",  "mellow", "mighty", "nimble", "plucky", "polar",
    "quiet",  "rapid",  "regal",  "roving", "serene", "silver", "sleek",  "snowy",
    "solar",  "spry",   "steady", "sturdy", "tidal",  "velvet", "vivid",  "witty",
};

static const char *const animals[] = {
    "alpaca",  "badger", "beaver",  "bison",  "bobcat",  "cheetah", "condor",  "cougar",
    "coyote",  "dingo",  "dolphin", "eagle",  "egret",   "falcon",  "ferret",  "gazelle",
    "gecko",   "heron",  "ibex",    "iguana", "impala",  "jaguar",  "kestrel", "koala",
    "lemur",   "llama",  "lynx",    "magpie", "meerkat", "moose",   "narwhal", "ocelot",
    "octopus", "orca",   "osprey",  "otter",  "panda",   "pelican", "penguin", "puffin",
    "quail",   "seal",   "tapir",   "tiger",  "toucan",  "walrus",  "wombat",  "zebra",
};

static bool is_taken(const cJSON *key, const Entries *entries, const char *pseudonym)
{
    for (const cJSON *pair = key->child; pair; pair = pair->next)
        if (string_equal(cJSON_GetStringValue(pair), pseudonym))
            return true;
    return entries_find(entries, pseudonym) != NULL;
}

static char *draw(const cJSON *key, const Entries *entries, Random *random)
{
    for (int draws = 1;; draws++) {
        Text name = {0};
        text_format(&name, "%s-%s", qualities[random_below(random, COUNT_OF(qualities))],
                    animals[random_below(random, COUNT_OF(animals))]);
        if (draws > PLAIN_DRAWS)
            text_format(&name, "-%d", 2 + random_below(random, draws));
        if (!is_taken(key, entries, text_string(&name)))
            return text_take(&name);
        text_free(&name);
    }
}

/* Our own engine under its own name is no one's, and the ladder needs that name. */
static bool needs_pseudonym(const Entry *entry)
{
    return entry->kind != ENTRY_BUILTIN || !string_equal(entry->name, entry->source);
}

static cJSON *read_key(const char *path, Error *error)
{
    if (!path_exists(path))
        return cJSON_CreateObject();
    Text json = {0};
    if (!file_read(path, KEY_FILE_LIMIT, &json, error)) {
        text_free(&json);
        return NULL;
    }
    cJSON *key = json_parse(text_string(&json), json.length);
    text_free(&json);
    bool is_sound = key && cJSON_IsObject(key);
    for (const cJSON *pair = is_sound ? key->child : NULL; pair; pair = pair->next)
        is_sound = is_sound && cJSON_IsString(pair);
    if (is_sound)
        return key;
    cJSON_Delete(key);
    error_set(error, STATUS_USAGE, "%s is damaged. Fix it, or delete it to draw new pseudonyms",
              path);
    return NULL;
}

static bool store(const char *path, const Text *text, Error *error)
{
    return file_replace(path, text->data, text->length, error) ||
           fail_within(error, "--anonymous needs a tournament folder that can take its key");
}

static bool write_key(const char *path, const cJSON *key, Error *error)
{
    Text json = {0};
    text_add_char(&json, '{');
    for (const cJSON *pair = key->child; pair; pair = pair->next) {
        text_add(&json, pair == key->child ? "\n  " : ",\n  ");
        json_string(&json, NULL, pair->string);
        text_add(&json, ": ");
        json_string(&json, NULL, cJSON_GetStringValue(pair));
    }
    text_add(&json, "\n}\n");
    bool is_written = store(path, &json, error);
    text_free(&json);
    return is_written;
}

static bool complete_key(const char *path, cJSON *key, const Entries *entries, Error *error)
{
    Random random = {0};
    if (getrandom(&random.state, sizeof random.state, 0) < 0)
        return fail_host(error, "cannot draw pseudonyms: %m");
    bool has_grown = false;
    for (size_t i = 0; i < entries->count; i++) {
        const Entry *entry = &entries->items[i];
        if (!needs_pseudonym(entry) || json_get(key, entry->name))
            continue;
        char *pseudonym = draw(key, entries, &random);
        cJSON_AddStringToObject(key, entry->name, pseudonym);
        free(pseudonym);
        has_grown = true;
    }
    if (has_grown && !write_key(path, key, error))
        return false;
    for (size_t i = 0; i < entries->count; i++)
        if (!json_get(key, entries->items[i].name))
            cJSON_AddStringToObject(key, entries->items[i].name, entries->items[i].name);
    return true;
}

static void add_row(Text *csv, const cJSON *key, const Entry *entry)
{
    const char *cells[] = {json_get_string(key, entry->name), entry->name, entry->display_name,
                           entry->student_id};
    for (size_t i = 0; i < COUNT_OF(cells); i++) {
        if (cells[i])
            csv_add_text(csv, cells[i]);
        text_add_char(csv, i + 1 < COUNT_OF(cells) ? ',' : '\n');
    }
}

static bool write_list(const char *folder, const cJSON *key, const Entries *entries, Error *error)
{
    Text csv = {0};
    text_add(&csv, "pseudonym,name,display_name,student_id\n");
    for (size_t i = 0; i < entries->count; i++)
        add_row(&csv, key, &entries->items[i]);
    char *path = path_join(folder, PSEUDONYMS_KEY_FILE);
    Text old = {0};
    bool is_current = file_read(path, KEY_FILE_LIMIT, &old, error) &&
                      string_equal(text_string(&old), text_string(&csv));
    bool is_written = is_current || store(path, &csv, error);
    text_free(&old);
    free(path);
    text_free(&csv);
    return is_written;
}

cJSON *pseudonyms_load(const char *folder, const Entries *entries, Error *error)
{
    /* A report and the daemon may both meet a new entry, and must draw for it only once. */
    int lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (lock >= 0)
        flock(lock, LOCK_EX);
    char *path = path_join(folder, PSEUDONYMS_FILE);
    cJSON *key = read_key(path, error);
    if (key &&
        !(complete_key(path, key, entries, error) && write_list(folder, key, entries, error))) {
        cJSON_Delete(key);
        key = NULL;
    }
    free(path);
    if (lock >= 0)
        close(lock);
    return key;
}
