#include "cli/entry_list.h"

#include <string.h>

#include "base/unicode.h"
#include "cli/console.h"
#include "cli/fault_summary.h"
#include "intake/identical.h"

/* A longer cell pushes its own row to the right, and not all two hundred. */
enum { MAX_COLUMN_WIDTH = 32 };

enum { COLUMN_ENTRY, COLUMN_STUDENT, COLUMN_MATCH, COLUMN_LANGUAGE, COLUMN_LATE, COLUMN_COUNT };

static const char *const headings[COLUMN_COUNT] = {"Entry", "Student", "Match", "Language", "Late"};

static const char *problem_of(const Entry *entry)
{
    return entry->problem ? entry->problem : entry->refusal;
}

static const char *cell_of(const Entry *entry, int column)
{
    const char *cells[COLUMN_COUNT] = {
        entry->name, entry->display_name, entry_is_guessed(entry) ? MATCH_GUESSED : NULL,
        entry->language ? entry->language : "unknown", entry->late ? "late" : NULL};
    return cells[column] ? cells[column] : "";
}

/* A column with nothing in it has a width of 0, and is left out. */
static void measure(const Entries *entries, int *widths)
{
    for (int column = 0; column < COLUMN_COUNT; column++) {
        int widest = 0;
        for (size_t i = 0; i < entries->count; i++) {
            int width = utf8_width(cell_of(&entries->items[i], column));
            widest = width > widest ? width : widest;
        }
        int least = widest > 0 ? utf8_width(headings[column]) : 0;
        widths[column] = widest < least              ? least
                         : widest > MAX_COLUMN_WIDTH ? MAX_COLUMN_WIDTH
                                                     : widest;
    }
}

static void add_cell(Text *row, const char *cell, int width)
{
    if (width == 0)
        return;
    text_add_clean_line(row, cell, strlen(cell));
    text_add_repeated(row, ' ', width - utf8_width(cell));
    text_add(row, "  ");
}

/* The problem's first sentence says what is wrong. The fix comes with the standings. */
static void add_result(Text *row, FILE *stream, const Entry *entry, bool names_file)
{
    const char *problem = problem_of(entry);
    if (entry->waits_for) {
        text_format(row, "waits for %s", entry->waits_for);
        return;
    }
    if (!problem) {
        text_add(row, "ok");
        if (names_file && entry->program) {
            text_add(row, "  ");
            text_add_clean_line(row, entry->program, strlen(entry->program));
        }
        return;
    }
    text_format(row, "%sbroken%s  ", console_style(stream, STYLE_BAD),
                console_style(stream, STYLE_PLAIN));
    text_add_clean_line(row, problem, sentence_length(problem));
}

static void add_summary(Text *out, const Entries *entries)
{
    size_t broken = 0;
    size_t late = 0;
    for (size_t i = 0; i < entries->count; i++) {
        broken += problem_of(&entries->items[i]) != NULL;
        late += entries->items[i].late;
    }
    text_format(out, "%zu %s", entries->count, entries->count == 1 ? "entry" : "entries");
    if (broken > 0)
        text_format(out, ", %zu broken", broken);
    if (late > 0)
        text_format(out, ", %zu late", late);
    text_add(out, ".\n");
}

static void add_copies(Text *out, const char *store, const Entries *entries)
{
    Strings copies = {0};
    find_identical(store, entries, &copies);
    for (size_t i = 0; i < copies.count; i++) {
        text_add_clean_line(out, copies.items[i], strlen(copies.items[i]));
        text_add_char(out, '\n');
    }
    strings_free(&copies);
}

void entry_list_print(FILE *stream, const char *store, const Entries *entries, bool names_files)
{
    if (entries->count == 0)
        return;
    int widths[COLUMN_COUNT];
    measure(entries, widths);
    Text out = {0};
    text_add(&out, console_style(stream, STYLE_BOLD));
    for (int column = 0; column < COLUMN_COUNT; column++)
        add_cell(&out, headings[column], widths[column]);
    text_format(&out, "Build%s\n", console_style(stream, STYLE_PLAIN));
    /* The broken come last, where they are still on the screen. */
    for (int broken = 0; broken <= 1; broken++) {
        for (size_t i = 0; i < entries->count; i++) {
            const Entry *entry = &entries->items[i];
            if ((problem_of(entry) != NULL) != broken)
                continue;
            for (int column = 0; column < COLUMN_COUNT; column++)
                add_cell(&out, cell_of(entry, column), widths[column]);
            add_result(&out, stream, entry, names_files);
            text_add_char(&out, '\n');
        }
    }
    add_summary(&out, entries);
    add_copies(&out, store, entries);
    fputs(out.data, stream);
    text_free(&out);
}
