#include "run/hand_in/upload_check.h"

#include <ctype.h>
#include <stdlib.h>

#include "base/unicode.h"
#include "intake/course_files.h"
#include "intake/intake.h"
#include "run/check_totals.h"
#include "uploads/version_files.h"

struct UploadCheck {
    CheckPlace *place;
    Version *version;
    int core;
    UploadCheckHandler on_done;
    void *owner;

    /* A worker thread's, while it takes the upload in. */
    uv_work_t work;
    bool is_on_thread, is_closed, is_taken;
    char *store, *path, *file_name;
    Entry entry;
    Strings left_out;
    Error error;

    Program program;
    Checker *checker;
    CheckTotals totals;
    CheckResult result;
};

Digest check_conditions(const Tournament *tournament)
{
    Text facts = {0};
    text_add(&facts, tournament->course_files ?: "");
    text_add(&facts, tournament->settings.game->source_hash ?: "");
    for (size_t i = 0; i < tournament->readable.count; i++)
        text_format(&facts, "\n%s", tournament->readable.items[i]);
    Digest digest = digest_of(text_string(&facts), facts.length);
    text_free(&facts);
    return digest;
}

/* NULL for none. */
static char *take_clean(Text *text)
{
    Text clean = {0};
    text_add_clean(&clean, text_string(text), text->length);
    text_free(text);
    return clean.data;
}

static void keep_failure(CheckResult *result, const Trial *trial)
{
    result->cause = string_copy(trial->fault.cause);
    result->detail = string_copy(trial->fault.detail);
    result->evidence = string_copy(trial->fault.evidence);
    Text part = {0};
    transcript_write(&trial->transcript, &part);
    result->exchange = take_clean(&part);
    if (trial->was_ready)
        trial->history.game->draw(&trial->history, &part);
    result->position = take_clean(&part);
}

static void on_began(void *owner, const char *title)
{
    (void)owner, (void)title;
}

static void on_checked(void *owner, const char *title, const Trial *trial)
{
    UploadCheck *check = owner;
    CheckStep step = {.title = string_copy(title), .outcome = STEP_SKIPPED};
    if (trial) {
        check_totals_add(&check->totals, trial);
        step.outcome = trial->fault.detail ? STEP_FAILED : STEP_PASSED;
    }
    if (step.outcome == STEP_PASSED && *trial_remark(trial).text)
        step.remark = string_copy(trial_remark(trial).text);
    if (step.outcome == STEP_FAILED && !check->result.detail)
        keep_failure(&check->result, trial);
    LIST_ADD(&check->result.steps, step);
}

/* Intake's notes start with the entry's name, which its own students need not be told. */
static void note_left_out(const UploadCheck *check, Strings *notes)
{
    for (size_t i = 0; i < check->left_out.count; i++) {
        char *note =
            string_clean_line(check->left_out.items[i] + strlen(check->entry.name) + strlen(": "));
        *note = (char)toupper((unsigned char)*note);
        strings_add_owned(notes, note);
    }
}

static void on_checker_done(void *owner, const Error *error)
{
    UploadCheck *check = owner;
    if (error) {
        check->error = *error;
        check->on_done(check->owner, NULL, &check->error);
        return;
    }
    CheckResult result = check->result;
    check->result = (CheckResult){0};
    result.conditions = string_copy(check->place->conditions.text);
    result.program = check->program.file ? string_clean_line(check->program.file) : NULL;
    result.language = string_copy(check->program.language);
    note_left_out(check, &result.notes);
    check_totals_describe(&check->totals, &check->place->tournament->settings, &result.figures,
                          &result.notes);
    check->on_done(check->owner, &result, NULL);
}

static void on_built(void *owner, const Entry *entry, Program *program, const Error *error)
{
    static const CheckerEvents events = {on_began, on_checked, on_checker_done};
    (void)entry;
    UploadCheck *check = owner;
    const CheckPlace *place = check->place;
    if (!program) {
        check->on_done(check->owner, NULL, error);
        return;
    }
    check->program = *program;
    check->checker = checker_open(place->loop, &place->tournament->settings, &place->drills,
                                  &check->program, check->core, &events, check);
    checker_start(check->checker);
}

static void take_in(uv_work_t *work)
{
    UploadCheck *check = work->data;
    check->is_taken = intake_upload(check->store, check->path, check->file_name, &check->entry,
                                    &check->left_out, &check->error);
}

static void on_taken_in(uv_work_t *work, int status);

static void take_in_first(CheckPlace *place)
{
    if (place->intake.count == 0 || place->intake.items[0]->is_on_thread)
        return;
    place->intake.items[0]->is_on_thread = true;
    uv_queue_work(place->loop, &place->intake.items[0]->work, take_in, on_taken_in);
}

static void on_taken_in(uv_work_t *work, int status)
{
    (void)status;
    UploadCheck *check = work->data;
    check->is_on_thread = false;
    if (check->is_closed) {
        upload_check_close(check);
        return;
    }
    CheckPlace *place = check->place;
    memmove(place->intake.items, place->intake.items + 1,
            --place->intake.count * sizeof(UploadCheck *));
    take_in_first(place);
    if (!check->is_taken) {
        check->on_done(check->owner, NULL, &check->error);
    } else {
        string_replace(&check->version->fingerprint, check->entry.fingerprint);
        string_replace(&check->version->refusal, check->entry.refusal);
        course_files_lay_over(check->place->tournament->course_files, &check->entry);
        built_entries_build_other(check->place->built_entries, &check->entry, on_built, check);
    }
}

UploadCheck *upload_check_start(CheckPlace *place, const Uploads *uploads, size_t entry,
                                Version *version, int core, UploadCheckHandler on_done, void *owner)
{
    UploadCheck *check = allocate(1, sizeof *check);
    *check = (UploadCheck){
        .place = place,
        .version = version,
        .core = core,
        .on_done = on_done,
        .owner = owner,
        .work.data = check,
        .store = string_copy(place->store),
        .path = version_upload_path(uploads->folder, entry, version->number),
        .file_name = string_copy(version->file_name),
        .entry = {.name = string_copy(uploads->entries.items[entry].name), .kind = ENTRY_FILES},
    };
    LIST_ADD(&place->intake, check);
    take_in_first(place);
    return check;
}

void upload_check_close(UploadCheck *check)
{
    check->is_closed = true;
    if (check->is_on_thread)
        return;
    if (check->checker)
        checker_close(check->checker);
    program_free(&check->program);
    check_result_free(&check->result);
    entry_free(&check->entry);
    strings_free(&check->left_out);
    free(check->store);
    free(check->path);
    free(check->file_name);
    free(check);
}
