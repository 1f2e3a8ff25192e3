#include "intake/roster/given_matches.h"

#include <stdlib.h>
#include <string.h>

#include "base/unicode.h"

/* An entry's name may have an `=` of its own. */
static size_t entry_length(const char *match)
{
    const char *equals = strrchr(match, '=');
    return equals ? (size_t)(equals - match) : strlen(match);
}

static uint64_t entry_key(const char *match)
{
    return hash_bytes(0, match, entry_length(match));
}

char *given_match_entry(const char *match)
{
    return string_copy_part(match, entry_length(match));
}

bool given_match_find(const Roster *roster, const char *match, Places *places, Error *error)
{
    const char *students = match + entry_length(match);
    students += strspn(students, "= ");
    if (*students && roster->people.count == 0)
        return fail_usage(error, "there is no roster to find that student on. Add --roster");
    size_t before = places->count;
    if (typed_list_find(roster, students, places, error))
        return true;
    places->count = before;
    size_t team = roster_find_team(roster, students);
    for (size_t i = 0; is_found(team) && i < roster->people.count; i++)
        if (roster->people.items[i].team == team)
            LIST_ADD(places, i);
    return places->count > before;
}

static bool check_form(const Words *given, size_t place, Index *entries, Error *error)
{
    const char *match = given->items[place];
    if (!strchr(match, '=') || entry_length(match) == 0 || !utf8_is_valid(match, strlen(match)))
        return fail_usage(error,
                          "--match %.200s: write ENTRY=STUDENT, as in --match old-late1=late1, or "
                          "ENTRY= for nobody",
                          match);
    size_t other = place;
    index_find(entries, entry_key(match), &other);
    index_set(entries, entry_key(match), place);
    return string_equal(given->items[other], match) ||
           fail_usage(error,
                      "--match %.200s and --match %.200s are for one entry. Keep one, or list a "
                      "team as ENTRY=STUDENT,STUDENT",
                      given->items[other], match);
}

bool given_matches_store(Strings *stored, const Words *given, Error *error)
{
    Index entries = {0};
    bool is_fine = true;
    for (size_t i = 0; is_fine && i < given->count; i++)
        is_fine = check_form(given, i, &entries, error);
    Strings matches = {0};
    for (size_t i = 0; i < stored->count; i++)
        if (!index_find(&entries, entry_key(stored->items[i]), NULL))
            strings_add(&matches, stored->items[i]);
    for (size_t i = 0; is_fine && i < given->count; i++)
        if (lookup_find(&entries, entry_key(given->items[i])) == i)
            strings_add(&matches, given->items[i]);
    index_free(&entries);
    strings_free(is_fine ? stored : &matches);
    if (is_fine)
        *stored = matches;
    return is_fine;
}

static bool check_match(const Roster *roster, const Words *given, size_t place, Index *students,
                        Error *error)
{
    const char *match = given->items[place];
    Places places = {0};
    bool is_fine = given_match_find(roster, match, &places, error) ||
                   fail_within(error, "--match %.200s", match);
    for (size_t i = 0; is_fine && i < places.count; i++) {
        size_t other = place;
        index_find(students, places.items[i], &other);
        index_set(students, places.items[i], place);
        is_fine = string_equal(given->items[other], match) ||
                  fail_usage(error,
                             "--match %.200s and --match %.200s give %s two entries. A student "
                             "has at most one, so keep one of the two",
                             given->items[other], match,
                             roster->people.items[places.items[i]].student.display_name);
    }
    free(places.items);
    return is_fine;
}

bool given_matches_check(const Roster *roster, const Words *given, Error *error)
{
    Index students = {0};
    bool is_fine = true;
    for (size_t i = 0; is_fine && i < given->count; i++)
        is_fine = check_match(roster, given, i, &students, error);
    index_free(&students);
    return is_fine;
}
