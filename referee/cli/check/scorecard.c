#include "cli/check/scorecard.h"

#include <stdlib.h>

#include "base/unicode.h"
#include "cli/console.h"
#include "match/time_limits.h"
#include "rules/options.h"

enum { TITLE_WIDTH = 48 };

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
    print_row(STYLE_BAD, "FAIL", title, reason_name(trial->fault.reason));
    if (!strings_contain(&card->causes, cause)) {
        strings_add(&card->causes, cause);
        explain(&card->explanations, title, trial);
    }
}

void scorecard_add(Scorecard *card, const char *title, const Trial *trial)
{
    check_totals_add(&card->totals, trial);
    if (trial->fault.detail)
        add_failure(card, title, trial);
    else
        print_row(STYLE_GOOD, "ok", title, trial_remark(trial).text);
}

static void print_measurements(const Scorecard *card)
{
    Strings figures = {0};
    Strings notes = {0};
    check_totals_describe(&card->totals, card->settings, &figures, &notes);
    for (size_t i = 0; i < figures.count; i++)
        printf("%s%s\n", i ? "" : "\n", figures.items[i]);
    for (size_t i = 0; i < notes.count; i++)
        printf("Note: %s\n", notes.items[i]);
    strings_free(&figures);
    strings_free(&notes);
}

bool scorecard_end(const Scorecard *card)
{
    print_measurements(card);
    fputs(text_string(&card->explanations), stdout);
    if (card->totals.failed == 0)
        printf("\n%sAll checks passed.%s\n", console_style(stdout, STYLE_GOOD),
               console_style(stdout, STYLE_PLAIN));
    else
        printf("\n%d check%s failed. Make the fix, and check again.\n", card->totals.failed,
               plural(card->totals.failed));
    return card->totals.failed == 0;
}

void scorecard_free(Scorecard *card)
{
    strings_free(&card->causes);
    text_free(&card->explanations);
}
