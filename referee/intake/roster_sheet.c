#include "intake/roster_sheet.h"

#include <csv.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/decoder.h"
#include "base/unicode.h"
#include "submission/file_name.h"

enum { MAX_ROSTER_ROWS = 20000, MAX_COLUMNS = 64, MAX_CELL_BYTES = 300, MAX_TITLE_ROWS = 30 };

typedef enum {
    COLUMN_NAME,
    COLUMN_DISPLAY_NAME,
    COLUMN_FIRST_NAME,
    COLUMN_LAST_NAME,
    COLUMN_ROLE,
    /* The first of the rest that is filled in gives the student ids. */
    COLUMN_NUMBER,
    COLUMN_ID,
    COLUMN_IDENTIFIER,
    COLUMN_LOGIN,
    COLUMN_EMAIL,
    COLUMN_OTHER,
} Column;

static const char *const headings[COLUMN_OTHER] = {
    [COLUMN_NAME] = "student name fullname studentname sortablename "
                    "vollstandigername nomcomplet nombrecompleto",
    [COLUMN_DISPLAY_NAME] = "displayname",
    [COLUMN_FIRST_NAME] = "firstname first givenname forename vorname prenom nombre",
    [COLUMN_LAST_NAME] = "lastname last surname familyname nachname nom nomdefamille apellido "
                         "apellidos",
    [COLUMN_ROLE] = "role",
    [COLUMN_NUMBER] = "sisuserid sisid studentid sid idnumber studentnumber studentno orgdefinedid "
                      "matrikelnummer idnummer numerodidentification numerodeid",
    [COLUMN_ID] = "id userid canvasid canvasuserid",
    [COLUMN_IDENTIFIER] = "identifier rosteridentifier",
    [COLUMN_LOGIN] = "sisloginid loginid login username netid githubusername github anmeldename",
    [COLUMN_EMAIL] = "email emailaddress emailadresse adressedecourriel direcciondecorreo",
};

typedef struct {
    LIST_OF(Strings) rows;
    Strings row;
} Sheet;

typedef struct {
    size_t row;
    int score;
    Column columns[MAX_COLUMNS];
} Header;

static void add_folded(Text *folded, uint32_t character)
{
    /* U+00C0 to U+017F without their accents. */
    static const char plain[] = "aaaaaaaceeeeiiiidnooooo ouuuuytsaaaaaaaceeeeiiiidnooooo ouuuuyty"
                                "aaaaaaccccccccddddeeeeeeeeeegggggggghhhhiiiiiiiiiiiijjkkklllllll"
                                "lllnnnnnnnnnoooooooorrrrrrssssssssttttttuuuuuuuuuuuuwwyyyzzzzzzs";
    if (character >= 0xC0 && character < 0xC0 + sizeof plain - 1)
        character = (uint32_t)plain[character - 0xC0];
    bool is_accent = character >= 0x300 && character <= 0x36F;
    bool is_punctuation = character < 0xC0 || (character >= 0x2000 && character <= 0x206F);
    if (character < 0x80 && isalnum((int)character) && (character != '0' || folded->length > 0))
        text_add_char(folded, (char)tolower((int)character));
    else if (!is_accent && !is_punctuation)
        utf8_add(folded, character);
}

char *roster_fold(const char *text, size_t length)
{
    Text folded = {0};
    for (const char *end = text + length; text < end;)
        add_folded(&folded, utf8_next(&text, end));
    return text_take(&folded);
}

static bool is_blank(uint32_t character)
{
    return character <= ' ' || character == 0xA0 || character == 0x200B || character == 0xFEFF ||
           character == 0x202F;
}

/* On one line, with single spaces between its words and none around them. */
static void on_cell(void *bytes, size_t length, void *data)
{
    Sheet *sheet = data;
    if (sheet->row.count == MAX_COLUMNS)
        return;
    const char *cursor = bytes ? bytes : "";
    Text words = {0};
    bool after_blank = false;
    for (const char *end = cursor + length; cursor < end && words.length < MAX_CELL_BYTES;) {
        uint32_t character = utf8_next(&cursor, end);
        if (!is_blank(character) && after_blank && words.length > 0)
            text_add_char(&words, ' ');
        if (!is_blank(character))
            utf8_add(&words, character);
        after_blank = is_blank(character);
    }
    strings_add_owned(&sheet->row, string_clean_line(text_string(&words)));
    text_free(&words);
}

