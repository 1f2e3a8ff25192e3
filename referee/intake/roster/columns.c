#include "intake/roster/columns.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "intake/roster/spelling.h"

/* Names come first in every export, and further right a comment could pass for one. */
enum { LAST_NAME_COLUMN = 2, SHORTEST_ID = 4, SHORTEST_ALIAS = 3 };

typedef bool (*CellTest)(const char *cell);

int count_roster_headings(const Strings *cells)
{
    int count = 0;
    for (size_t i = 0; i < cells->count; i++) {
        if (looks_like_address(cells->items[i]))
            return 0; /* a student's row, whose role may well be "Student" */
        count += column_headed(cells->items[i]) >= COLUMN_NAME;
    }
    return count;
}

static size_t count_filled(const Strings *cells)
{
    size_t filled = 0;
    for (size_t i = 0; i < cells->count; i++)
        filled += *cells->items[i] != '\0';
    return filled;
}

/* Titles are narrower than the header. */
static size_t first_widest_row(const Sheet *sheet)
{
    size_t widest = 0;
    for (size_t row = 0; row < sheet->rows.count && row < MAX_TITLE_ROWS; row++)
        if (count_filled(&sheet->rows.items[row].cells) >
            count_filled(&sheet->rows.items[widest].cells))
            widest = row;
    return widest;
}

/* Whether most students have a cell of their own there, which passes the test. */
static bool holds(const Sheet *sheet, const Header *header, size_t column, CellTest test)
{
    Index different = {0};
    for (size_t row = header->row + 1; row < sheet->rows.count; row++) {
        char *cell = bare_id(sheet_cell(sheet, row, column));
        if (test(cell))
            index_set(&different, id_key(cell), 0);
        free(cell);
    }
    bool is_most = 2 * different.count > sheet->rows.count - header->row - 1;
    index_free(&different);
    return is_most;
}

static bool is_participant(const char *cell)
{
    return participant_number(cell) != NULL;
}

static bool is_long_number(const char *cell)
{
    return looks_like_number(cell) && strlen(cell) >= SHORTEST_ID;
}

static bool is_name(const char *cell)
{
    return strlen(cell) > 1 && !islower((unsigned char)*cell) && !strpbrk(cell, "0123456789@");
}

static bool is_whole_name(const char *cell)
{
    return is_name(cell) && strchr(cell, ' ');
}

static bool is_unknown_with(const Sheet *sheet, const Header *header, size_t column, CellTest test)
{
    return header->columns[column] == COLUMN_OTHER && holds(sheet, header, column, test);
}

/* A heading that looks like the cells beneath it is the first student of a list with no header. */
static void find_id_column(const Sheet *sheet, Header *header, Column kind, CellTest test)
{
    for (size_t i = 0; i < sheet->rows.items[header->row].cells.count; i++)
        if (!header_has(header, kind) && !test(sheet_cell(sheet, header->row, i)) &&
            is_unknown_with(sheet, header, i, test))
            header->columns[i] = kind;
}

static bool has_names(const Header *header)
{
    for (Column column = COLUMN_NAME; column <= COLUMN_LAST_NAME; column++)
        if (header_has(header, column))
            return true;
    return false;
}

static void find_name_columns(const Sheet *sheet, Header *header)
{
    for (size_t i = 0; i <= LAST_NAME_COLUMN && !has_names(header); i++) {
        if (is_unknown_with(sheet, header, i, is_whole_name)) {
            header->columns[i] = COLUMN_NAME;
        } else if (is_unknown_with(sheet, header, i, is_name) &&
                   is_unknown_with(sheet, header, i + 1, is_name)) {
            header->columns[i] = COLUMN_FIRST_NAME;
            header->columns[i + 1] = COLUMN_LAST_NAME;
        }
    }
}

/* Moodle's starts with the participant and then, unless grading is anonymous, the full name. */
static bool find_worksheet_columns(const Sheet *sheet, Header *header)
{
    if (is_participant(sheet_cell(sheet, header->row, 0)) ||
        !holds(sheet, header, 0, is_participant))
        return false;
    if (header->columns[0] == COLUMN_OTHER)
        header->columns[0] = COLUMN_IDENTIFIER;
    if (!has_names(header) && is_unknown_with(sheet, header, 1, is_name))
        header->columns[1] = COLUMN_NAME;
    return true;
}

