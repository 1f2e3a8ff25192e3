#include "intake/roster/roster.h"

#include <stdlib.h>
#include <string.h>

#include "intake/roster/columns.h"
#include "submission/file_name.h"

static void index_id(Roster *roster, IdKind kind, const char *id, size_t place)
{
    lookup_add(&roster->by_id[kind], id_key(id), place);
    lookup_add(&roster->by_any_id, id_key(id), place);
    lookup_add(&roster->by_folded_id, name_key(id), place);
    if (!strchr(id, '@'))
        return;
    char *mailbox = mailbox_of(id);
    lookup_add(&roster->by_mailbox, id_key(mailbox), place);
    lookup_add(&roster->by_folded_id, name_key(mailbox), place);
    free(mailbox);
}

size_t roster_add(Roster *roster, Person person)
{
    const Student *student = &person.student;
    uint64_t key = id_key(student->student_id) * 31 + name_key(student->display_name);
    size_t place = roster->people.count;
    if (student->student_id && !index_find(&roster->by_id_and_name, key, &place))
        index_set(&roster->by_id_and_name, key, place);
    for (IdKind kind = 0; kind < ID_KINDS; kind++)
        for (size_t i = 0; i < person.ids[kind].count; i++)
            index_id(roster, kind, person.ids[kind].items[i], place);
    NameKeys names = person_name_keys(&person);
    for (size_t i = 0; i < names.count; i++)
        lookup_add(&roster->by_name, names.items[i], place);
    free(names.items);
    if (place == roster->people.count)
        LIST_ADD(&roster->people, person);
    else
        person_free(&person);
    return place;
}

static void index_team(Roster *roster, const char *prefix, const char *name, size_t place)
{
    char *whole = string_format("%s%s", prefix, name);
    lookup_add(&roster->teams_by_folded_name, name_key(whole), place);
    free(whole);
}

size_t roster_add_team(Roster *roster, const char *name)
{
    size_t place = lookup_find(&roster->teams_by_name, team_key(name));
    if (is_found(place))
        return place;
    place = roster->teams.count;
    LIST_ADD(&roster->teams, (Team){.name = string_copy(name)});
    if (!name)
        return place;
    lookup_add(&roster->teams_by_name, team_key(name), place);
    index_team(roster, "", name, place);
    if (looks_like_number(name)) {
        index_team(roster, "team", name, place);
        index_team(roster, "group", name, place);
    }
    return place;
}

static bool is_student(const Person *person, const Strings *cells, const Header *header,
                       bool has_ids)
{
    const char *id = person->student.student_id;
    char *name = name_fold(person->student.display_name ? person->student.display_name : "");
    bool is_other =
        !*name || word_is_among(name, "pointspossible studenttest teststudent") ||
        word_is_among(header_cell(header, cells, COLUMN_ROLE), "instructor teacher ta reader");
    free(name);
    size_t headings_repeated = 0;
    size_t filled = 0;
    for (size_t i = 0; i < cells->count; i++) {
        Column column = header->columns[i];
        filled += column != COLUMN_OTHER && *cells->items[i];
        headings_repeated += column != COLUMN_OTHER && column_headed(cells->items[i]) == column;
    }
    /* Totals and footnotes have no id where students do. */
    return !is_other && headings_repeated < filled &&
           (!has_ids || filled > 1 || (id && (looks_like_id(id) || participant_number(id))));
}

/* Moodle's list of participants has all of a student's groups in one cell, as "Lab A, Red". */
static char *team_in(const char *cell, const Index *handed_in)
{
    Strings known = {0};
    char *copy = string_copy(cell);
    for (char *rest = copy, *group; (group = strsep(&rest, ","));)
        if (index_find(handed_in, name_key(group), NULL))
            strings_add(&known, group + strspn(group, " "));
    bool is_one_of_several = known.count == 1 && !index_find(handed_in, name_key(cell), NULL);
    char *team = is_one_of_several ? string_copy(known.items[0]) : bare_id(cell);
    strings_free(&known);
    free(copy);
    return team;
}

/* One who is listed in two teams is left to --teams. */
static void read_team(Roster *roster, size_t place, const Strings *cells, const Header *header,
                      const Index *handed_in)
{
    Column column = header_has(header, COLUMN_TEAM) ? COLUMN_TEAM : COLUMN_GROUP;
    char *name = team_in(header_cell(header, cells, column), handed_in);
    if (!says_nothing(name)) {
        size_t team = roster_add_team(roster, name);
        size_t *known = &roster->people.items[place].team;
        *known = *known == NOBODY || *known == team ? team : SEVERAL;
        roster->teams.items[team].hands_in_together = column == COLUMN_TEAM;
    }
    free(name);
}

