#include "intake/roster.h"

#include <stdlib.h>
#include <string.h>

#include "base/index.h"
#include "base/text.h"
#include "intake/roster_sheet.h"

typedef enum { BY_ACCOUNT, BY_NUMBER, BY_NAME, LOOKUP_COUNT } Lookup;

enum { SHARED = UINT32_MAX - 1 }; /* a key that several students have matches none of them */

struct Roster {
    RosterRows rows;
    Index lookups[LOOKUP_COUNT];
};

static uint64_t hash_of(const char *key)
{
    return hash_bytes(0, key, strlen(key));
}

static void enter(Index *index, const char *key, size_t row)
{
    size_t earlier = row;
    index_find(index, hash_of(key), &earlier);
    index_set(index, hash_of(key), earlier == row ? row : SHARED);
}

/* Systems differ on which name comes first, so every rotation of the words is entered. */
static void enter_name(Index *index, const char *name, size_t row)
{
    for (const char *split = name; split; split = strpbrk(split + 1, " ,")) {
        char *rotated = string_format("%s%.*s", split, (int)(split - name), name);
        char *key = roster_fold(rotated, strlen(rotated));
        enter(index, key, row);
        free(key);
        free(rotated);
    }
}

/* A student in two sections is listed twice. */
static bool is_repeat(Index *seen, const RosterRow *row)
{
    uint64_t hash = hash_of(row->name);
    for (size_t i = 0; i < row->accounts.count; i++)
        hash = hash * 31 + hash_of(row->accounts.items[i]);
    hash = hash * 31 + hash_of(row->student_id ? row->student_id : "");
    bool is_known = index_find(seen, hash, NULL);
    index_set(seen, hash, 0);
    return is_known && row->student_id;
}

Roster *roster_parse(const char *bytes, size_t length, Error *error)
{
    Roster *roster = allocate(1, sizeof *roster);
    if (!roster_sheet_read(bytes, length, &roster->rows, error)) {
        roster_free(roster);
        return NULL;
    }
    Index seen = {0};
    for (size_t i = 0; i < roster->rows.count; i++) {
        RosterRow *row = &roster->rows.items[i];
        row->is_repeat = is_repeat(&seen, row);
        if (row->is_repeat)
            continue;
        for (size_t j = 0; j < row->accounts.count; j++)
            enter(&roster->lookups[BY_ACCOUNT], row->accounts.items[j], i);
        for (size_t j = 0; j < row->numbers.count; j++)
            enter(&roster->lookups[BY_NUMBER], row->numbers.items[j], i);
        enter_name(&roster->lookups[BY_NAME], row->name, i);
    }
    index_free(&seen);
    return roster;
}

void roster_free(Roster *roster)
{
    if (!roster)
        return;
    roster_rows_free(&roster->rows);
    for (int i = 0; i < LOOKUP_COUNT; i++)
        index_free(&roster->lookups[i]);
    free(roster);
}

/* Rows of the roster: one, or the members of a group. */
typedef LIST_OF(size_t) RosterMatch;

static bool look_up(const Roster *roster, Lookup lookup, const char *text, size_t length,
                    RosterMatch *match)
{
    char *key = roster_fold(text, length);
    size_t row = SHARED;
    if (*key)
        index_find(&roster->lookups[lookup], hash_of(key), &row);
    free(key);
    bool is_new = row != SHARED;
    for (size_t i = 0; i < match->count; i++)
        is_new &= match->items[i] != row;
    if (is_new)
        LIST_ADD(match, row);
    return row != SHARED;
}

static void look_up_each(const Roster *roster, Lookup lookup, const char *list, RosterMatch *match)
{
    while (list && *list) {
        size_t length = strcspn(list, ",");
        if (!look_up(roster, lookup, list, length, match) && memchr(list, '@', length))
            look_up(roster, lookup, list, strcspn(list, "@"), match);
        list += length + (list[length] == ',');
    }
}

static void match_account(const Roster *roster, const Entry *entry, RosterMatch *match)
{
    look_up_each(roster, BY_ACCOUNT, entry->user_id ? entry->user_id : entry->name, match);
}

static void match_person(const Roster *roster, const Entry *entry, RosterMatch *match)
{
    const char *name = entry->name;
    const char *id = entry->user_id ? strrchr(name, '_') : NULL;
    if (!look_up(roster, BY_NAME, name, id ? (size_t)(id - name) : strlen(name), match) &&
        entry->user_id && entry->display_name)
        look_up(roster, BY_NAME, entry->display_name, strlen(entry->display_name), match);
}

