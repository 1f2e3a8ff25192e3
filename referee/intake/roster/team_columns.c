#include "intake/roster/team_columns.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "intake/roster/typed_list.h"
#include "submission/file_name.h"

#define HOW_TO_HEAD "Start the file with a line such as: Team,Student or Team,Member 1,Member 2"

static const char *const member_words[] = {
    "teammember", "groupmember", "member",   "student", "teammate", "partner",
    "person",     "user",        "mitglied", "membre",  "miembro",  "integrante",
};

static const char list_headings[] = "members teammembers groupmembers students partners teammates "
                                    "users usernames logins netids names emails ids studentids "
                                    "mitglieder membres miembros integrantes";

/* A heading such as "Partner 2 Email", taken apart. */
typedef struct {
    Column column;
    bool is_list;
    bool is_partner; /* beside "Name", "Partner" is another student with no number */
    long number;
} TeamHeading;

static Column column_beside(const char *letters, const char *word)
{
    size_t rest = strlen(letters) - strlen(word);
    if (string_equal(letters, word))
        return COLUMN_NAME;
    if (string_starts_with(letters, word))
        return column_headed(letters + strlen(word));
    char *before = string_ends_with(letters, word) ? string_copy_part(letters, rest) : NULL;
    Column column = before ? column_headed(before) : COLUMN_OTHER;
    free(before);
    return column;
}

static TeamHeading read_heading(const char *cell)
{
    TeamHeading heading = {.column = column_headed(cell)};
    if (heading.column != COLUMN_OTHER || strpbrk(cell, ",;|@"))
        return heading;
    heading.number = strtol(cell + strcspn(cell, "0123456789"), NULL, 10);
    Text words = {0};
    for (const char *at = cell; *at; at++)
        if (!isdigit((unsigned char)*at) && !(at > cell && at[-1] == '\'' && *at == 's'))
            text_add_char(&words, *at);
    char *letters = name_fold(text_string(&words));
    Column column = column_headed(letters);
    for (size_t i = 0; i < COUNT_OF(member_words) && column == COLUMN_OTHER; i++)
        column = column_beside(letters, member_words[i]);
    heading.column = column >= COLUMN_NAME ? column : COLUMN_OTHER; /* "Team 1" is no heading */
    heading.is_list = word_is_among(letters, list_headings);
    heading.is_partner = strstr(letters, "partner") || strstr(letters, "teammate");
    if (word_is_among(letters, "entry project") && heading.number == 0)
        heading.column = COLUMN_GROUP;
    free(letters);
    text_free(&words);
    return heading;
}

int count_team_headings(const Strings *cells)
{
    int count = 0;
    for (size_t i = 0; i < cells->count; i++) {
        TeamHeading heading = read_heading(cells->items[i]);
        count += heading.is_list || heading.column >= COLUMN_TEAM;
    }
    return count;
}

static bool lists_students(const Roster *roster, const char *cell)
{
    Places places = {0};
    Error ignored;
    typed_list_find(roster, cell, &places, &ignored);
    free(places.items);
    return places.count > 0;
}

static bool row_has_student(const Sheet *sheet, const Roster *roster, size_t row)
{
    for (size_t i = 0; i < sheet->rows.items[row].cells.count; i++)
        if (lists_students(roster, sheet_cell(sheet, row, i)))
            return true;
    return false;
}

/* A heading that comes again starts the next student. */
static void add_member_column(const Sheet *sheet, size_t column, TeamHeading heading,
                              Index *members, TeamColumns *columns)
{
    uint64_t key = (uint64_t)heading.number * 2 + heading.is_partner;
    for (size_t i = 0; i < column; i++)
        if (string_equal(sheet_cell(sheet, sheet->header, i),
                         sheet_cell(sheet, sheet->header, column)))
            key += UINT32_MAX;
    size_t member = columns->members.count;
    if (!index_find(members, key, &member)) {
        index_set(members, key, member);
        LIST_ADD(&columns->members, (Header){.row = sheet->header});
    }
    columns->members.items[member].columns[column] = heading.column;
}

