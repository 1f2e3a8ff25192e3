/* What a column is, going by its heading. */
#pragma once

#include "intake/roster/sheet.h"

typedef enum {
    COLUMN_OTHER,
    COLUMN_ROLE,
    COLUMN_TEAM,  /* students who hand in together */
    COLUMN_GROUP, /* the same, or only those who share a lab */
    /* The rest tell who a student is. */
    COLUMN_NAME,
    COLUMN_DISPLAY_NAME,
    COLUMN_FIRST_NAME,
    COLUMN_LAST_NAME,
    /* The first of the rest that is filled in gives the student ids. */
    COLUMN_NUMBER,
    COLUMN_ID,
    COLUMN_IDENTIFIER,
    COLUMN_LOGIN,
    COLUMN_EMAIL,
    COLUMN_ALIAS, /* whatever its heading, it holds what the download calls the students */
    COLUMN_KINDS,
} Column;

typedef struct {
    size_t row;
    Column columns[MAX_COLUMNS];
} Header;

Column column_headed(const char *heading);
/* Beside Canvas's `canvas_user_id`, `user_id` is the institution's. */
void header_tell_ids_apart(Header *header, const Sheet *sheet);

/* The first such column, or MAX_COLUMNS. */
size_t header_place(const Header *header, Column column);
bool header_has(const Header *header, Column column);

/* The row's first cell in such a column that is filled in, or "". */
const char *header_cell(const Header *header, const Strings *cells, Column column);

/* The kind of column that gives the student ids, or COLUMN_OTHER. */
Column header_id_column(const Header *header, const Sheet *sheet);
