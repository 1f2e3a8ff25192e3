/* Feedback reaches an entry's own students, or else is left out. */
#include "support/testing.h"

#include <archive.h>
#include <archive_entry.h>

#include "grading/feedback_zip.h"
#include "intake/layout.h"
#include "intake/roster/columns.h"
#include "intake/roster/matching.h"

#define CANVAS "Student,ID,SIS Login ID\n\"Bird, Early\",41,early\n\"Uploader, Late\",42,late\n"
#define WORKSHEET                                                                                  \
    "Identifier,Full name,Group\nParticipant 11,Early_Bird/2,Red\n"                                \
    "Participant 12,Late Uploader,Red\nParticipant 13,Never Came,Blue\n"
#define NAMES "Name,Username\nEarly Bird,early\nLate Uploader,late\n"

typedef struct {
    const char *roster, *match;
    const char *download[3];
} Class;

static Tournament take_in(const Class *class)
{
    File files[COUNT_OF(class->download)] = {0};
    Files listing = {.items = files};
    for (; listing.count < COUNT_OF(files) && class->download[listing.count]; listing.count++)
        files[listing.count].path = (char *)class->download[listing.count];
    Strings notes = {0};
    Submissions all = layout_class(&listing, true, &notes);
    Tournament tournament = {0};
    for (size_t i = 0; i < all.count; i++)
        entries_put(&tournament.entries, entry_copy(&all.items[i].entry));
    submissions_free(&all);
    strings_free(&notes);
    return tournament;
}

static void match(const Class *class, Tournament *tournament)
{
    Sheet sheet = {0};
    Roster roster = {0};
    MatchReport report = {0};
    Error error;
    if (class->match)
        strings_add(&tournament->matches, class->match);
    if (class->roster) {
        assert_true(sheet_read(class->roster, strlen(class->roster), count_roster_headings, &sheet,
                               &error));
        assert_true(roster_read(&sheet, &tournament->entries, &roster, &error));
    }
    match_students(&roster, tournament, &report);
    match_report_free(&report);
    roster_free(&roster);
    sheet_free(&sheet);
}

/* Each entry's page is its name, and its plain text is "text". */
static Text zip_of(const Class *class, Text *left_out)
{
    Tournament tournament = take_in(class);
    match(class, &tournament);
    const Entries *entries = &tournament.entries;
    FeedbackFile files[COUNT_OF(class->download)];
    for (size_t i = 0; i < entries->count; i++)
        files[i] = (FeedbackFile){&entries->items[i], entries->items[i].name, "text"};
    Text roster = {(char *)class->roster, class->roster ? strlen(class->roster) : 0, 0};
    Text bytes = {0};
    FeedbackZip zip;
    Error error;
    assert_true(feedback_zip_make(files, entries->count, &roster, entries, &bytes, &zip, &error));
    for (size_t i = 0; i < zip.left_out.count; i++)
        text_format(left_out, "not %s; ", zip.left_out.items[i]);
    free(zip.left_out.items);
    tournament_free(&tournament);
    return bytes;
}

/* As "not ENTRY; PATH=CONTENT; ". */
static char *contents_of(Class class)
{
    Text contents = {0};
    Text bytes = zip_of(&class, &contents);
    struct archive *archive = archive_read_new();
    archive_read_support_format_zip(archive);
    assert_int_equal(archive_read_open_memory(archive, bytes.data, bytes.length), ARCHIVE_OK);
    for (struct archive_entry *member; archive_read_next_header(archive, &member) == ARCHIVE_OK;) {
        char content[100] = "";
        archive_read_data(archive, content, sizeof content - 1);
        text_format(&contents, "%s=%s; ", archive_entry_pathname(member), content);
    }
    archive_read_free(archive);
    text_free(&bytes);
    return text_take(&contents);
}