static uint64_t student_key(const Student *student)
{
    const char *const parts[] = {student->display_name, student->student_id, student->account};
    uint64_t key = 0;
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        key = hash_bytes(key, parts[i] ? parts[i] : "", parts[i] ? strlen(parts[i]) + 1 : 1);
    return key;
}

/* Namesakes with no student id would be the same Student, so each gets another id as an account. */
static void index_students(Roster *roster)
{
    for (size_t i = 0; i < roster->people.count; i++) {
        Person *person = &roster->people.items[i];
        Student *student = &person->student;
        bool is_unclear =
            !student->student_id && roster_find_name(roster, student->display_name) == SEVERAL;
        for (IdKind kind = 0; is_unclear && !student->account && kind < ID_KINDS; kind++)
            if (person->ids[kind].count > 0)
                student->account = string_copy(person->ids[kind].items[0]);
        lookup_add(&roster->by_student, student_key(student), i);
    }
}

bool roster_read(const Sheet *sheet, const Entries *entries, Roster *roster, Error *error)
{
    *roster = (Roster){.is_whole_class = true};
    Header header;
    if (!find_roster_columns(sheet, entries, &header))
        return fail_usage(error, "it has no header row that names its columns. Use the "
                                 "course system's CSV export, or start the file with a line such "
                                 "as: Name,Student ID,Username");
    Column id_column = header_id_column(&header, sheet);
    Index handed_in = names_in_moodle_download(entries);
    for (size_t row = header.row + 1; row < sheet->rows.count; row++) {
        const Strings *cells = &sheet->rows.items[row].cells;
        Person person = person_read(cells, &header, id_column);
        if (!is_student(&person, cells, &header, id_column != COLUMN_OTHER)) {
            person_free(&person);
            continue;
        }
        size_t place = roster_add(roster, person);
        LIST_ADD(&roster->people.items[place].rows, sheet->rows.items[row].number);
        read_team(roster, place, cells, &header, &handed_in);
    }
    index_free(&handed_in);
    index_students(roster);
    if (roster->people.count == 0)
        return fail_usage(error, "it lists no students beneath its header row. Export it again");
    return sheet_check_rows(roster->people.count, error);
}

void roster_free(Roster *roster)
{
    for (size_t i = 0; i < roster->people.count; i++)
        person_free(&roster->people.items[i]);
    free(roster->people.items);
    for (size_t i = 0; i < roster->teams.count; i++)
        free(roster->teams.items[i].name);
    free(roster->teams.items);
    for (IdKind kind = 0; kind < ID_KINDS; kind++)
        index_free(&roster->by_id[kind]);
    Index *const others[] = {&roster->by_any_id,
                             &roster->by_mailbox,
                             &roster->by_folded_id,
                             &roster->by_name,
                             &roster->by_id_and_name,
                             &roster->teams_by_name,
                             &roster->teams_by_folded_name,
                             &roster->by_student};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        index_free(others[i]);
    *roster = (Roster){0};
}

size_t roster_find_student(const Roster *roster, const Student *student)
{
    return lookup_find(&roster->by_student, student_key(student));
}

size_t roster_find_id(const Roster *roster, IdKind kind, const char *id)
{
    return lookup_find(&roster->by_id[kind], id_key(id));
}

size_t roster_find_any_id(const Roster *roster, const char *id)
{
    return lookup_find(&roster->by_any_id, id_key(id));
}

size_t roster_find_mailbox(const Roster *roster, const char *mailbox)
{
    return lookup_find(&roster->by_mailbox, id_key(mailbox));
}

size_t roster_find_folded_id(const Roster *roster, const char *id)
{
    return lookup_find(&roster->by_folded_id, name_key(id));
}

size_t roster_find_name(const Roster *roster, const char *name)
{
    return lookup_find(&roster->by_name, name_key(name));
}

size_t roster_find_team(const Roster *roster, const char *name)
{
    size_t place = lookup_find(&roster->teams_by_name, team_key(name));
    return is_found(place) ? place : lookup_find(&roster->teams_by_folded_name, name_key(name));
}