static void on_row(int terminator, void *data)
{
    (void)terminator;
    Sheet *sheet = data;
    if (sheet->rows.count <= MAX_ROSTER_ROWS)
        LIST_ADD(&sheet->rows, sheet->row);
    else
        strings_free(&sheet->row);
    sheet->row = (Strings){0};
}

static int is_space(unsigned char byte)
{
    return byte == ' ';
}

static Sheet sheet_parse(const Text *text, char delimiter)
{
    Sheet sheet = {0};
    struct csv_parser parser;
    csv_init(&parser, 0);
    csv_set_delim(&parser, (unsigned char)delimiter);
    csv_set_space_func(&parser, is_space);
    csv_set_blk_size(&parser, text->length + 1);
    csv_parse(&parser, text_string(text), text->length, on_cell, on_row, &sheet);
    csv_fini(&parser, on_cell, on_row, &sheet);
    csv_free(&parser);
    return sheet;
}

static void sheet_free(Sheet *sheet)
{
    for (size_t i = 0; i < sheet->rows.count; i++)
        strings_free(&sheet->rows.items[i]);
    free(sheet->rows.items);
    strings_free(&sheet->row);
}

static Column column_of(const char *heading)
{
    /* Read with the wrong delimiter, "Student,ID" would be "studentid". */
    if (strpbrk(heading, ",;|"))
        return COLUMN_OTHER;
    char *folded = roster_fold(heading, strlen(heading));
    Column column = COLUMN_NAME;
    while (column < COLUMN_OTHER && !word_is_among(folded, headings[column]))
        column++;
    free(folded);
    return column;
}

static Header find_header(const Sheet *sheet)
{
    Header best = {0};
    for (size_t row = 0; row < sheet->rows.count && row < MAX_TITLE_ROWS; row++) {
        const Strings *cells = &sheet->rows.items[row];
        Header header = {.row = row};
        for (size_t i = 0; i < MAX_COLUMNS; i++) {
            header.columns[i] = i < cells->count ? column_of(cells->items[i]) : COLUMN_OTHER;
            header.score += header.columns[i] != COLUMN_OTHER && header.columns[i] != COLUMN_ROLE;
        }
        if (header.score > best.score)
            best = header;
    }
    return best;
}

/* The first that is filled in, or "". */
static const char *cell_of(const Strings *cells, const Header *header, Column column)
{
    for (size_t i = 0; i < cells->count; i++)
        if (header->columns[i] == column && *cells->items[i])
            return cells->items[i];
    return "";
}

/* Without what spreadsheets and Brightspace put around an id: ="007", '007, #007 and 7.0. */
static char *bare_id(const char *cell)
{
    cell += strspn(cell, "=\"'#");
    size_t length = strcspn(cell, "\"");
    size_t digits = strspn(cell, "0123456789");
    return string_copy_part(cell,
                            digits && word_is_among(cell + digits, ".0 .00") ? digits : length);
}

static void add_key(Strings *keys, const char *text, size_t length)
{
    char *key = roster_fold(text, length);
    if (*key)
        strings_add(keys, key);
    free(key);
}

static void add_keys(RosterRow *row, Column column, const char *cell)
{
    char *id = bare_id(cell);
    add_key(column == COLUMN_NUMBER ? &row->numbers : &row->accounts, id, strlen(id));
    if (strchr(id, '@'))
        add_key(&row->accounts, id, strcspn(id, "@"));
    const char *last_word = strrchr(id, ' '); /* of Moodle's "Participant 123" */
    if (last_word && isdigit((unsigned char)last_word[1]))
        add_key(&row->accounts, last_word, strlen(last_word));
    free(id);
}

static char *name_in(const Strings *cells, const Header *header)
{
    const char *first = cell_of(cells, header, COLUMN_FIRST_NAME);
    const char *last = cell_of(cells, header, COLUMN_LAST_NAME);
    const char *whole = cell_of(cells, header, COLUMN_NAME);
    if (*cell_of(cells, header, COLUMN_DISPLAY_NAME))
        return string_copy(cell_of(cells, header, COLUMN_DISPLAY_NAME));
    if (*first && !*last && !strstr(whole, first))
        return string_format("%s%s%s", first, *whole ? " " : "", whole); /* "Vorname", "Name" */
    if (*whole)
        return string_copy(whole);
    if (*last)
        return string_format("%s%s%s", first, *first ? " " : "", last);
    for (Column column = COLUMN_IDENTIFIER; column < COLUMN_OTHER; column++)
        if (*cell_of(cells, header, column))
            return string_copy(cell_of(cells, header, column));
    const char *number = cell_of(cells, header, COLUMN_NUMBER);
    return bare_id(*number ? number : cell_of(cells, header, COLUMN_ID));
}