static bool has_list(const TeamColumns *columns)
{
    return memchr(columns->is_list, true, sizeof columns->is_list) != NULL;
}

static void read_headings(const Sheet *sheet, TeamColumns *columns)
{
    Header teams = {0};
    Index members = {0};
    for (size_t i = 0; i < MAX_COLUMNS; i++) {
        const char *cell = sheet_cell(sheet, sheet->header, i);
        TeamHeading heading = read_heading(cell);
        /* A list that is typed without quotes runs on beyond its heading. */
        columns->is_list[i] = heading.is_list || (!*cell && i > 0 && columns->is_list[i - 1]);
        if (heading.column >= COLUMN_NAME)
            add_member_column(sheet, i, heading, &members, columns);
        else
            teams.columns[i] = heading.column;
    }
    index_free(&members);
    if (columns->members.count > 0)
        header_tell_ids_apart(&columns->members.items[0], sheet);
    columns->team =
        header_place(&teams, header_has(&teams, COLUMN_TEAM) ? COLUMN_TEAM : COLUMN_GROUP);
    columns->first_row = sheet->header + 1;
    if (has_list(columns) && columns->members.count == 1) {
        /* Beside a list of members, a name or an id is the team's. */
        if (columns->team == MAX_COLUMNS)
            columns->team = header_place(&columns->members.items[0], COLUMN_NAME);
        columns->members.count = 0;
    }
}

/* Under a heading, a column with no students may be anything. Without one, it is a mistake. */
static void read_cells(const Sheet *sheet, const Roster *roster, TeamColumns *columns)
{
    for (size_t i = 0; i < MAX_COLUMNS; i++) {
        size_t filled = 0;
        size_t found = 0;
        for (size_t row = columns->first_row; row < sheet->rows.count; row++) {
            filled += *sheet_cell(sheet, row, i) != '\0';
            found += lists_students(roster, sheet_cell(sheet, row, i));
        }
        bool is_headed = columns->first_row > 0 && *sheet_cell(sheet, columns->first_row - 1, i);
        bool is_students = 2 * found > filled;
        if (columns->team == MAX_COLUMNS && !is_students && filled > 0 && i <= 1)
            columns->team = i;
        columns->is_list[i] = i != columns->team && filled > 0 && (is_students || !is_headed);
    }
}

/* As in "Team 1,Team 2", with the members beneath. */
static bool is_row_of_teams(const Strings *cells)
{
    int teams = 0;
    for (size_t i = 0; i < cells->count; i++) {
        char *word = string_copy_part(cells->items[i], strcspn(cells->items[i], " 0123456789"));
        teams += word_is_among(word, "team group") && read_heading(cells->items[i]).column == 0;
        free(word);
    }
    return teams > 1;
}

bool find_team_columns(const Sheet *sheet, const Roster *roster, TeamColumns *columns, Error *error)
{
    *columns = (TeamColumns){.team = MAX_COLUMNS};
    bool has_header = sheet->known_headings > 0 && !row_has_student(sheet, roster, sheet->header);
    if (has_header)
        read_headings(sheet, columns);
    while (!has_header && columns->first_row < sheet->rows.count &&
           !row_has_student(sheet, roster, columns->first_row))
        columns->first_row++;
    if (columns->members.count > 0 || has_list(columns))
        return columns->team < MAX_COLUMNS || columns->members.count != 1 ||
               fail_usage(error, "no column names the teams. Head that column Team");
    if (columns->first_row > 0 && is_row_of_teams(&sheet->rows.items[columns->first_row - 1].cells))
        return fail_usage(error, "it has a column for each team. Give each team, or each student, "
                                 "a row");
    read_cells(sheet, roster, columns);
    return has_list(columns) ||
           fail_usage(error, "no heading says where the students are%s. " HOW_TO_HEAD,
                      roster->is_whole_class ? ", and no column has students of the roster" : "");
}
