/* A roster: it sets harmless names and ids and nothing else, accounts for every submission, and
 * reads the same however it was saved. */
#include "fuzz.h"
#include "intake/roster.h"

static Entries sample_class(void)
{
    static const char *const samples[][2] = {
        {"uploaderlate-101", "101"}, {"Early Bird-7", "7"}, {"greedy", NULL}};
    Entries entries = {0};
    for (size_t i = 0; i < COUNT_OF(samples); i++)
        entries_put(&entries, (Entry){.name = string_copy(samples[i][0]),
                                      .user_id = string_copy(samples[i][1]),
                                      .fingerprint = string_copy("f"),
                                      .from_class = true});
    return entries;
}

static void add_student(Text *out, const char *display_name, const char *student_id)
{
    MUST(!display_name || is_harmless_line(display_name));
    MUST(!student_id || is_harmless_line(student_id));
    text_format(out, "%s\t%s\n", display_name ? display_name : "", student_id ? student_id : "");
}

static void add_outcome(Text *out, const Roster *roster)
{
    Entries entries = sample_class();
    Entries before = sample_class();
    Students missing = {0};
    Strings unmatched = {0};
    roster_apply(roster, &entries, &missing, &unmatched);
    MUST(entries.count == before.count);
    for (size_t i = 0; i < entries.count; i++) {
        const Entry *entry = &entries.items[i];
        MUST(string_equal(entry->name, before.items[i].name));
        MUST(string_equal(entry->user_id, before.items[i].user_id));
        MUST(strings_contain(&unmatched, entry->name) ==
             (!entry->display_name && !entry->student_id));
        add_student(out, entry->display_name, entry->student_id);
    }
    for (size_t i = 0; i < missing.count; i++)
        add_student(out, missing.items[i].display_name, missing.items[i].student_id);
    strings_free(&unmatched);
    students_free(&missing);
    entries_free(&before);
    entries_free(&entries);
}

static Text outcome_of(const char *bytes, size_t size)
{
    Text outcome = {0};
    Error error = {0};
    Roster *roster = roster_parse(bytes, size, &error);
    MUST(roster || says_why(&error));
    if (roster) {
        add_outcome(&outcome, roster);
        roster_free(roster);
    }
    return outcome;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Text plain = outcome_of((const char *)data, size);
    Text saved = {0};
    bool is_workbook = size >= 2 && memcmp(data, "PK", 2) == 0; /* refused by its first bytes */
    if (!is_workbook && add_as_windows_saves_it(&saved, data, size)) {
        Text again = outcome_of(saved.data, saved.length);
        MUST(string_equal(text_string(&again), text_string(&plain)));
        text_free(&again);
    }
    text_free(&saved);
    text_free(&plain);
    return 0;
}
