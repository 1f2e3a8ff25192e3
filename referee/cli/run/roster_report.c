#include "cli/run/roster_report.h"

void roster_report_add(const EntryChanges *changes, Text *out)
{
    const Students *missing = &changes->tournament->missing;
    const Strings *unmatched = &changes->unmatched;
    for (size_t i = 0; i < missing->count; i++) {
        const Student *student = &missing->items[i];
        text_format(out, "%s%s", i ? "; " : "On the roster, with no submission: ",
                    student->display_name ? student->display_name : "");
        if (student->student_id)
            text_format(out, " (%s)", student->student_id);
    }
    text_add(out, missing->count ? "\n" : "");
    for (size_t i = 0; i < unmatched->count; i++)
        text_format(out, "%s%s",
                    i ? "; " : "Submitted, but not on the roster: ", unmatched->items[i]);
    text_add(out, unmatched->count ? "\n" : "");
}
