/* What handing in reads: a deadline, a file's name, links.json, a version's records, and a roster
 * to enrol. What is taken is written back so that it reads the same, and a name stays one harmless
 * part of a path. */
#include "fuzz.h"
#include "intake/roster/columns.h"
#include "uploads/admission.h"
#include "uploads/deadline.h"
#include "uploads/enrolment.h"
#include "uploads/links_file.h"
#include "uploads/version_files.h"

static void check_deadline(const char *text)
{
    Nanos deadline = 0;
    Nanos again = 0;
    Error error = {0};
    if (!deadline_parse(text, &deadline, &error))
        MUST(says_why(&error));
    else if (deadline)
        MUST(deadline_parse(moment_label(deadline).text, &again, &error) && again == deadline);
}

static void check_file_name(const char *text)
{
    Receipt refusal = {0};
    char *name = admission_file_name(text, &refusal);
    MUST(name ? is_harmless_line(name) && stays_inside(name) && !strpbrk(name, "/\\")
              : refusal.kind == RECEIPT_BAD_REQUEST);
    free(name);
}

static void check_written_back(const Uploads *uploads)
{
    Text json = {0};
    Uploads again = {0};
    Error error;
    links_write(uploads, &json);
    MUST(links_read(json.data, json.length, &again, &error));
    MUST(again.links.count == uploads->links.count && again.deadline == uploads->deadline);
    uploads_free(&again);
    text_free(&json);
}

static void check_links(const char *bytes, size_t size)
{
    Uploads uploads = {0};
    Error error = {0};
    if (links_read(bytes, size, &uploads, &error))
        check_written_back(&uploads);
    else
        MUST(says_why(&error));
    uploads_free(&uploads);
}

static void check_version(const char *bytes, size_t size)
{
    version_free(version_read(bytes, size));
    Version *version = allocate(1, sizeof *version);
    version_read_check(version, bytes, size);
    CheckResult copy = check_result_copy(&version->result);
    MUST(check_result_has_passed(&copy) == check_result_has_passed(&version->result));
    MUST(!version->result.conditions || version->fingerprint);
    check_result_free(&copy);
    version_free(version);
}

/* The same roster again changes nobody's link. */
static void check_roster(const char *bytes, size_t size)
{
    Sheet sheet = {0};
    Roster roster = {0};
    Uploads uploads = {.url = string_copy("/")};
    Strings warnings = {0};
    Error error;
    if (sheet_read(bytes, size, count_roster_headings, &sheet, &error) &&
        roster_read(&sheet, &(Entries){0}, &roster, &error) &&
        uploads_enrol(&uploads, &roster, &(Words){0}, &warnings, &error)) {
        size_t entries = uploads.entries.count;
        MUST(uploads_enrol(&uploads, &roster, &(Words){0}, &warnings, &error));
        MUST(uploads.links.count == roster.people.count && uploads.entries.count == entries);
        check_written_back(&uploads);
    }
    strings_free(&warnings);
    uploads_free(&uploads);
    roster_free(&roster);
    sheet_free(&sheet);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = argument_of(data, size);
    check_deadline(text);
    check_file_name(text);
    free(text);
    check_links((const char *)data, size);
    check_version((const char *)data, size);
    check_roster((const char *)data, size);
    return 0;
}
