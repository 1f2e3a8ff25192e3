#include "grading/feedback.h"

#include <math.h>
#include <stdlib.h>

#include "grading/feedback_sections.h"
#include "match/time_limits.h"
#include "rules/options.h"
#include "store/stored_game.h"

enum { MOST_FAULTS_SHOWN = 4 };

static void add_heading(const Feedback *feedback, Page *page)
{
    const Entry *entry = feedback->grade->entry;
    const Settings *settings = &feedback->folder->tournament.settings;
    Text about = {0};
    text_add(&about, settings->game->name);
    options_add_in_brackets(settings->game, &settings->options, &about);
    text_format(&about, ", at %s.", time_limits_phrase(settings).text);
    if (entry->display_name && !entry_is_guessed(entry))
        text_format(&about, " By %s.", entry->display_name);
    if (entry->program && !entry->problem)
        text_format(&about, " The file that ran: %s.", entry->program);
    page_add(page, BLOCK_REMARK, "%s", about.data);
    text_free(&about);
    page_add(page, BLOCK_FIGURE, "%s of %s", grade_label(feedback->grade->grade).text,
             grade_label(feedback->grades->rubric->out_of).text);
}

static void explain_reliable(const Grade *grade, Text *out)
{
    int faults = grade->game_faults + grade->exam_faults;
    text_add(out, faults > 0 ? "A fault in" : "No fault in");
    const char *before = " ";
    const struct {
        int faults;
        size_t count;
        const char *noun;
    } tallies[] = {{grade->game_faults, grade->games.count, "games"},
                   {grade->exam_faults, grade->answers.count, "exam positions"}};
    for (size_t i = 0; i < COUNT_OF(tallies); i++) {
        if (tallies[i].count == 0)
            continue;
        text_add(out, before);
        if (faults > 0)
            text_format(out, "%d of ", tallies[i].faults);
        text_format(out, "%zu %s", tallies[i].count, tallies[i].noun);
        before = " and ";
    }
    bool has_both = grade->games.count > 0 && grade->answers.count > 0;
    text_add(out, faults == 0 ? "."
                  : has_both  ? ". The larger share is taken off."
                              : ". That share is taken off.");
}

static char *explanation_of(const Part *part, const Grade *grade, Score score)
{
    Text out = {0};
    if (part->kind == PART_RELIABLE)
        explain_reliable(grade, &out);
    else if (part->kind == PART_LOOKAHEAD && grade->lookahead == 0)
        text_add(&out, "It did not pass the exam's first level.");
    else if (part->kind == PART_LOOKAHEAD)
        text_format(&out, "It passed the exam up to level %d.", grade->lookahead);
    else
        text_format(&out,
                    "It won %d, drew %d and lost %d, which is %g%%. The points rise with that, and "
                    "are full from %g%%.",
                    score.wins, score.draws, score.losses,
                    floor(1000 * score_points(score) / score_games(score)) / 10,
                    100 * part->target);
    return text_take(&out);
}

static void add_parts(const Feedback *feedback, Page *page)
{
    const Rubric *rubric = feedback->grades->rubric;
    const Grade *grade = feedback->grade;
    Strings cells = {0};
    strings_add(&cells, "Part");
    strings_add(&cells, "How it came about");
    strings_add(&cells, "Points");
    for (size_t i = 0; i < rubric->parts.count; i++) {
        const Part *part = &rubric->parts.items[i];
        strings_add_owned(&cells, part_title(feedback->grades, i));
        strings_add_owned(&cells, explanation_of(part, grade, grade->parts[i].score));
        strings_add_owned(&cells,
                          string_format("%s of %s", grade_label(grade->parts[i].points).text,
                                        grade_label(part->points).text));
    }
    if (grade->late_penalty > 0) {
        strings_add(&cells, "late");
        strings_add_owned(&cells,
                          string_format("It was handed in late, so %g%% of the above is taken off.",
                                        100 * rubric->late));
        strings_add_owned(&cells, string_format("-%s", grade_label(grade->late_penalty).text));
    }
    page_add_table(page, &cells, 3);
}

static void add_fault(const Feedback *feedback, const FaultKind *kind, const ReplayedGame *replay,
                      Page *page)
{
    RecordedFault fault;
    if (!replayed_game_fault(replay, kind->seat, &fault))
        return;
    page_add(page, BLOCK_SUBHEADING, "%s, %d time%s", reason_title(kind->reason), kind->count,
             plural(kind->count));
    page_add(page, BLOCK_PARAGRAPH, "%s", fault.detail);
    if (*fault.evidence) {
        page_add(page, BLOCK_PARAGRAPH, "What was printed:");
        page_add_quote(page, fault.evidence);
    }
    if (fault.ply == 0 || history_to_move(&replay->history) != kind->seat)
        return;
    char *caption =
        string_format("One such position, with you to move as %c", player_mark(kind->seat));
    page_add_board(page, caption, &replay->history);
    free(caption);
    feedback_add_messages(feedback, &replay->history, replay, page);
}

static bool add_faults(const Feedback *feedback, Page *page, Error *error)
{
    const FaultKinds *kinds = &feedback->grade->fault_kinds;
    if (kinds->count > 0)
        page_add(page, BLOCK_HEADING, "Fix this first");
    bool is_fine = true;
    for (size_t i = 0; is_fine && i < kinds->count && i < MOST_FAULTS_SHOWN; i++) {
        ReplayedGame replay;
        is_fine = stored_game_play(feedback->folder, &kinds->items[i].example, &replay, error);
        if (is_fine)
            add_fault(feedback, &kinds->items[i], &replay, page);
        replayed_game_free(&replay);
    }
    return is_fine;
}

bool feedback_write(const Feedback *feedback, Page *page, Error *error)
{
    char *title = string_format("Feedback for %s", feedback->grade->entry->name);
    *page = page_open(title);
    free(title);
    add_heading(feedback, page);
    add_parts(feedback, page);
    bool is_written = add_faults(feedback, page, error) &&
                      feedback_add_exam(feedback, page, error) &&
                      feedback_add_lost_games(feedback, page, error);
    page_close(page);
    return is_written && game_check(feedback->folder->tournament.settings.game, error);
}
