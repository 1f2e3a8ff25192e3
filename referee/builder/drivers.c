#include "builder/drivers.h"

#include <stdlib.h>

#include "submission/file_name.h"
#include "submission/main_file.h"
#include "submission/source_scan.h"

/* Enough for any hand-in, and a bound on comparing every pair. */
enum { MAX_COMPARED = 100 };

typedef bool (*Relation)(const ClassifiedFile *course, const ClassifiedFile *own);

static bool shares_language(const ClassifiedFile *course, const ClassifiedFile *own)
{
    return string_equal(course->language, own->language);
}

static bool uses(const ClassifiedFile *course, const ClassifiedFile *own)
{
    char *stem = file_name_stem(own->file->path);
    bool is_named = source_has_word(file_text(course), stem);
    free(stem);
    return is_named;
}

static bool is_loaded_by(const ClassifiedFile *course, const ClassifiedFile *own)
{
    return source_loads(file_text(own), course->file->path) && file_can_start(own);
}

/* A program for people to play loads the student's file too, but lacks the protocol. */
static bool speaks_for(const ClassifiedFile *course, const ClassifiedFile *own)
{
    return source_loads(file_text(course), own->file->path) && file_speaks_protocol(course);
}

static bool holds_for_any(Relation relation, const ClassifiedFile *course,
                          const ClassifiedFiles *own)
{
    for (size_t i = 0; i < own->count && i < MAX_COMPARED; i++)
        if (own->items[i].role == ROLE_SOURCE && relation(course, &own->items[i]))
            return true;
    return false;
}

/* A starter has the rules that students import, and would play at random by itself. */
static bool may_drive(const ClassifiedFile *file, const ClassifiedFiles *own)
{
    return file_can_start(file) && !file_is_starter(file) &&
           (holds_for_any(uses, file, own) || !holds_for_any(is_loaded_by, file, own));
}

/* Unless that would leave no source file. */
static void prefer(Relation relation, ClassifiedFiles *course, const ClassifiedFiles *own)
{
    ClassifiedFiles kept = {0};
    bool has_source = false;
    for (size_t i = 0; i < course->count; i++) {
        const ClassifiedFile *file = &course->items[i];
        if (file->role == ROLE_SOURCE && !holds_for_any(relation, file, own))
            continue;
        LIST_ADD(&kept, *file);
        has_source |= file->role == ROLE_SOURCE;
    }
    free(has_source ? course->items : kept.items);
    if (has_source)
        *course = kept;
}

void keep_drivers(ClassifiedFiles *course, const ClassifiedFiles *own)
{
    size_t kept = 0;
    for (size_t i = 0; i < course->count; i++)
        if (course->items[i].role != ROLE_SOURCE || may_drive(&course->items[i], own))
            course->items[kept++] = course->items[i];
    course->count = kept;
    prefer(shares_language, course, own);
    prefer(speaks_for, course, own);
}
