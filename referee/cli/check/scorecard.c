#include "cli/check/scorecard.h"

#include <stdlib.h>

#include "base/unicode.h"
#include "cli/console.h"
#include "match/time_limits.h"
#include "rules/options.h"

enum { TITLE_WIDTH = 48, CLOSE_CALL_PERCENT = 80 };

void scorecard_begin(const Scorecard *card, const char *name, const Program *program)
{
    const Settings *settings = card->settings;
    Text options = {0};
    options_describe(settings->game, &settings->options, &options);
    printf("Checking %s (%s) at %s%s%s\n", name, program->language, settings->game->name,
           options.length ? ", " : "", text_string(&options));
    if (program->file) {
        char *file = string_clean_line(program->file);
        printf("Program: %s\n", file);
        free(file);
    }
    printf("Limits: %s, %s to start, ", time_limits_phrase(settings).text,
           duration_label(settings->startup).text);
    if (settings->sandbox)
        printf("%s of memory, in the sandbox\n\n", size_label(settings->memory).text);
    else
        printf("no sandbox\n\n");
    text_free(&options);
}

void scorecard_withdraw(void)
{
    if (console_is_terminal(stdout))
        fputs("\r\033[K", stdout);
    fflush(stdout);
}

static void print_row(Style style, const char *mark, const char *title, const char *remark)
{
    scorecard_withdraw();
    printf("  %s%-4s%s  %-*s%s\n", console_style(stdout, style), mark,
           console_style(stdout, STYLE_PLAIN), *remark ? TITLE_WIDTH : 0, title, remark);
    fflush(stdout);
}

void scorecard_announce(const char *title)
{
    if (console_is_terminal(stdout))
        printf("  ...   %s", title);
    fflush(stdout);
}

void scorecard_skip(const char *title)
{
    print_row(STYLE_DIM, "-", title, "not tried");
}

static void add_section(Text *out, const char *heading, const char *body)
{
    if (!*body)
        return;
    text_format(out, "\n%s\n", heading);
    while (*body) {
        size_t length = strcspn(body, "\n");
        text_add(out, "  ");
        text_add_clean_line(out, body, length);
        text_add_char(out, '\n');
        body += length + (body[length] == '\n');
    }
}

/* The fix comes last, where the eye lands. It is left on one line, so that its code can
 * be copied. */
static void explain(Text *out, const char *title, const Trial *trial)
{
    text_format(out, "\n%sFAILED: %s%s\n", console_style(stdout, STYLE_BAD), title,
                console_style(stdout, STYLE_PLAIN));
    Text part = {0};
    transcript_write(&trial->transcript, &part);
    add_section(
        out, "The exchange (> is sent to the engine, < is what it printed):", text_string(&part));
    text_truncate(&part, 0);
    if (trial->was_ready)
        trial->history.game->draw(&trial->history, &part);
    add_section(out, "The position:", text_string(&part));
    add_section(out, "Evidence:", trial->fault.evidence ? trial->fault.evidence : "");
    add_section(out, "What happened, and the fix:", trial->fault.detail);
    text_free(&part);
}

static void add_failure(Scorecard *card, const char *title, const Trial *trial)
{
    const char *cause = trial->fault.cause ? trial->fault.cause : "";
    card->failed++;
    print_row(STYLE_BAD, "FAIL", title, reason_name(trial->fault.reason));
    if (!strings_contain(&card->causes, cause)) {
        strings_add(&card->causes, cause);
        explain(&card->explanations, title, trial);
    }
}

void scorecard_add(Scorecard *card, const char *title, const Trial *trial)
{
    card->moves += trial->moves;
    if (trial->slowest_move > card->slowest_move)
        card->slowest_move = trial->slowest_move;
    if (trial->bank_used > card->bank_used)
        card->bank_used = trial->bank_used;
    if (trial->peak_memory > card->peak_memory)
        card->peak_memory = trial->peak_memory;
    if (trial->fault.detail) {
        add_failure(card, title, trial);
        return;
    }
    card->chatter_lines += trial->transcript.printed - trial->transcript.messages;
    Text remark = {0};
    if (trial->moves > 0)
        text_format(&remark, "%d move%s", trial->moves, plural(trial->moves));
    else if (trial->was_ready)
        text_format(&remark, "%.0f ms", in_milliseconds(trial->startup));
    print_row(STYLE_GOOD, "ok", title, text_string(&remark));
    text_free(&remark);
}

static void print_times(const Scorecard *card)
{
    const Settings *settings = card->settings;
    printf("Slowest move: %.1f ms", in_milliseconds(card->slowest_move));
    if (settings->time)
        printf(", of %.0f ms", in_milliseconds(settings->time));
    putchar('\n');
    if (settings->bank)
        printf("Most of the bank used in a game: %.1f ms, of %.0f ms\n",
               in_milliseconds(card->bank_used), in_milliseconds(settings->bank));
}

static void print_close_calls(const Scorecard *card)
{
    const Settings *settings = card->settings;
    if (settings->time && card->slowest_move > settings->time / 100 * CLOSE_CALL_PERCENT)
        printf("Note: that move was close to the limit. Unless the engine watches the clock, a "
               "slower machine may make it late.\n");
    if (settings->bank && card->bank_used > settings->bank / 100 * CLOSE_CALL_PERCENT)
        printf("Note: the bank ran low, and a longer game may empty it. Spend about a twentieth of "
               "\"bank_ms\" on each move: \"time_ms\" is only the most that one may take.\n");
    Nanos for_exam = settings_for_lone_move(settings).time;
    if (!settings->time && card->slowest_move > for_exam)
        printf("Note: if your course grades with an exam, one move there may take only %s.\n",
               duration_label(for_exam).text);
}

static void print_measurements(const Scorecard *card)
{
    const Settings *settings = card->settings;
    if (card->moves > 0 || card->peak_memory > 0)
        putchar('\n');
    if (card->moves > 0)
        print_times(card);
    if (card->peak_memory > 0)
        printf("Peak memory: %.1f MB\n", (double)card->peak_memory / MIB);
    print_close_calls(card);
    if (card->peak_memory > settings->memory / 100 * CLOSE_CALL_PERCENT && card->failed == 0)
        printf("Note: that is close to the memory limit.\n");
    if (card->chatter_lines > 0)
        printf("Note: %lld more line%s came on stdout, and we ignored that. Debugging belongs on "
               "stderr, and a turn takes one reply.\n",
               (long long)card->chatter_lines, plural(card->chatter_lines));
}

bool scorecard_end(const Scorecard *card)
{
    print_measurements(card);
    fputs(text_string(&card->explanations), stdout);
    if (card->failed == 0)
        printf("\n%sAll checks passed.%s\n", console_style(stdout, STYLE_GOOD),
               console_style(stdout, STYLE_PLAIN));
    else
        printf("\n%d check%s failed. Make the fix, and check again.\n", card->failed,
               plural(card->failed));
    return card->failed == 0;
}

void scorecard_free(Scorecard *card)
{
    strings_free(&card->causes);
    text_free(&card->explanations);
}
