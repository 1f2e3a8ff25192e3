#include "grading/exports/column_choice.h"

#include <stdlib.h>

#include "base/unicode.h"
#include "grading/exports/likeness.h"

/* The list leaves room in an Error for the cause, and for the file's name before it. */
enum { MAX_LIST_BYTES = 560, MAX_SHOWN_BYTES = 100 };

typedef enum { FITS_EXACTLY, FITS_TITLE, FITS_LOOSELY, FITS_NOT } HeadingFit;

typedef struct {
    size_t place;
    const char *heading;
    GradeColumn read;
    HeadingFit fit;
    size_t distance;
} ColumnOption;

typedef LIST_OF(ColumnOption) ColumnOptions;

static const char *title_of(const ColumnOption *option)
{
    return option->read.title && *option->read.title ? option->read.title : option->heading;
}

/* Case and spacing aside, but "Lab 1.1" is not "Lab 11". */
static bool is_same_heading(const char *a, const char *b)
{
    return team_key(a) && team_key(a) == team_key(b);
}

/* The heading may be typed up to any of its decorations, as long as all of the title is there. */
static bool fits_loosely(const ColumnOption *option, const char *typed)
{
    const char *heading = option->heading;
    bool fits = is_same_heading(typed, heading) || is_same_heading(typed, title_of(option));
    const char *title = strstr(heading, title_of(option));
    const char *cut = title ? title + strlen(title_of(option)) : "";
    for (; !fits && (cut = strpbrk(cut, "([<|")); cut++) {
        char *start = title_before(heading, cut);
        fits = is_same_heading(typed, start);
        free(start);
    }
    return fits;
}

static HeadingFit fit_of(const ColumnOption *option, const char *typed)
{
    if (string_equal(typed, option->heading))
        return FITS_EXACTLY;
    if (string_equal(typed, title_of(option)))
        return FITS_TITLE;
    return fits_loosely(option, typed) ? FITS_LOOSELY : FITS_NOT;
}

static int nearest_first(const void *left, const void *right)
{
    const ColumnOption *a = left;
    const ColumnOption *b = right;
    if (a->distance != b->distance)
        return a->distance < b->distance ? -1 : 1;
    return (a->place > b->place) - (a->place < b->place);
}

static ColumnOptions read_options(const Export *export, const GradebookSystem *system,
                                  const char *typed)
{
    ColumnOptions options = {0};
    for (size_t place = 0; place < export->width; place++) {
        ColumnOption option = {.place = place, .heading = export_heading(export, place)};
        if (!*option.heading)
            continue;
        option.read = export_tells_who(export, place) ? (GradeColumn){.refusal = TELLS_WHO}
                                                      : system->read_column(export, place);
        option.fit = typed ? fit_of(&option, typed) : FITS_NOT;
        option.distance = typed ? heading_distance(typed, title_of(&option)) : 0;
        LIST_ADD(&options, option);
    }
    LIST_SORT(&options, nearest_first);
    return options;
}

static int shown_length(const char *heading)
{
    return (int)utf8_fit(heading, strlen(heading), MAX_SHOWN_BYTES);
}

/* Adds those that take a grade and fit at least so well. Titles are shorter, and so more of them
 * can be shown, but only whole headings tell apart the ones that fit. */
static size_t list_options(const ColumnOptions *options, HeadingFit least, Text *list)
{
    size_t count = 0;
    size_t shown = 0;
    for (size_t i = 0; i < options->count; i++) {
        const ColumnOption *option = &options->items[i];
        if (option->read.refusal || option->fit > least)
            continue;
        bool starts_with_title = string_starts_with(option->heading, title_of(option));
        const char *name =
            least == FITS_NOT && starts_with_title ? title_of(option) : option->heading;
        if (shown == count++ && list->length + (size_t)shown_length(name) < MAX_LIST_BYTES)
            text_format(list, "%s\"%.*s\"", shown++ ? ", " : "", shown_length(name), name);
    }
    if (count > shown)
        text_format(list, " and %zu more", count - shown);
    return count;
}

