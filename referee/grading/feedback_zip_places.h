/* Where in the zip each entry's feedback goes, so that it reaches its own students and no others.
 */
#pragma once

#include "grading/feedback_zip.h"

typedef struct {
    char *path;
    const char *content;
} FeedbackPlace;

typedef LIST_OF(FeedbackPlace) FeedbackPlaces;

/* Also fills in `zip`. */
FeedbackPlaces feedback_places_find(const FeedbackFile *files, size_t count, const Text *roster,
                                    const Entries *entries, FeedbackZip *zip);
void feedback_places_free(FeedbackPlaces *places);
