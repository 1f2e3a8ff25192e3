#include "cli/grade/unsettled.h"

#include <stdlib.h>

#include "cli/console.h"
#include "cli/folder_arguments.h"

static char *match_command(const Setup *setup, const Entry *entry, const char *students)
{
    char *resume = folder_command(&setup->folder, "resume");
    char *match = string_format("%s=%s", entry->name, students);
    Text command = {0};
    text_format(&command, "%s --match ", resume);
    text_add_shell_word(&command, match);
    free(match);
    free(resume);
    return text_take(&command);
}

static void add_unplayed(const Setup *setup, const Grade *grade, Strings *lines)
{
    char *command = folder_command(&setup->folder, "resume");
    strings_add_owned(lines,
                      string_format("%s has %zu game%s that this machine could not play. Once "
                                    "the trouble above is fixed:\n    %s",
                                    grade->entry->name, grade->unplayed,
                                    plural((int64_t)grade->unplayed), command));
    free(command);
}

static void add_guessed(const Setup *setup, const Entry *entry, Strings *lines)
{
    Text ids = {0};
    for (size_t i = 0; i < entry->members.count; i++) {
        const Student *member = &entry->members.items[i];
        text_format(&ids, "%s%s", i ? "," : "", member->student_id ?: member->account ?: "STUDENT");
    }
    char *command = match_command(setup, entry, text_string(&ids));
    strings_add_owned(lines, string_format("%s is only guessed to be by %s. If it is:\n    %s",
                                           entry->name, entry->display_name ?: text_string(&ids),
                                           command));
    free(command);
    text_free(&ids);
}

static void add_unmatched(const Setup *setup, const Entry *entry, Strings *lines)
{
    char *command = match_command(setup, entry, "STUDENT");
    strings_add_owned(lines,
                      string_format("%s is credited to nobody on the roster. For STUDENT put "
                                    "their id, login or address, or nothing for nobody:\n    %s",
                                    entry->name, command));
    free(command);
}

static void add_entries(const Setup *setup, const Grades *grades, Strings *lines)
{
    bool has_roster = setup->changes.students.roster.path != NULL;
    for (size_t i = 0; i < grades->rows.count; i++) {
        const Grade *grade = &grades->rows.items[i];
        Credit credit =
            has_roster ? entry_credit(grades->tournament, grade->entry) : CREDIT_NOBODYS;
        if (grade->unplayed > 0)
            add_unplayed(setup, grade, lines);
        if (credit == CREDIT_GUESSED)
            add_guessed(setup, grade->entry, lines);
        if (credit == CREDIT_UNMATCHED)
            add_unmatched(setup, grade->entry, lines);
    }
}

static void add_students(const Strings *students, const char *trouble, Strings *lines)
{
    for (size_t i = 0; i < students->count; i++)
        strings_add_owned(lines, string_format("%s %s", students->items[i], trouble));
}

static bool has_unmatched(const Grades *grades)
{
    for (size_t i = 0; i < grades->rows.count; i++)
        if (entry_credit(grades->tournament, grades->rows.items[i].entry) == CREDIT_UNMATCHED)
            return true;
    return false;
}

static void warn_of_opponents_faults(const Grades *grades)
{
    int count = 0;
    GameId example = 0;
    for (size_t i = 0; i < grades->rows.count; i++) {
        const Grade *grade = &grades->rows.items[i];
        for (size_t k = 0; k < grade->games.count; k++) {
            PlayedGame game = grade->games.items[k];
            if (result_is_fault_of(game.result,
                                   other_player(pairing_seat(game.pairing, grade->place))) &&
                count++ == 0)
                example = game.result->id;
        }
    }
    if (count > 0)
        console_warn(
            "the rubric's opponents lost %d game%s by a fault, such as %.8s, and each counts "
            "as a win. If that is many, mend the opponent, and give --rubric again.",
            count, plural(count), game_id_label(example).text);
}

bool unsettled_print(const Setup *setup, const Grades *grades, const MarksReport *marks)
{
    warn_of_opponents_faults(grades);
    Strings lines = {0};
    add_entries(setup, grades, &lines);
    add_students(
        &marks->without_row,
        "has no row of their own in the export. Export it again, and give it with --roster.",
        &lines);
    add_students(&marks->locked,
                 "has a grade that the course system has locked. Unlock it, export again, and give "
                 "that with --roster.",
                 &lines);
    bool has_any = lines.count > 0;
    if (has_any)
        console_note("\nThese got no grade in the gradebook:");
    for (size_t i = 0; i < lines.count; i++) {
        char *rest = lines.items[i];
        console_note("  %s", strsep(&rest, "\n"));
        if (rest)
            console_note("%s", rest);
    }
    if (marks->missing.count > 0 && has_unmatched(grades))
        console_warn("settle those before you upload: one may be by a student who is graded as "
                     "having handed nothing in.");
    strings_free(&lines);
    return has_any;
}