static bool is_student(const RosterRow *row, const Strings *cells, const Header *header,
                       bool has_ids)
{
    char *name = roster_fold(row->name, strlen(row->name));
    bool is_other =
        !*name || word_is_among(name, "pointspossible studenttest teststudent") ||
        word_is_among(cell_of(cells, header, COLUMN_ROLE), "instructor teacher ta reader");
    free(name);
    size_t headings_repeated = 0;
    size_t filled = 0;
    for (size_t i = 0; i < cells->count; i++) {
        Column column = header->columns[i];
        filled += column != COLUMN_OTHER && *cells->items[i];
        headings_repeated += column != COLUMN_OTHER && column_of(cells->items[i]) == column;
    }
    /* Totals and footnotes have no id where students do. */
    return !is_other && headings_repeated < filled &&
           (!has_ids || filled > 1 ||
            (row->student_id && strpbrk(row->student_id, "0123456789") &&
             !strchr(row->student_id, ' ')));
}

static Column find_id_column(const Sheet *sheet, const Header *header)
{
    for (Column column = COLUMN_NUMBER; column < COLUMN_OTHER; column++)
        for (size_t row = header->row + 1; row < sheet->rows.count; row++)
            if (*cell_of(&sheet->rows.items[row], header, column))
                return column;
    return COLUMN_OTHER;
}

static void row_free(RosterRow *row)
{
    free(row->name);
    free(row->student_id);
    strings_free(&row->accounts);
    strings_free(&row->numbers);
}

static void read_rows(const Sheet *sheet, const Header *header, RosterRows *rows)
{
    Column id_column = find_id_column(sheet, header);
    for (size_t i = header->row + 1; i < sheet->rows.count; i++) {
        const Strings *cells = &sheet->rows.items[i];
        RosterRow row = {.name = name_in(cells, header)};
        if (id_column != COLUMN_OTHER && *cell_of(cells, header, id_column))
            row.student_id = bare_id(cell_of(cells, header, id_column));
        for (size_t j = 0; j < cells->count; j++)
            if (header->columns[j] >= COLUMN_NUMBER && header->columns[j] < COLUMN_OTHER)
                add_keys(&row, header->columns[j], cells->items[j]);
        /* As in our own standings, where the name beside a display name is the entry's. */
        if (*cell_of(cells, header, COLUMN_DISPLAY_NAME))
            add_keys(&row, COLUMN_LOGIN, cell_of(cells, header, COLUMN_NAME));
        if (is_student(&row, cells, header, id_column != COLUMN_OTHER))
            LIST_ADD(rows, row);
        else
            row_free(&row);
    }
}

static bool check_sheet(const Sheet *sheet, const Header *header, const char *bytes, size_t length,
                        Error *error)
{
    if (length >= 4 &&
        (memcmp(bytes, "PK\3\4", 4) == 0 || memcmp(bytes, "\xD0\xCF\x11\xE0", 4) == 0))
        return fail_usage(error, "it is a workbook or a zip, not CSV. Save it as CSV");
    if (header->score == 0)
        return fail_usage(error, "it has no header row that names its columns. Use the "
                                 "course system's CSV export, or start the file with a line such "
                                 "as: Name,Student ID,Username");
    if (sheet->rows.count > MAX_ROSTER_ROWS)
        return fail_usage(error, "it is over the limit of %d rows. Export one class",
                          MAX_ROSTER_ROWS);
    return true;
}

bool roster_sheet_read(const char *bytes, size_t length, RosterRows *rows, Error *error)
{
    Text text = {0};
    text_add_decoded(&text, bytes, length);
    Sheet sheet = {0};
    Header header = {0};
    for (const char *delimiter = ",;\t|"; *delimiter; delimiter++) {
        Sheet other = sheet_parse(&text, *delimiter);
        Header other_header = find_header(&other);
        bool is_better = other_header.score > header.score;
        sheet_free(is_better ? &sheet : &other);
        if (is_better) {
            sheet = other;
            header = other_header;
        }
    }
    bool is_read = check_sheet(&sheet, &header, bytes, length, error);
    if (is_read)
        read_rows(&sheet, &header, rows);
    sheet_free(&sheet);
    text_free(&text);
    return is_read && (rows->count > 0 || fail_usage(error, "it lists no students beneath "
                                                            "its header row. Export it again"));
}

void roster_rows_free(RosterRows *rows)
{
    for (size_t i = 0; i < rows->count; i++)
        row_free(&rows->items[i]);
    free(rows->items);
    *rows = (RosterRows){0};
}