static void match_number(const Roster *roster, const Entry *entry, RosterMatch *match)
{
    look_up_each(roster, BY_NUMBER, entry->user_id ? entry->user_id : entry->name, match);
}

static void match_own_number(const Roster *roster, const Entry *entry, RosterMatch *match)
{
    bool is_from_gradescope = entry->user_id && (strchr(entry->user_id, '@') ||
                                                 string_equal(entry->user_id, entry->student_id));
    if (is_from_gradescope)
        look_up_each(roster, BY_NUMBER, entry->student_id, match);
    /* Some members of a group may have given no number. */
    if (match->count > 0 && strchr(entry->user_id, ','))
        match_account(roster, entry, match);
}

/* `hw3-login` from GitHub Classroom, or `login_engine` by hand: the longest end or start. */
static void match_part(const Roster *roster, const Entry *entry, RosterMatch *match)
{
    enum { SHORTEST_PART = 3 };
    const char *name = entry->name;
    size_t whole = entry->user_id ? 0 : strlen(name);
    for (size_t length = whole; length-- > SHORTEST_PART && match->count == 0;) {
        for (Lookup lookup = 0; lookup < LOOKUP_COUNT && match->count == 0; lookup++) {
            if (strchr("-_ .", name[whole - length - 1]))
                look_up(roster, lookup, name + whole - length, length, match);
            if (match->count == 0 && strchr("-_ .", name[length]))
                look_up(roster, lookup, name, length, match);
        }
    }
}

static void set_student(const Roster *roster, const RosterMatch *match, Entry *entry)
{
    Text names = {0};
    Text ids = {0};
    for (size_t i = 0; i < match->count; i++) {
        const RosterRow *row = &roster->rows.items[match->items[i]];
        text_format(&names, "%s%s", i ? " and " : "", row->name);
        if (row->student_id)
            text_format(&ids, "%s%s", ids.length ? "," : "", row->student_id);
    }
    string_replace(&entry->display_name, names.data);
    if (ids.data)
        string_replace(&entry->student_id, ids.data);
    text_free(&names);
    text_free(&ids);
}

typedef void (*Matcher)(const Roster *roster, const Entry *entry, RosterMatch *match);

/* `claims` has, for each row, the pass that matched it, from 1. A later pass is less sure, and so
 * cannot give a student's id to a second entry. */
static bool try_matcher(const Roster *roster, Matcher matcher, int pass, int *claims, Entry *entry)
{
    RosterMatch match = {0};
    matcher(roster, entry, &match);
    bool is_matched = match.count > 0;
    for (size_t i = 0; i < match.count; i++)
        is_matched &= claims[match.items[i]] == 0 || claims[match.items[i]] == pass;
    for (size_t i = 0; is_matched && i < match.count; i++)
        claims[match.items[i]] = pass;
    if (is_matched)
        set_student(roster, &match, entry);
    free(match.items);
    return is_matched;
}

void roster_apply(const Roster *roster, Entries *entries, Students *missing, Strings *unmatched)
{
    static const Matcher matchers[] = {match_own_number, match_account, match_person, match_number,
                                       match_part};
    int *claims = allocate(roster->rows.count, sizeof *claims);
    bool *is_matched = allocate(entries->count, sizeof *is_matched);
    for (size_t pass = 0; pass < COUNT_OF(matchers); pass++)
        for (size_t i = 0; i < entries->count; i++)
            if (!is_matched[i] && entries->items[i].kind != ENTRY_BUILTIN)
                is_matched[i] =
                    try_matcher(roster, matchers[pass], (int)pass + 1, claims, &entries->items[i]);
    for (size_t i = 0; i < entries->count; i++) {
        const Entry *entry = &entries->items[i];
        if (!is_matched[i] && entry->kind == ENTRY_FILES && !entry->is_opponent)
            strings_add(unmatched, entry->name);
    }
    for (size_t i = 0; i < roster->rows.count; i++) {
        const RosterRow *row = &roster->rows.items[i];
        if (!claims[i] && !row->is_repeat)
            LIST_ADD(missing, (Student){.display_name = string_copy(row->name),
                                        .student_id = string_copy(row->student_id)});
    }
    free(is_matched);
    free(claims);
}