TEST(feedback_goes_beside_the_upload)
{
    assert_owned_equal(contents_of((Class){CANVAS, NULL, {"birdearly_LATE_41_9_a.py", "late.py"}}),
                       "not late; birdearly_41_9_feedback.txt=text; ");
    assert_owned_equal(contents_of((Class){.download = {"anon_q7Rt2_9_a.py"}}),
                       "anon_q7Rt2_9_feedback.txt=text; ");
    assert_owned_equal(
        contents_of((Class){NAMES, NULL, {"1-2 - Early Bird - Jan 4, 2026 926 PM/a.py"}}),
        "1-2 - Early Bird - Jan 4, 2026 926 PM/feedback.html=Early_Bird_1; ");
    assert_owned_equal(
        contents_of((Class){NAMES, NULL, {"Games/Bird(early)/Submission attachment(s)/a.py"}}),
        "Games/Bird(early)/Feedback Attachment(s)/feedback.html=Bird(early); ");
}

TEST(an_upload_that_is_not_surely_theirs_gets_none)
{
    assert_owned_equal(contents_of((Class){CANVAS, "birdearly_41=late", {"birdearly_41_9_a.py"}}),
                       "not birdearly_41; ");
    assert_owned_equal(
        contents_of((Class){CANVAS, "birdearly_41=early,late", {"birdearly_41_9_a.py"}}),
        "birdearly_41_9_feedback.txt=text; ");
    assert_owned_equal(
        contents_of((Class){CANVAS, NULL, {"birdearly_41_9_a.py", "renamed_41_10_a.py"}}),
        "not birdearly_41; not renamed_41; ");
    assert_owned_equal(contents_of((Class){CANVAS, "stranger_99=late", {"stranger_99_9_a.py"}}),
                       "not stranger_99; ");
    assert_owned_equal(contents_of((Class){CANVAS, "anon_q7Rt2=late", {"anon_q7Rt2_9_a.py"}}),
                       "anon_q7Rt2_9_feedback.txt=text; ");
}

TEST(moodle_gets_one_for_each_participant_and_never_a_group)
{
    const char *red = "Red_13_assignsubmission_file/a.py";
    const char *early = "Early Bird_11_assignsubmission_file/a.py";
    assert_owned_equal(
        contents_of((Class){WORKSHEET, NULL, {red, "old-Never Came.py"}}),
        "not old-Never Came; Early Bird 2_11_assignsubmission_file/feedback.html=Red_13; "
        "Late Uploader_12_assignsubmission_file/feedback.html=Red_13; ");
    assert_owned_equal(contents_of((Class){.download = {red}}), "not Red_13; ");
    assert_owned_equal(contents_of((Class){NAMES, "Red_13=late", {red, early}}),
                       "not Early_Bird_11; not Red_13; ");
    assert_owned_equal(contents_of((Class){NAMES, NULL, {early}}),
                       "Early Bird_11_assignsubmission_file/feedback.html=Early_Bird_11; ");
}

TEST(without_a_bulk_upload_each_entry_has_its_name)
{
    assert_owned_equal(contents_of((Class){NAMES, NULL, {"early.py", "old-late.py"}}),
                       "early.html=early; old-late.html=old-late; ");
}

TEST(names_are_marked_as_utf8_and_no_time_is_kept)
{
    enum { FLAGS_HIGH = 7, UTF8_FLAG = 0x08, YEAR = 13 };
    Text left_out = {0};
    Text bytes = zip_of(&(Class){.download = {"café.py"}}, &left_out);
    assert_non_null(memmem(bytes.data, bytes.length, "café.html", strlen("café.html")));
    assert_true(bytes.data[FLAGS_HIGH] & UTF8_FLAG);
    assert_int_equal(bytes.data[YEAR], 0); /* 1980, where a zip's dates start */
    text_free(&bytes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(feedback_goes_beside_the_upload),
        cmocka_unit_test(an_upload_that_is_not_surely_theirs_gets_none),
        cmocka_unit_test(moodle_gets_one_for_each_participant_and_never_a_group),
        cmocka_unit_test(without_a_bulk_upload_each_entry_has_its_name),
        cmocka_unit_test(names_are_marked_as_utf8_and_no_time_is_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