/* Of the columns that hold most of these keys, the one that holds the most, if it is unknown. */
static size_t unknown_column_with(const Sheet *sheet, const Header *header, const Index *keys,
                                  size_t least)
{
    size_t best = MAX_COLUMNS;
    size_t most = 0;
    for (size_t column = 0; column < sheet->rows.items[header->row].cells.count; column++) {
        Index held = {0};
        for (size_t row = header->row + 1; row < sheet->rows.count; row++) {
            uint64_t key = name_key(sheet_cell(sheet, row, column));
            if (key && index_find(keys, key, NULL))
                index_set(&held, key, 0);
        }
        bool is_known = header->columns[column] != COLUMN_OTHER;
        if (held.count > most || (held.count == most && is_known))
            best = is_known ? MAX_COLUMNS : column;
        most = held.count > most ? held.count : most;
        index_free(&held);
    }
    return most > 0 && most >= least ? best : MAX_COLUMNS;
}

Index names_in_moodle_download(const Entries *entries)
{
    Index names = {0};
    for (size_t i = 0; i < entries->count; i++) {
        const Entry *entry = &entries->items[i];
        if (string_equal(entry->course_system, "moodle") && entry->submitters.count == 1)
            index_set(&names, name_key(entry->submitters.items[0].display_name), 0);
    }
    return names;
}

static void find_group_column(const Sheet *sheet, const Entries *entries, Header *header)
{
    Index names = names_in_moodle_download(entries);
    size_t column = unknown_column_with(sheet, header, &names, (names.count + 1) / 2);
    if (column < MAX_COLUMNS)
        header->columns[column] = has_names(header) ? COLUMN_GROUP : COLUMN_NAME;
    index_free(&names);
}

static void add_alias(Index *aliases, const char *alias)
{
    /* A short number could as well be a grade. */
    if (alias && strlen(alias) >= (looks_like_number(alias) ? SHORTEST_ID : SHORTEST_ALIAS))
        index_set(aliases, name_key(alias), 0);
}

static bool is_filled(const char *cell)
{
    return *cell != '\0';
}

static void find_alias_column(const Sheet *sheet, const Entries *entries, Header *header)
{
    Index aliases = {0};
    size_t submissions = 0;
    for (size_t i = 0; i < entries->count; i++) {
        const Entry *entry = &entries->items[i];
        submissions += entry->from_class;
        for (size_t j = 0; j < entry->submitters.count; j++)
            add_alias(&aliases, entry->submitters.items[j].account);
        const char *end = entry->from_class && !entry->course_system ? entry->name : NULL;
        for (; end; end = strchr(end + 1, '-'))
            add_alias(&aliases, end + (*end == '-'));
    }
    size_t column = unknown_column_with(sheet, header, &aliases, (submissions + 1) / 2);
    if (column < MAX_COLUMNS && holds(sheet, header, column, is_filled))
        header->columns[column] = COLUMN_ALIAS;
    index_free(&aliases);
}

bool find_roster_columns(const Sheet *sheet, const Entries *entries, Header *header)
{
    if (sheet->rows.count == 0)
        return false;
    *header = (Header){.row = sheet->known_headings ? sheet->header : first_widest_row(sheet)};
    for (size_t i = 0; i < MAX_COLUMNS; i++)
        header->columns[i] = column_headed(sheet_cell(sheet, header->row, i));
    header_tell_ids_apart(header, sheet);
    bool is_worksheet = find_worksheet_columns(sheet, header);
    if (header_id_column(header, sheet) == COLUMN_OTHER) {
        find_id_column(sheet, header, COLUMN_NUMBER, is_long_number);
        find_id_column(sheet, header, COLUMN_LOGIN, looks_like_login);
    }
    find_id_column(sheet, header, COLUMN_EMAIL, looks_like_address);
    if (!sheet->known_headings && header_id_column(header, sheet) == COLUMN_OTHER)
        return false;
    if (is_worksheet && !header_has(header, COLUMN_GROUP))
        find_group_column(sheet, entries, header);
    if (!is_worksheet)
        find_name_columns(sheet, header);
    find_alias_column(sheet, entries, header);
    return true;
}
