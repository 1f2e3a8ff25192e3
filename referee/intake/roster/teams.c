#include "intake/roster/teams.h"

#include <stdlib.h>

#include "intake/roster/team_columns.h"
#include "intake/roster/typed_list.h"

typedef struct {
    const Sheet *sheet;
    Roster *roster;
    TeamColumns columns;
    Column id_columns[MAX_COLUMNS]; /* for each of `columns.members` */
    Index placed;                   /* for each student who has a team, the row that says so */
    size_t teams_filled, rows_without_team;
    Strings *mistakes;
} TeamsReader;

static void add_mistake(TeamsReader *reader, size_t row, const Error *error)
{
    strings_add_owned(
        reader->mistakes,
        string_format("row %zu: %s", reader->sheet->rows.items[row].number, error->message));
}

/* The same digits may be one student's number here and another's on the roster, so a number counts
 * only if the name beside it does not speak against it. */
static size_t find_by_id(const Roster *roster, const Person *person, const char *id, IdKind kind)
{
    size_t place = roster_find_any_id(roster, id);
    if (!looks_like_number(id) || !person_has_name(person))
        return place;
    size_t of_kind = roster_find_id(roster, kind, id);
    size_t named = roster_find_name(roster, person->student.display_name);
    if (is_found(of_kind) && (!is_found(named) || named == of_kind))
        return of_kind;
    bool is_sure = is_found(place) &&
                   person_is_named(&roster->people.items[place], person->student.display_name);
    return is_sure ? place : NOBODY;
}

static bool find_person(const Roster *roster, const Person *person, Places *places, Error *error)
{
    static const IdKind surest_first[] = {ID_LOGIN, ID_STUDENT, ID_USER_NUMBER};
    for (size_t i = 0; i < COUNT_OF(surest_first); i++) {
        const Strings *ids = &person->ids[surest_first[i]];
        for (size_t j = 0; j < ids->count; j++) {
            size_t place = find_by_id(roster, person, ids->items[j], surest_first[i]);
            if (is_found(place)) {
                LIST_ADD(places, place);
                return true;
            }
        }
    }
    return typed_list_find(roster, person->student.display_name, places, error);
}

static bool has_ids(const Person *person)
{
    for (IdKind kind = 0; kind < ID_KINDS; kind++)
        if (person->ids[kind].count > 0)
            return true;
    return false;
}

static void add_called(Roster *roster, const char *text, Places *places)
{
    size_t known = roster_find_name(roster, text);
    if (is_found(known) && !roster->people.items[known].student.student_id) {
        LIST_ADD(places, known);
        return;
    }
    Person person = person_called(text);
    if (says_nothing(person.student.display_name))
        person_free(&person);
    else
        LIST_ADD(places, roster_add(roster, person));
}

static bool read_member(TeamsReader *reader, size_t row, size_t member, Places *places,
                        Error *error)
{
    Roster *roster = reader->roster;
    Person person = person_read(&reader->sheet->rows.items[row].cells,
                                &reader->columns.members.items[member], reader->id_columns[member]);
    bool is_there = !says_nothing(person.student.display_name);
    if (is_there && !roster->is_whole_class && has_ids(&person)) {
        LIST_ADD(places, roster_add(roster, person));
        return true;
    }
    if (is_there && !roster->is_whole_class)
        add_called(roster, person.student.display_name, places);
    bool is_read =
        !is_there || !roster->is_whole_class || find_person(roster, &person, places, error);
    person_free(&person);
    return is_read;
}

static bool read_list(Roster *roster, const char *list, Places *places, Error *error)
{
    if (says_nothing(list))
        return true;
    if (roster->is_whole_class)
        return typed_list_find(roster, list, places, error);
    Strings items = {0};
    typed_list_split(list, &items);
    for (size_t i = 0; i < items.count; i++)
        add_called(roster, items.items[i], places);
    strings_free(&items);
    return true;
}

static Places read_members(TeamsReader *reader, size_t row)
{
    Places places = {0};
    Error error;
    for (size_t i = 0; i < reader->columns.members.count; i++)
        if (!read_member(reader, row, i, &places, &error))
            add_mistake(reader, row, &error);
    for (size_t i = 0; i < reader->sheet->rows.items[row].cells.count; i++)
        if (reader->columns.is_list[i] &&
            !read_list(reader->roster, sheet_cell(reader->sheet, row, i), &places, &error))
            add_mistake(reader, row, &error);
    return places;
}

