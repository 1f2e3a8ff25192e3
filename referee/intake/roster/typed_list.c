#include "intake/roster/typed_list.h"

#include <stdlib.h>
#include <string.h>

#define ITEM_SEPARATORS ",;/|&+"
#define WORD_SEPARATORS ITEM_SEPARATORS " ()<>"

enum { MAX_WORDS_IN_A_NAME = 12 };

static size_t find_one(const Roster *roster, const char *text)
{
    char *id = bare_id(text);
    size_t place = roster_find_any_id(roster, id);
    if (place == NOBODY)
        place = roster_find_mailbox(roster, id);
    if (place == NOBODY)
        place = roster_find_name(roster, text);
    free(id);
    return place;
}

/* Takes the longest run of words that fits anyone, or else one word. */
static size_t find_next(const Roster *roster, const char *text, size_t *length)
{
    size_t found = NOBODY;
    *length = strcspn(text, WORD_SEPARATORS);
    size_t end = 0;
    for (int words = 0; words < MAX_WORDS_IN_A_NAME && text[end]; words++) {
        end += strspn(text + end, WORD_SEPARATORS);
        end += strcspn(text + end, WORD_SEPARATORS);
        char *run = string_copy_part(text, end);
        size_t place = find_one(roster, run);
        free(run);
        if (place != NOBODY) {
            found = place;
            *length = end;
        }
    }
    return found;
}

bool typed_list_find(const Roster *roster, const char *list, Places *places, Error *error)
{
    for (size_t length = 0; *(list += strspn(list, WORD_SEPARATORS)); list += length) {
        size_t place = find_next(roster, list, &length);
        if (place == SEVERAL)
            return fail_usage(error,
                              "'%.*s' fits several students on the roster. Use an id, login or "
                              "address that only one has",
                              (int)length, list);
        if (place == NOBODY && !string_starts_with(list, "and "))
            return fail_usage(error,
                              "'%.*s' is not on the roster. Use an id, login or address from there",
                              (int)strcspn(list, ITEM_SEPARATORS), list);
        if (is_found(place))
            LIST_ADD(places, place);
    }
    return true;
}

/* Spaces part ids, but not the words of a name. */
static void split_item(char *item, Strings *items)
{
    Text name = {0};
    for (char *word; (word = strsep(&item, " "));) {
        bool is_joiner = string_equal(word, "and");
        if (*word && !is_joiner)
            text_format(&name, "%s%s", name.length ? " " : "", word);
        if (name.length > 0 && (is_joiner || !item || looks_like_id(name.data)))
            strings_add_owned(items, text_take(&name));
    }
}

void typed_list_split(const char *list, Strings *items)
{
    char *copy = string_copy(list);
    /* Beside a semicolon, a comma is within "Last, First". */
    const char *separators = strchr(list, ';') ? ";" : ITEM_SEPARATORS;
    for (char *rest = copy, *item; (item = strsep(&rest, separators));)
        split_item(item, items);
    free(copy);
}

static bool finds_only(const Roster *roster, const char *text, size_t place)
{
    Places places = {0};
    Error ignored;
    bool is_only = text && typed_list_find(roster, text, &places, &ignored) && places.count == 1 &&
                   places.items[0] == place && !strchr(text, '=');
    free(places.items);
    return is_only;
}

const char *typed_id_of(const Roster *roster, size_t place)
{
    const Person *person = &roster->people.items[place];
    if (finds_only(roster, person->student.student_id, place))
        return person->student.student_id;
    for (IdKind kind = 0; kind < ID_KINDS; kind++)
        for (size_t i = 0; i < person->ids[kind].count; i++)
            if (finds_only(roster, person->ids[kind].items[i], place))
                return person->ids[kind].items[i];
    const char *name = person->student.display_name;
    return finds_only(roster, name, place) ? name : NULL;
}
