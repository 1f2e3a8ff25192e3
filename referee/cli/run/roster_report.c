#include "cli/run/roster_report.h"

static void add_list(const char *heading, const Strings *items, Text *out)
{
    for (size_t i = 0; i < items->count; i++)
        text_format(out, "%s%s", i ? "; " : heading, items->items[i]);
    text_add(out, items->count ? "\n" : "");
}

void roster_report_add(const EntryChanges *changes, Text *out)
{
    const MatchReport *report = &changes->students.report;
    add_list("On the roster, with no submission: ", &report->absent, out);
    add_list("Submitted, but not on the roster: ", &report->unmatched, out);
    for (size_t i = 0; i < report->doubts.count; i++)
        text_format(out, "%s\n", report->doubts.items[i]);
}
