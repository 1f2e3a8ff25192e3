/* `Homework 3 Points Grade <Numeric MaxPoints:10 Weight:5>`, and a last column with `#` in every
 * row. One item may have several columns, of which only the points can be imported. */
#include <strings.h>

#include "grading/exports/points.h"
#include "grading/exports/systems.h"

typedef struct {
    const char *ending;
    const char *refusal;
} ExportedValue;

#define NOT_THE_POINTS "cannot take points. Export a numeric item, with \"Points grade\" ticked"

static const ExportedValue kinds[] = {
    {" Points Grade", NULL},
    {" Weighted Grade", NOT_THE_POINTS},
    {" Scheme Symbol", NOT_THE_POINTS},
    {" Grade Symbol", NOT_THE_POINTS},
    {" Text Grade", NOT_THE_POINTS},
    {" Numerator", IS_A_TOTAL},
    {" Denominator", IS_A_TOTAL},
};

bool brightspace_made(const Export *export)
{
    return export_find_heading(export, "endoflineindicator") != NO_COLUMN ||
           string_equal(export_common_cell(export, export->width - 1), "#");
}

static const ExportedValue *kind_of(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        size_t length = strlen(kinds[i].ending);
        if (strlen(name) >= length && strcasecmp(strchr(name, '\0') - length, kinds[i].ending) == 0)
            return &kinds[i];
    }
    return NULL;
}

/* In any language, the maximum is the first thing in the brackets to have a value. */
static const char *read_details(const char *details, double *maximum)
{
    if (string_starts_with(details, "<Formula") || string_starts_with(details, "<Calculated"))
        return IS_A_TOTAL;
    if (string_starts_with(details, "<Pass") || string_starts_with(details, "<Select"))
        return NOT_IN_POINTS;
    const char *colon = strchr(details, ':');
    if (!colon || !points_read(colon + 1 + strspn(colon + 1, " "), ",", maximum))
        return NOT_THE_POINTS;
    return *maximum > 0 ? NULL : WORTH_NOTHING;
}

GradeColumn brightspace_column(const Export *export, size_t column)
{
    const char *heading = export_heading(export, column);
    const char *details = string_ends_with(heading, ">") ? strrchr(heading, '<') : NULL;
    GradeColumn read = {.title = title_before(heading, details ? details : strchr(heading, '\0'))};
    const ExportedValue *kind = kind_of(read.title);
    if (kind) {
        read.title[strlen(read.title) - strlen(kind->ending)] = '\0';
        read.refusal = kind->refusal;
    }
    if (!read.refusal && details)
        read.refusal = read_details(details, &read.maximum);
    return kind || details ? read : (GradeColumn){read.title, .refusal = NOT_FOR_GRADES};
}
