/* A roster, a teams file, matches and more entries' names, with form feeds between them. No student
 * is in two entries, none is lost, their names and ids are harmless, an earlier match changes
 * nothing, and the files read the same however they were saved. */
#include "fuzz.h"
#include "intake/roster/columns.h"
#include "intake/roster/given_matches.h"
#include "intake/roster/matching.h"
#include "intake/roster/team_columns.h"
#include "intake/roster/teams.h"

enum { ROSTER, TEAMS, MATCHES, NAMES, PARTS, MAX_LINES = 20 };

static Strings lines_of(const Text *part)
{
    Strings lines = {0};
    char *copy = string_copy(text_string(part));
    for (char *rest = copy, *line; lines.count < MAX_LINES && (line = strsep(&rest, "\n"));)
        if (*line)
            strings_add(&lines, line);
    free(copy);
    return lines;
}

static void add_entry(Entries *entries, const char *name, const char *system, Student submitter)
{
    Error ignored;
    if (!entry_name_check(name, &ignored))
        return;
    Entry entry = {
        .name = string_copy(name), .course_system = string_copy(system), .from_class = true};
    if (system)
        students_add(&entry.submitters, &submitter);
    entries_put(entries, entry);
}

static Tournament sample_class(const Text *parts)
{
    Tournament tournament = {0};
    Entries *entries = &tournament.entries;
    add_entry(entries, "a", "canvas", (Student){"uploaderlate", NULL, "101"});
    add_entry(entries, "b", "moodle", (Student){"Early Bird", NULL, "7"});
    add_entry(entries, "c", "moodle", (Student){"Red", NULL, "7"});
    add_entry(entries, "d", "gradescope", (Student){"Early Bird", "S1", "early@example.edu"});
    add_entry(entries, "e", "brightspace", (Student){"Red - Late Uploader", NULL, "101"});
    add_entry(entries, "f", "blackboard", (Student){NULL, NULL, "late@example.edu"});
    add_entry(entries, "g", "sakai", (Student){"Uploader, Late", NULL, "late"});
    add_entry(entries, "h", "moodle", (Student){"Red-Early Bird", NULL, "7"});
    Strings names = lines_of(&parts[NAMES]);
    for (size_t i = 0; i < names.count; i++)
        add_entry(entries, names.items[i], NULL, (Student){0});
    strings_free(&names);
    tournament.matches = lines_of(&parts[MATCHES]);
    return tournament;
}

/* A file that is left empty is not given. */
static bool read_files(const Text *parts, const Entries *entries, Roster *roster)
{
    Sheet sheets[2] = {0};
    Strings mistakes = {0};
    Error error = {0};
    const Text *list = &parts[ROSTER];
    const Text *teams = &parts[TEAMS];
    bool is_read =
        (!list->data ||
         (sheet_read(list->data, list->length, count_roster_headings, &sheets[ROSTER], &error) &&
          roster_read(&sheets[ROSTER], entries, roster, &error))) &&
        (!teams->data ||
         (sheet_read(teams->data, teams->length, count_team_headings, &sheets[TEAMS], &error) &&
          teams_read(&sheets[TEAMS], roster, &mistakes, &error)));
    MUST(is_read || says_why(&error));
    strings_free(&mistakes);
    sheet_free(&sheets[ROSTER]);
    sheet_free(&sheets[TEAMS]);
    return is_read;
}

static void add_students(Strings *lines, const Students *students)
{
    for (size_t i = 0; i < students->count; i++) {
        const Student *student = &students->items[i];
        MUST(!student->display_name || is_harmless_line(student->display_name));
        MUST(!student->student_id || is_harmless_line(student->student_id));
        Text line = {0};
        student_describe(student, &line);
        strings_add_owned(lines, text_take(&line));
    }
}

/* The members and the missing are the roster over again, with at most the strangers beside it. */
static void check_everyone_once(const Roster *roster, Strings *placed)
{
    Strings left = {0};
    Strings strangers = {0};
    for (size_t i = 0; i < roster->people.count; i++) {
        Person *person = &roster->people.items[i];
        add_students(person->is_unlisted ? &strangers : &left, &(Students){&person->student, 1, 1});
    }
    size_t found = 0;
    strings_sort(&left);
    strings_sort(placed);
    for (size_t i = 0; i < placed->count; i++) {
        bool is_next = found < left.count && string_equal(placed->items[i], left.items[found]);
        MUST(is_next || strings_contain(&strangers, placed->items[i]));
        found += is_next;
    }
    MUST(found == left.count && placed->count <= left.count + strangers.count);
    strings_free(&strangers);
    strings_free(&left);
}

static Text outcome_of(const Text *parts, Tournament *tournament)
{
    Text outcome = {0};
    Roster roster = {0};
    if (read_files(parts, &tournament->entries, &roster)) {
        MatchReport report = {0};
        match_students(&roster, tournament, &report);
        Strings placed = {0};
        add_students(&placed, &tournament->missing);
        for (size_t i = 0; i < tournament->entries.count; i++) {
            add_students(&placed, &tournament->entries.items[i].members);
            entry_write(&tournament->entries.items[i], &outcome);
        }
        students_write(&tournament->missing, NULL, &outcome);
        check_everyone_once(&roster, &placed);
        strings_free(&placed);
        match_report_free(&report);
    }
    roster_free(&roster);
    return outcome;
}

static void check_same(const Text *parts, Tournament *tournament, const Text *expected)
{
    Text again = outcome_of(parts, tournament);
    MUST(string_equal(text_string(&again), text_string(expected)));
    text_free(&again);
}

static void check_saved_on_windows(Text *parts, int part, Tournament *tournament,
                                   const Text *expected)
{
    Text plain = parts[part];
    parts[part] = (Text){0};
    /* A workbook is refused by its first bytes. */
    if (plain.data && !string_starts_with(plain.data, "PK") &&
        add_as_windows_saves_it(&parts[part], (const uint8_t *)plain.data, plain.length))
        check_same(parts, tournament, expected);
    text_free(&parts[part]);
    parts[part] = plain;
}

static void check_as_options(const Strings *matches)
{
    Strings stored = {0};
    Error error = {0};
    Words given = {(const char **)matches->items, matches->count, matches->count};
    MUST(given_matches_store(&stored, &given, &error) || says_why(&error));
    MUST(stored.count <= given.count);
    strings_free(&stored);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Text parts[PARTS] = {0};
    for (size_t i = 0, part = 0; i < size; i++)
        if (data[i] == '\f' && part + 1 < PARTS)
            part++;
        else
            text_add_char(&parts[part], (char)data[i]);
    Tournament tournament = sample_class(parts);
    check_as_options(&tournament.matches);
    Text outcome = outcome_of(parts, &tournament);
    check_same(parts, &tournament, &outcome);
    check_saved_on_windows(parts, ROSTER, &tournament, &outcome);
    check_saved_on_windows(parts, TEAMS, &tournament, &outcome);
    text_free(&outcome);
    tournament_free(&tournament);
    for (int part = 0; part < PARTS; part++)
        text_free(&parts[part]);
    return 0;
}
