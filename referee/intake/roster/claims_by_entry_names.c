#include <stdlib.h>
#include <string.h>

#include "intake/roster/claims.h"
#include "os/files.h"

#define SEPARATORS "-_ ."

enum { SHORTEST_PART = 3 };

/* A class of two hundred has a stray or two, such as the instructor's template. */
enum { ENTRIES_FOR_A_STRAY = 10 };

static const Claim no_claim = {.place = NOBODY, .basis = BY_NOTHING};

/* The instructor's opponents are nobody's, whatever they are called. */
static bool goes_by_its_name(const Entry *entry)
{
    return entry->kind != ENTRY_BUILTIN && !entry->course_system &&
           (entry->from_class || !entry->is_opponent);
}

/* Of the entries that came from one folder and start alike. */
static uint64_t start_key(const Entry *entry, size_t length)
{
    const char *source = entry->source ? entry->source : "";
    return hash_bytes(hash_bytes(0, source, (size_t)(path_name(source) - source)), entry->name,
                      length);
}

static bool is_cut(const char *name, size_t length)
{
    return length == 0 || strchr(SEPARATORS, name[length - 1]);
}

static Index count_starts(const Entries *entries)
{
    Index counts = {0};
    for (size_t i = 0; i < entries->count; i++) {
        const Entry *entry = &entries->items[i];
        if (!goes_by_its_name(entry) || entry->is_opponent)
            continue;
        for (size_t length = 0; entry->name[length]; length++)
            if (is_cut(entry->name, length))
                index_add_to_count(&counts, start_key(entry, length), 1);
    }
    return counts;
}

/* The starts that a whole class shares, as GitHub Classroom's `games-`. */
static Index find_shared_prefixes(const Entries *entries)
{
    Index counts = count_starts(entries);
    Index prefixes = {0};
    for (size_t i = 0; i < entries->count; i++) {
        const Entry *entry = &entries->items[i];
        size_t class = index_count_of(&counts, start_key(entry, 0));
        for (size_t length = 1; class > 1 && entry->name[length]; length++)
            if (index_count_of(&counts, start_key(entry, length)) >=
                class - class / ENTRIES_FOR_A_STRAY)
                index_set(&prefixes, hash_bytes(0, entry->name, length), 0);
    }
    index_free(&counts);
    return prefixes;
}

static Claim find_student(const Roster *roster, const char *text)
{
    Claim claim = {.place = roster_find_any_id(roster, text), .basis = BY_ID};
    if (claim.place == NOBODY)
        claim = (Claim){.place = roster_find_mailbox(roster, text), .basis = BY_MAILBOX};
    if (claim.place == NOBODY)
        claim = (Claim){.place = roster_find_name(roster, text), .basis = BY_NAME};
    return claim;
}

static Claim find_student_or_team(const Roster *roster, const char *text)
{
    Claim student = find_student(roster, text);
    Claim team = {.place = roster_find_team(roster, text), .basis = BY_TEAM_NAME};
    if (team.place == NOBODY || student.place == NOBODY)
        return team.place == NOBODY ? student : team;
    bool is_member =
        is_found(student.place) && roster->people.items[student.place].team == team.place;
    /* A team of one's own name, or else there is no telling which is meant. */
    return is_member ? team : (Claim){.place = SEVERAL};
}

static Claim guess_from_part(const Roster *roster, const char *start, size_t length)
{
    char *part = string_copy_part(start, length);
    Claim claim = find_student_or_team(roster, part);
    if (claim.place == NOBODY)
        claim = (Claim){.place = roster_find_folded_id(roster, part)};
    free(part);
    claim.basis = claim.basis == BY_TEAM_NAME ? BY_GUESSED_TEAM : BY_GUESS;
    return claim;
}

/* As in `old-late1` or `late1_engine`: the longest end or start. */
static Claim guess(const Roster *roster, const char *name)
{
    size_t whole = strlen(name);
    for (size_t length = whole; length >= SHORTEST_PART; length--) {
        Claim end = is_cut(name, whole - length)
                        ? guess_from_part(roster, name + whole - length, length)
                        : no_claim;
        Claim start = length < whole && is_cut(name, length + 1)
                          ? guess_from_part(roster, name, length)
                          : no_claim;
        if (end.place != NOBODY && start.place != NOBODY)
            return end.place == start.place && end.basis == start.basis ? end
                                                                        : (Claim){.place = SEVERAL};
        if (end.place != NOBODY || start.place != NOBODY)
            return end.place != NOBODY ? end : start;
    }
    return no_claim;
}

/* The number in `upload_7` or `team-7` may equal a student's only by chance. */
static bool may_be_a_count(const char *text)
{
    return looks_like_number(text) && strlen(text) < SHORTEST_PART;
}

static Claim find_after_prefix(const Roster *roster, const Index *prefixes, const char *name,
                               Claim (*find)(const Roster *, const char *))
{
    Claim claim = find(roster, name);
    for (size_t length = 1; claim.place == NOBODY && name[length]; length++) {
        if (!index_find(prefixes, hash_bytes(0, name, length), NULL))
            continue;
        claim = find(roster, name + length);
        if (claim.basis == BY_ID && may_be_a_count(name + length))
            claim.basis = BY_GUESS;
    }
    return claim;
}

void claim_by_entry_names(const Roster *roster, const Entries *entries, Claims *claims)
{
    Index prefixes = find_shared_prefixes(entries);
    for (size_t i = 0; i < entries->count; i++) {
        const Entry *entry = &entries->items[i];
        if (!goes_by_its_name(entry))
            continue;
        Claim claim = find_after_prefix(roster, &prefixes, entry->name, find_student_or_team);
        if (claim.place == NOBODY && !entry->is_opponent)
            claim = find_after_prefix(roster, &prefixes, entry->name, guess);
        claim.entry = i;
        if (claim.place != NOBODY)
            LIST_ADD(claims, claim);
    }
    index_free(&prefixes);
}
