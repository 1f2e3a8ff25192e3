#include "uploads/enrolment.h"

#include <stdlib.h>

#include "intake/roster/typed_list.h"
#include "uploads/grouping.h"

/* A link that went to the wrong student would hand them another's work, so each way to find a
 * student again asks for more than one thing that two people can share. Each gives a place in the
 * roster, NOBODY or SEVERAL. */
typedef size_t (*FindPerson)(const Uploads *uploads, const Link *link, const Roster *roster);

static bool is_named_as(const Roster *roster, size_t place, const Link *link)
{
    return is_found(place) &&
           (person_is_named(&roster->people.items[place], link->student.display_name) ||
            string_equal(roster->people.items[place].student.display_name,
                         link->student.display_name));
}

static size_t by_same_row(const Uploads *uploads, const Link *link, const Roster *roster)
{
    (void)uploads;
    return roster_find_student(roster, &link->student);
}

static size_t by_id_and_name(const Uploads *uploads, const Link *link, const Roster *roster)
{
    (void)uploads;
    for (IdKind kind = 0; kind < ID_KINDS; kind++) {
        for (size_t i = 0; i < link->ids[kind].count; i++) {
            size_t place = roster_find_id(roster, kind, link->ids[kind].items[i]);
            place = is_found(place) ? place : roster_find_any_id(roster, link->ids[kind].items[i]);
            if (is_named_as(roster, place, link))
                return place;
        }
    }
    return NOBODY;
}

static bool have_ids_of_one_kind(const Link *link, const Person *person)
{
    for (IdKind kind = 0; kind < ID_KINDS; kind++)
        if (link->ids[kind].count > 0 && person->ids[kind].count > 0)
            return true;
    return false;
}

/* With other ids they may be a namesake. */
static size_t by_name_alone(const Uploads *uploads, const Link *link, const Roster *roster)
{
    size_t place = roster_find_name(roster, link->student.display_name);
    if (!is_found(place) || have_ids_of_one_kind(link, &roster->people.items[place]))
        return NOBODY;
    for (size_t i = 0; i < uploads->links.count; i++)
        if (&uploads->links.items[i] != link &&
            is_named_as(roster, place, &uploads->links.items[i]))
            return SEVERAL;
    return place;
}

/* Ids may be no more than the numbers of the rows, or may have been sorted apart from the names. */
static bool is_plain_renaming(const Uploads *uploads, const Link *link, const Roster *roster,
                              size_t place, const char *id)
{
    bool may_be_row =
        looks_like_number(id) && *id != '0' && strtoull(id, NULL, 10) <= uploads->links.count;
    if (may_be_row &&
        !person_shares_a_word(&roster->people.items[place], link->student.display_name))
        return false;
    for (size_t i = 0; i < uploads->links.count; i++)
        if (is_named_as(roster, place, &uploads->links.items[i]))
            return false;
    return roster_find_name(roster, link->student.display_name) == NOBODY;
}

static size_t by_id_alone(const Uploads *uploads, const Link *link, const Roster *roster)
{
    for (IdKind kind = 0; kind < ID_KINDS; kind++) {
        for (size_t i = 0; i < link->ids[kind].count; i++) {
            const char *id = link->ids[kind].items[i];
            size_t place = roster_find_id(roster, kind, id);
            if (is_found(place) &&
                (looks_like_address(id) || is_plain_renaming(uploads, link, roster, place, id)))
                return place;
        }
    }
    return NOBODY;
}

/* For each person, the place of their link or NOBODY. Free it. */
static size_t *find_links(const Uploads *uploads, const Roster *roster)
{
    static const FindPerson surest_first[] = {by_same_row, by_id_and_name, by_id_alone,
                                              by_name_alone};
    size_t *link_of = allocate(roster->people.count, sizeof *link_of);
    bool *is_taken = allocate(uploads->links.count + 1, sizeof *is_taken);
    for (size_t i = 0; i < roster->people.count; i++)
        link_of[i] = NOBODY;
    /* Those who are on the roster choose before those who have left it. */
    for (size_t pass = 0; pass < 2 * COUNT_OF(surest_first); pass++) {
        for (size_t i = 0; i < uploads->links.count; i++) {
            const Link *link = &uploads->links.items[i];
            if (is_taken[i] || link->is_on_roster != (pass % 2 == 0))
                continue;
            size_t place = surest_first[pass / 2](uploads, link, roster);
            is_taken[i] = is_found(place) && link_of[place] == NOBODY;
            if (is_taken[i])
                link_of[place] = i;
        }
    }
    free(is_taken);
    return link_of;
}

static void describe_as(Link *link, const Person *person)
{
    link_free(link);
    link->student = student_copy(&person->student);
    for (IdKind kind = 0; kind < ID_KINDS; kind++)
        strings_add_all(&link->ids[kind], &person->ids[kind]);
    link->is_on_roster = true;
}

static bool update_links(Uploads *uploads, const Roster *roster, size_t *link_of, Error *error)
{
    for (size_t i = 0; i < uploads->links.count; i++)
        uploads->links.items[i].is_on_roster = false;
    for (size_t i = 0; i < roster->people.count; i++) {
        if (link_of[i] == NOBODY) {
            Link link = {.entry = NOBODY};
            if (!link_draw_token(&link, error))
                return false;
            link_of[i] = uploads->links.count;
            LIST_ADD(&uploads->links, link);
        }
        describe_as(&uploads->links.items[link_of[i]], &roster->people.items[i]);
    }
    return true;
}

static void warn_of_lost_uploads(const Uploads *uploads, const Link *link, size_t old_entry,
                                 Strings *warnings)
{
    if (link_is_member(link, old_entry) || uploads->entries.items[old_entry].versions.count == 0)
        return;
    Text line = {0};
    student_describe(&link->student, &line);
    if (link->is_on_roster)
        text_format(&line,
                    " now hands in as %s, without the versions that they had. Tell them to look "
                    "at their page.",
                    uploads->entries.items[link->entry].name);
    else
        text_add(&line, " has handed in, but is no longer on the roster. Their link and their "
                        "versions come back with their row, under the same id.");
    strings_add_owned(warnings, text_take(&line));
}

static bool check_roster(const Roster *roster, Error *error)
{
    for (size_t i = 0; i < roster->people.count; i++) {
        const Person *person = &roster->people.items[i];
        if (!typed_id_of(roster, i))
            return fail_usage(error,
                              "the roster has %.200s twice, with no id to tell which link is "
                              "whose. Add a column of ids or addresses",
                              person->student.display_name);
    }
    return true;
}

bool uploads_enrol(Uploads *uploads, const Roster *roster, const Words *reserved, Strings *warnings,
                   Error *error)
{
    size_t old_count = uploads->links.count;
    size_t *old_entries = allocate(old_count + 1, sizeof *old_entries);
    for (size_t i = 0; i < old_count; i++)
        old_entries[i] =
            uploads->links.items[i].is_on_roster ? uploads->links.items[i].entry : NOBODY;
    size_t *link_of = find_links(uploads, roster);
    bool is_done = check_roster(roster, error) && update_links(uploads, roster, link_of, error) &&
                   uploads_group(uploads, roster, link_of, reserved, error);
    for (size_t i = 0; is_done && i < old_count; i++)
        if (old_entries[i] != NOBODY)
            warn_of_lost_uploads(uploads, &uploads->links.items[i], old_entries[i], warnings);
    free(link_of);
    free(old_entries);
    return is_done;
}
