#include "cli/grade/publish.h"

#include <stdlib.h>

#include "cli/console.h"
#include "cli/folder_arguments.h"
#include "cli/grade/rubric_file.h"
#include "cli/grade/summary.h"
#include "cli/grade/unsettled.h"
#include "cli/grid.h"
#include "cli/run/progress.h"
#include "grading/feedback_files.h"
#include "grading/grades_export.h"
#include "grading/lost_games.h"
#include "os/event_loop.h"
#include "tournament/folder_paths.h"

typedef struct {
    const Setup *setup;
    const EntryStudents *students;
    Grades grades;
    MarksReport marks;
    Strings absent; /* as in a MatchReport, but for those whose cell the gradebook keeps */
    Text files;     /* a paragraph on each that is written */
} Publication;

static void add_note(Publication *publication, char *note)
{
    text_add_paragraph(&publication->files, "  ", note);
    free(note);
}

static void add_sentence(Text *note, const char *sentence)
{
    if (sentence)
        text_format(note, " %s", sentence);
}

static bool write_grades(Publication *publication, Error *error)
{
    const Folder *folder = &publication->setup->folder;
    const EntryStudents *students = publication->students;
    for (size_t i = 0; i < students->report.absent.count; i++) {
        const char *student = students->report.absent.items[i];
        if (!strings_contain(&publication->marks.excused, student) &&
            !strings_contain(&publication->marks.kept, student))
            strings_add(&publication->absent, student);
    }
    Text csv = {0};
    grades_write_csv(&publication->grades, students->roster.path, &publication->absent, &csv);
    bool is_written = folder_write_file(folder, GRADES_FILE, &csv, error);
    text_free(&csv);
    add_note(publication,
             string_format("%s/" GRADES_FILE " has each grade, with its parts.", folder->path));
    return is_written;
}

static void describe_gradebook(Publication *publication, const Gradebook *gradebook,
                               const char *name)
{
    const MarksReport *marks = &publication->marks;
    double maximum = gradebook_maximum(gradebook);
    Text note = {0};
    text_format(&note, "%s/%s has %zu grade%s in %s column '%s', out of %s",
                publication->setup->folder.path, name, marks->written,
                plural((int64_t)marks->written), gradebook_adds_column(gradebook) ? "a new" : "the",
                gradebook_column(gradebook),
                grade_label(maximum > 0 ? maximum : publication->grades.rubric->out_of).text);
    text_add_char(&note, '.');
    add_sentence(&note, gradebook_upload_hint(gradebook));
    add_note(publication, text_take(&note));
}

/* Without --column, a roster that does not say where grades go is no mistake. */
static bool write_gradebook(Publication *publication, Error *error)
{
    const Folder *folder = &publication->setup->folder;
    const Grading *grading = &folder->tournament.grading;
    const Text *roster = &publication->students->roster.bytes;
    Gradebook *gradebook = gradebook_open(text_string(roster), roster->length, grading->column,
                                          &folder->tournament.entries, error);
    if (!gradebook && !grading->column)
        add_note(publication,
                 string_format("There is no gradebook to upload yet: %s.", error->message));
    if (!gradebook)
        return !grading->column;
    marks_put(&publication->grades, &publication->students->report.absent, gradebook,
              &publication->marks);
    Text bytes = {0};
    gradebook_write(gradebook, &bytes);
    char *name = string_format(GRADEBOOK_STEM "%s", grading->roster_ending ?: ".csv");
    bool is_written = folder_write_file(folder, name, &bytes, error);
    describe_gradebook(publication, gradebook, name);
    free(name);
    text_free(&bytes);
    gradebook_close(gradebook);
    return is_written;
}

static void show_progress(void *context, SolveCounts counts)
{
    ((Progress *)context)->done = counts.decided;
}

static bool solve_lost_games(const Publication *publication, Solutions *solutions, Error *error)
{
    const Folder *folder = &publication->setup->folder;
    EventLoop loop;
    if (!event_loop_open(&loop, error))
        return false;
    PlayedGames games = lost_games_list(&publication->grades);
    Progress bar;
    progress_open(&bar, &loop.uv);
    progress_begin(&bar, "deciding moves found for the feedback", 0, games.count);
    AnalysisRequest request = {analysis_preset_budget(folder->tournament.settings.game),
                               true,
                               &loop.uv,
                               show_progress,
                               &bar,
                               &console_notifier};
    bool is_solved = lost_games_solve(folder, &games, &request, solutions, error);
    progress_close(&bar);
    event_loop_close(&loop);
    free(games.items);
    return is_solved;
}

static void describe_feedback(Publication *publication, const FeedbackZip *zip)
{
    const char *path = publication->setup->folder.path;
    add_note(publication,
             string_format("%s/" FEEDBACK_FOLDER "/ has a private page for each entry.", path));
    Text note = {0};
    text_format(&note, "%s/" FEEDBACK_ZIP_FILE " has the feedback in one file.", path);
    add_sentence(&note, zip->upload_hint);
    for (size_t i = 0; i < zip->left_out.count; i++)
        text_format(&note, "%s%s", i ? ", " : " It leaves out ", zip->left_out.items[i]);
    if (zip->left_out.count > 0)
        text_format(&note, ". %s", zip->why_left_out);
    add_note(publication, text_take(&note));
}

static bool write_feedback(Publication *publication, Error *error)
{
    const Folder *folder = &publication->setup->folder;
    Solutions solutions = {0};
    FeedbackZip zip = {0};
    bool is_written =
        solve_lost_games(publication, &solutions, error) &&
        feedback_files_write((Feedback){folder, &publication->grades, &solutions, NULL},
                             &publication->students->roster.bytes, &zip, error);
    if (is_written) {
        describe_feedback(publication, &zip);
    } else {
        char *command = folder_command(folder, "resume");
        error_prefix(error, "the grades are written, but not the feedback (`%s` tries again)",
                     command);
        free(command);
    }
    free(zip.left_out.items);
    solutions_free(&solutions);
    return is_written;
}

/* With --json, that is all that stdout gets. */
static Status report(Publication *publication)
{
    const Setup *setup = publication->setup;
    Text out = {0};
    if (setup->options->json) {
        grades_write_json(&publication->grades, &publication->absent, &out);
        text_add_char(&out, '\n');
    } else {
        summary_print(setup, &publication->grades, &publication->marks);
        text_format(&out, "\n%sWritten:%s\n%s", console_style(stdout, STYLE_BOLD),
                    console_style(stdout, STYLE_PLAIN), text_string(&publication->files));
    }
    text_print(&out);
    fflush(stdout);
    return unsettled_print(setup, &publication->grades, &publication->marks) ? STATUS_NO
                                                                             : STATUS_DONE;
}

Status grades_publish(const Setup *setup)
{
    const Folder *folder = &setup->folder;
    Publication publication = {.setup = setup, .students = &setup->changes.students};
    RubricFile file;
    Error error;
    bool is_written =
        rubric_file_open(&file, NULL, folder->path, folder->tournament.settings.game, &error) &&
        grades_make(&file.rubric, &folder->tournament, &folder->schedule, &folder->ledger,
                    &publication.grades, &error) &&
        (!publication.students->roster.path || write_gradebook(&publication, &error)) &&
        write_grades(&publication, &error) && write_feedback(&publication, &error);
    Status status = is_written ? report(&publication) : console_fail(&error);
    text_free(&publication.files);
    strings_free(&publication.absent);
    marks_report_free(&publication.marks);
    grades_free(&publication.grades);
    rubric_file_close(&file);
    return status;
}