/* Ends an error. */
static bool offer_columns(const ColumnOptions *options, const GradebookSystem *system, Error *error)
{
    Text list = {0};
    size_t count = list_options(options, FITS_NOT, &list);
    if (count > 0)
        error_append(error, ". Give --column %s%s", count > 1 ? "one of " : "", text_string(&list));
    else if (system->takes_new_columns)
        error_append(error, ". Give --column a new heading, such as \"Grade\"");
    else
        error_append(error,
                     ". No column takes points. Export the assignment's own column, in points");
    text_free(&list);
    return false;
}

/* Ends an error about a column that takes no grade. */
static bool name_others(const ColumnOptions *options, Error *error)
{
    Text list = {0};
    if (list_options(options, FITS_NOT, &list) > 0)
        error_append(error, ". These take grades: %s", text_string(&list));
    else
        error_append(error, ". No other column takes grades");
    text_free(&list);
    return false;
}

/* One that takes a grade comes before a better fit that takes none. */
static bool fits_better(const ColumnOption *one, const ColumnOption *other)
{
    if (!one->read.refusal != !other->read.refusal)
        return !one->read.refusal;
    return one->fit < other->fit;
}

static const ColumnOption *best_fit(const ColumnOptions *options)
{
    const ColumnOption *best = NULL;
    for (size_t i = 0; i < options->count; i++) {
        const ColumnOption *option = &options->items[i];
        if (option->fit != FITS_NOT && (!best || fits_better(option, best)))
            best = option;
    }
    return best;
}

static bool is_only_fit(const ColumnOptions *options, const ColumnOption *best, Error *error)
{
    Text list = {0};
    size_t count = list_options(options, best->fit, &list);
    if (count > 1)
        error_set(error, STATUS_USAGE, "--column fits %zu columns: %s. %s", count,
                  text_string(&list),
                  best->fit == FITS_EXACTLY ? "Rename all but one" : "Give the whole heading");
    text_free(&list);
    return count == 1;
}

static bool take(const ColumnOption *option, ChosenColumn *chosen, Error *error)
{
    *chosen = (ChosenColumn){option->place, option->read.maximum};
    return !option->read.refusal ||
           fail_usage(error, "the column \"%.*s\" %s", shown_length(option->heading),
                      option->heading, option->read.refusal);
}

static bool take_only(const ColumnOptions *options, const GradebookSystem *system,
                      ChosenColumn *chosen, Error *error)
{
    for (size_t i = 0; system->is_for_one_assignment && i < options->count; i++) {
        const char *refusal = options->items[i].read.refusal;
        if (!string_equal(refusal, NOT_FOR_GRADES) && !string_equal(refusal, TELLS_WHO))
            return take(&options->items[i], chosen, error);
    }
    error_set(error, STATUS_USAGE, "nothing says which column is for these grades");
    return offer_columns(options, system, error);
}

/* A heading that is near one of the list's own is more likely a slip than a new column. */
static bool may_add(const ColumnOptions *options, const char *typed, Error *error)
{
    for (size_t i = 0; i < options->count; i++) {
        const char *title = title_of(&options->items[i]);
        if (!options->items[i].read.refusal && heading_may_be_meant(typed, title)) {
            error_append(error,
                         ", but \"%.*s\" is much like it. If you mean a new column, add its "
                         "heading to the file",
                         shown_length(title), title);
            return false;
        }
    }
    return *typed && !strchr("=+-@*#", *typed) && !heading_tells_who(typed);
}

static bool take_typed(const Export *export, const GradebookSystem *system,
                       const ColumnOptions *options, const char *typed, ChosenColumn *chosen,
                       Error *error)
{
    const ColumnOption *best = best_fit(options);
    if (best && !take(best, chosen, error))
        return name_others(options, error);
    if (best)
        return is_only_fit(options, best, error);
    *chosen = (ChosenColumn){.place = export->width};
    error_set(error, STATUS_USAGE, "no column is headed \"%.*s\"", shown_length(typed), typed);
    return (system->takes_new_columns && may_add(options, typed, error)) ||
           offer_columns(options, system, error);
}

bool choose_column(const Export *export, const GradebookSystem *system, const char *typed,
                   ChosenColumn *chosen, Error *error)
{
    ColumnOptions options = read_options(export, system, typed);
    bool is_chosen = typed ? take_typed(export, system, &options, typed, chosen, error)
                           : take_only(&options, system, chosen, error);
    for (size_t i = 0; i < options.count; i++)
        free(options.items[i].read.title);
    free(options.items);
    return is_chosen;
}