static void join_team(TeamsReader *reader, size_t row, size_t student, size_t team)
{
    Person *person = &reader->roster->people.items[student];
    size_t earlier = 0;
    if (!index_find(&reader->placed, student, &earlier)) {
        index_set(&reader->placed, student, row);
        person->team = team;
    } else if (person->team != team) {
        Error error;
        error_set(&error, STATUS_USAGE, "%s is in another team in row %zu. Keep one of the two",
                  person->student.display_name, reader->sheet->rows.items[earlier].number);
        add_mistake(reader, row, &error);
        person->team = SEVERAL;
    }
}

/* A row of partners that names no team is one of its own, unless it repeats one in another order,
 * as when each partner has filled in a form. */
static size_t team_of_row(TeamsReader *reader, const char *name, const Places *members)
{
    size_t earlier = members->items[0];
    bool is_repeat = !*name;
    for (size_t i = 0; i < members->count; i++)
        is_repeat &= index_find(&reader->placed, members->items[i], NULL);
    size_t team = is_repeat ? reader->roster->people.items[earlier].team : NOBODY;
    if (!is_found(team))
        team = roster_add_team(reader->roster, *name ? name : NULL);
    reader->teams_filled += !reader->roster->teams.items[team].hands_in_together;
    reader->roster->teams.items[team].hands_in_together = true;
    return team;
}

static bool is_header_again(const TeamsReader *reader, size_t row)
{
    size_t first = reader->columns.first_row;
    const Sheet *sheet = reader->sheet;
    return first > 0 && string_equal(sheet_cell(sheet, row, 0), sheet_cell(sheet, first - 1, 0)) &&
           string_equal(sheet_cell(sheet, row, 1), sheet_cell(sheet, first - 1, 1));
}

static void read_row(TeamsReader *reader, size_t row)
{
    char *name = bare_id(sheet_cell(reader->sheet, row, reader->columns.team));
    if (says_nothing(name))
        *name = '\0';
    bool is_in_no_team = !*name && reader->columns.members.count == 1;
    reader->rows_without_team += is_in_no_team;
    /* Canvas lists those too, with its test student, who is on no roster. */
    bool is_skipped = is_in_no_team && reader->roster->is_whole_class;
    Places members = is_skipped ? (Places){0} : read_members(reader, row);
    if (members.count > 0 && !is_in_no_team) {
        size_t team = team_of_row(reader, name, &members);
        for (size_t i = 0; i < members.count; i++)
            join_team(reader, row, members.items[i], team);
    }
    free(members.items);
    free(name);
}

static bool check_teams(const TeamsReader *reader, Error *error)
{
    if (reader->placed.count == 0 && reader->mistakes->count == 0)
        return fail_usage(error, "it puts nobody into a team. List them beneath the header row");
    /* As a spreadsheet saves merged cells. */
    if (reader->rows_without_team > 0 && reader->teams_filled == reader->placed.count &&
        reader->mistakes->count == 0)
        return fail_usage(error, "each team has one student, and the other rows name no team. "
                                 "Write the team's name in each of its rows");
    return true;
}

bool teams_read(const Sheet *sheet, Roster *roster, Strings *mistakes, Error *error)
{
    TeamsReader reader = {.sheet = sheet, .roster = roster, .mistakes = mistakes};
    bool is_read = find_team_columns(sheet, roster, &reader.columns, error) &&
                   sheet_check_rows(sheet->rows.count - reader.columns.first_row, error);
    for (size_t i = 0; i < reader.columns.members.count; i++)
        reader.id_columns[i] = header_id_column(&reader.columns.members.items[i], sheet);
    for (size_t row = reader.columns.first_row; is_read && row < sheet->rows.count; row++)
        if (!is_header_again(&reader, row))
            read_row(&reader, row);
    is_read = is_read && check_teams(&reader, error);
    free(reader.columns.members.items);
    index_free(&reader.placed);
    return is_read;
}
