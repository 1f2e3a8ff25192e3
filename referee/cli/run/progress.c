#include "cli/run/progress.h"

#include "cli/console.h"
#include "os/now.h"

enum { BAR_PERIOD_MS = 200, LINE_PERIOD_MS = 10000, WIDEST_BAR = 40, NARROWEST_BAR = 10 };

static void describe(const Progress *progress, Text *out)
{
    size_t done_here = progress->done - progress->done_before;
    Nanos elapsed = monotonic_now() - progress->began;
    text_format(out, "%zu of %zu %s (%zu%%)", progress->done, progress->total, progress->what,
                100 * progress->done / progress->total);
    if (done_here > 0 && elapsed >= SECOND) {
        double left =
            (double)elapsed / (double)done_here * (double)(progress->total - progress->done);
        text_format(out, ", about %s left",
                    rough_duration_label(left < 0x1p62 ? (Nanos)left : INT64_MAX).text);
    }
}

static void draw_bar(Progress *progress, const Text *words)
{
    int columns = console_width(stderr) - 3; /* room for a ^C */
    int width = columns - (int)words->length - 3;
    width = width < WIDEST_BAR ? width : WIDEST_BAR;
    Text line = {0};
    if (width >= NARROWEST_BAR) {
        int filled = (int)((size_t)width * progress->done / progress->total);
        text_add_char(&line, '[');
        text_add_repeated(&line, '#', filled);
        text_add_repeated(&line, '.', width - filled);
        text_add(&line, "] ");
    }
    text_add(&line, text_string(words));
    fprintf(stderr, "\r%.*s\033[K", columns, text_string(&line));
    progress->is_drawn = true;
    text_free(&line);
}

static void show(uv_timer_t *timer)
{
    Progress *progress = timer->data;
    Text words = {0};
    describe(progress, &words);
    if (console_is_terminal(stderr))
        draw_bar(progress, &words);
    else
        console_note("%s", text_string(&words));
    text_free(&words);
}

void progress_open(Progress *progress, uv_loop_t *loop)
{
    *progress = (Progress){0};
    uv_timer_init(loop, &progress->timer);
    progress->timer.data = progress;
}

void progress_begin(Progress *progress, const char *what, size_t done, size_t total)
{
    progress_end(progress);
    progress->what = what;
    progress->done = progress->done_before = done;
    progress->total = total;
    progress->began = monotonic_now();
    uint64_t period = console_is_terminal(stderr) ? BAR_PERIOD_MS : LINE_PERIOD_MS;
    uv_update_time(progress->timer.loop);
    if (done < total)
        uv_timer_start(&progress->timer, show, period, period);
}

void progress_end(Progress *progress)
{
    uv_timer_stop(&progress->timer);
    if (progress->is_drawn)
        fputs("\r\033[K", stderr);
    progress->is_drawn = false;
}

void progress_close(Progress *progress)
{
    progress_end(progress);
    uv_close((uv_handle_t *)&progress->timer, NULL);
}
