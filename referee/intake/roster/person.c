#include "intake/roster/person.h"

#include <stdlib.h>
#include <string.h>

#include "intake/roster/spelling.h"

/* NULL for a cell that only says that there is none. */
static char *id_in(const char *cell)
{
    char *id = bare_id(cell);
    if (!says_nothing(id))
        return id;
    free(id);
    return NULL;
}

static IdKind kind_of(Column column, const char *id)
{
    if (column == COLUMN_NUMBER)
        return ID_STUDENT;
    return column != COLUMN_LOGIN && looks_like_number(id) ? ID_USER_NUMBER : ID_LOGIN;
}

static void add_id(Person *person, Column column, const char *cell)
{
    char *id = id_in(cell);
    if (!id)
        return;
    if ((column == COLUMN_ID || column == COLUMN_IDENTIFIER) && participant_number(id))
        strings_add(&person->ids[ID_PARTICIPANT], participant_number(id));
    strings_add_owned(&person->ids[kind_of(column, id)], id);
}

static char *name_in(const Strings *cells, const Header *header)
{
    const char *first = header_cell(header, cells, COLUMN_FIRST_NAME);
    const char *last = header_cell(header, cells, COLUMN_LAST_NAME);
    const char *whole = header_cell(header, cells, COLUMN_NAME);
    if (*header_cell(header, cells, COLUMN_DISPLAY_NAME))
        return string_copy(header_cell(header, cells, COLUMN_DISPLAY_NAME));
    if (*first && !*last && !strstr(whole, first))
        return string_format("%s%s%s", first, *whole ? " " : "", whole); /* "Vorname", "Name" */
    if (*whole)
        return string_copy(whole);
    return *last ? string_format("%s%s%s", first, *first ? " " : "", last) : NULL;
}

static char *id_for_a_name(const Strings *cells, const Header *header)
{
    static const Column columns[] = {COLUMN_IDENTIFIER, COLUMN_LOGIN, COLUMN_EMAIL, COLUMN_NUMBER,
                                     COLUMN_ID};
    char *id = NULL;
    for (size_t i = 0; i < COUNT_OF(columns) && !id; i++)
        id = id_in(header_cell(header, cells, columns[i]));
    return id;
}

Person person_read(const Strings *cells, const Header *header, Column id_column)
{
    Person person = {.student.display_name = name_in(cells, header), .team = NOBODY};
    if (!person.student.display_name) {
        person.student.display_name = id_for_a_name(cells, header);
        person.student.account = string_copy(person.student.display_name);
    }
    if (id_column != COLUMN_OTHER)
        person.student.student_id = id_in(header_cell(header, cells, id_column));
    for (size_t i = 0; i < cells->count; i++)
        if (header->columns[i] >= COLUMN_NUMBER)
            add_id(&person, header->columns[i], cells->items[i]);
    /* As in our own standings, where the name beside a display name is the entry's. */
    if (*header_cell(header, cells, COLUMN_DISPLAY_NAME))
        add_id(&person, COLUMN_LOGIN, header_cell(header, cells, COLUMN_NAME));
    return person;
}

Person person_called(const char *text)
{
    char *id = bare_id(text);
    bool is_id = looks_like_id(id);
    free(id);
    Strings cells = {0};
    strings_add(&cells, text);
    Person person =
        person_read(&cells, &(Header){.columns = {is_id ? COLUMN_ID : COLUMN_NAME}}, COLUMN_ID);
    strings_free(&cells);
    return person;
}

void person_free(Person *person)
{
    student_free(&person->student);
    free(person->rows.items);
    for (IdKind kind = 0; kind < ID_KINDS; kind++)
        strings_free(&person->ids[kind]);
}

bool person_has_name(const Person *person)
{
    const Student *student = &person->student;
    return student->display_name && !string_equal(student->display_name, student->account);
}

NameKeys person_name_keys(const Person *person)
{
    NameKeys keys = {0};
    const char *name = person->student.display_name;
    /* GitHub Classroom's identifier, which stands in for a name, is often one. */
    bool is_name = name && !looks_like_number(name);
    for (const char *split = is_name ? name : NULL; split; split = strpbrk(split + 1, " ,")) {
        char *rotated = string_format("%s%.*s", split, (int)(split - name), name);
        LIST_ADD(&keys, name_key(rotated));
        free(rotated);
    }
    return keys;
}

bool person_is_named(const Person *person, const char *name)
{
    uint64_t key = name_key(name);
    NameKeys keys = person_name_keys(person);
    bool is_named = false;
    for (size_t i = 0; i < keys.count; i++)
        is_named |= key && keys.items[i] == key;
    free(keys.items);
    return is_named;
}

static NameKeys word_keys(const char *name)
{
    NameKeys keys = {0};
    char *copy = string_copy(name);
    for (char *rest = copy, *word; (word = strsep(&rest, " ,-"));)
        if (name_key(word))
            LIST_ADD(&keys, name_key(word));
    free(copy);
    return keys;
}

bool person_shares_a_word(const Person *person, const char *name)
{
    NameKeys own = word_keys(person_has_name(person) ? person->student.display_name : NULL);
    NameKeys other = word_keys(name);
    bool shares = false;
    for (size_t i = 0; i < own.count; i++)
        for (size_t j = 0; j < other.count; j++)
            shares |= own.items[i] == other.items[j];
    free(own.items);
    free(other.items);
    return shares;
}
