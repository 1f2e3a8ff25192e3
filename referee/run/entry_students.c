#include "run/entry_students.h"

#include <stdlib.h>

#include "intake/roster/columns.h"
#include "intake/roster/given_matches.h"
#include "intake/roster/older_entries.h"
#include "intake/roster/team_columns.h"
#include "intake/roster/teams.h"
#include "os/files.h"
#include "tournament/folder_paths.h"

#define SHEET_FILE_LIMIT ((size_t)(16 * MIB))

/* The one that an option gives, or else the folder's copy, or else that of --from. A roster is no
 * use for the few of --top: they keep the students that they had among all the others. */
static SheetFile find_file(const char *given, const RunOptions *options, const char *name)
{
    if (given)
        return (SheetFile){string_copy(given), .is_new = true};
    if (path_exists_in(options->out, name))
        return (SheetFile){path_join(options->out, name), .is_new = false};
    bool is_taken = options->from && !options->top && path_exists_in(options->from, name);
    return (SheetFile){is_taken ? path_join(options->from, name) : NULL, .is_new = is_taken};
}

static bool read_file(SheetFile *file, const char *what, HeadingCounter counter, Error *error)
{
    return !file->path || (file_read(file->path, SHEET_FILE_LIMIT, &file->bytes, error) &&
                           (sheet_read(text_string(&file->bytes), file->bytes.length, counter,
                                       &file->sheet, error) ||
                            fail_within(error, "the %s %s", what, file->path)));
}

static bool read_roster(const EntryStudents *students, Roster *roster, Error *error)
{
    *roster = (Roster){0};
    return !students->roster.path ||
           roster_read(&students->roster.sheet, &students->tournament->entries, roster, error) ||
           fail_within(error, "the roster %s", students->roster.path);
}

bool entry_students_open(EntryStudents *students, const RunOptions *options, Tournament *tournament,
                         Error *error)
{
    *students = (EntryStudents){
        .options = options,
        .tournament = tournament,
        .roster = find_file(options->roster, options, ROSTER_FILE),
        .teams = find_file(options->teams, options, TEAMS_FILE),
    };
    for (size_t i = 0; i < tournament->entries.count; i++)
        recover_submitters(&tournament->entries.items[i]);
    Roster roster = {0};
    bool is_fine = read_file(&students->roster, "roster", count_roster_headings, error) &&
                   read_roster(students, &roster, error) &&
                   read_file(&students->teams, "teams file", count_team_headings, error) &&
                   given_matches_store(&tournament->matches, &options->matches, error);
    roster_free(&roster);
    return is_fine;
}

static void close_file(SheetFile *file)
{
    free(file->path);
    text_free(&file->bytes);
    sheet_free(&file->sheet);
}

void entry_students_close(EntryStudents *students)
{
    close_file(&students->roster);
    close_file(&students->teams);
    match_report_free(&students->report);
}

static bool read_teams(const EntryStudents *students, bool is_strict, Roster *roster,
                       Strings *warnings, Error *error)
{
    const char *path = students->teams.path;
    Strings mistakes = {0};
    bool is_read = !path || teams_read(&students->teams.sheet, roster, &mistakes, error);
    if (is_read && mistakes.count > 1)
        is_read = fail_usage(error, "%s. After it come %zu more such mistakes", mistakes.items[0],
                             mistakes.count - 1);
    else if (is_read && mistakes.count == 1)
        is_read = fail_usage(error, "%s", mistakes.items[0]);
    strings_free(&mistakes);
    if (is_read)
        return true;
    error_prefix(error, "the teams file %s", path);
    if (!is_strict)
        strings_add_owned(warnings, string_format("%s.", error->message));
    return !is_strict;
}

bool entry_students_read_roster(const EntryStudents *students, Roster *roster, Error *error)
{
    Strings said = {0}; /* when the entries were matched */
    bool is_read =
        read_roster(students, roster, error) && read_teams(students, false, roster, &said, error);
    strings_free(&said);
    return is_read;
}

/* The same command must still work once it has gained a --drop. */
static bool check_entry(const EntryStudents *students, const char *match, Error *error)
{
    char *name = given_match_entry(match);
    const Entry *entry = entries_find(&students->tournament->entries, name);
    bool is_known =
        entry ? entry->kind != ENTRY_BUILTIN : words_contain(&students->options->drops, name);
    free(name);
    return is_known || fail_usage(error,
                                  "--match %.200s: no submission has that name. --dry-run lists "
                                  "the entries",
                                  match);
}

/* `serve` reads its classes later, and a submission may be yet to come. */
static bool awaits_class(const RunOptions *options)
{
    return options->stays_up && options->classes.count > 0;
}

static bool check_entries(const EntryStudents *students, Strings *warnings, Error *error)
{
    const RunOptions *options = students->options;
    for (size_t i = 0; i < options->matches.count; i++) {
        if (check_entry(students, options->matches.items[i], error))
            continue;
        if (!awaits_class(options))
            return false;
        strings_add_owned(warnings, string_format("%s.", error->message));
    }
    return true;
}

static bool match(const EntryStudents *students, bool is_strict, MatchReport *report, Error *error)
{
    const RunOptions *options = students->options;
    Roster roster;
    bool is_fine =
        read_roster(students, &roster, error) &&
        read_teams(students, is_strict && options->teams, &roster, &report->warnings, error) &&
        check_entries(students, &report->warnings, error) &&
        (!is_strict || given_matches_check(&roster, &options->matches, error));
    if (is_fine)
        match_students(&roster, students->tournament, report);
    roster_free(&roster);
    return is_fine;
}

static void warn_of_new(const Notifier *notifier, const Strings *lines, const Strings *said)
{
    for (size_t i = 0; i < lines->count; i++)
        if (!strings_contain(said, lines->items[i]))
            notifier->warn("%s", lines->items[i]);
}

bool entry_students_match(EntryStudents *students, Error *error)
{
    const RunOptions *options = students->options;
    if (!match(students, true, &students->report, error))
        return false;
    if (awaits_class(options))
        return true;
    warn_of_new(options->notifier, &students->report.warnings, &(Strings){0});
    if (!run_options_name_students(options))
        warn_of_new(options->notifier, &students->report.doubts, &(Strings){0});
    return true;
}

void entry_students_update(EntryStudents *students)
{
    const Notifier *notifier = students->options->notifier;
    bool is_first = students->updates++ == 0;
    MatchReport report = {0};
    Error error;
    if (!match(students, false, &report, &error))
        strings_add(&report.warnings, error.message);
    warn_of_new(notifier, &report.warnings, is_first ? &(Strings){0} : &students->report.warnings);
    if (!is_first)
        warn_of_new(notifier, &report.doubts, &students->report.doubts);
    match_report_free(&students->report);
    students->report = report;
}

static bool store_file(const SheetFile *file, const char *folder, const char *name, Error *error)
{
    char *path = path_join(folder, name);
    bool is_stored = file_replace(path, text_string(&file->bytes), file->bytes.length, error);
    free(path);
    return is_stored;
}

bool entry_students_store(const EntryStudents *students, Error *error)
{
    const RunOptions *options = students->options;
    return (!students->roster.is_new ||
            store_file(&students->roster, options->out, ROSTER_FILE, error)) &&
           (!students->teams.is_new ||
            store_file(&students->teams, options->out, TEAMS_FILE, error));
}
