#include "cli/replay/stepper.h"

#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/param.h>
#include <sys/signalfd.h>
#include <termios.h>
#include <unistd.h>

#include "cli/console.h"

/* The second screen, with no cursor and no wrapping of long lines; and back. */
#define TAKE_SCREEN "\033[?1049h\033[?25l\033[?7l"
#define RETURN_SCREEN "\033[?7h\033[?25h\033[?1049l"

enum { ESCAPE = 27, CONTROL_D = 4, BACKSPACE = 127, ESCAPE_WAIT_MS = 100, LONG_STEP = 10 };

typedef enum {
    ACTION_NONE,
    ACTION_BACK,
    ACTION_FORWARD,
    ACTION_FAR_BACK,
    ACTION_FAR_FORWARD,
    ACTION_START,
    ACTION_END,
    ACTION_NEXT_MISTAKE,
    ACTION_QUIT,
} Action;

bool stepper_is_possible(void)
{
    pid_t foreground = tcgetpgrp(STDIN_FILENO);
    bool is_in_background = foreground > 0 && foreground != getpgrp();
    return console_is_terminal(stdout) && isatty(STDIN_FILENO) && !is_in_background;
}

static void take_terminal(const struct termios *usual)
{
    struct termios keys = *usual;
    keys.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
    keys.c_cc[VMIN] = 1;
    keys.c_cc[VTIME] = 0;
    tcsetattr(STDIN_FILENO, TCSANOW, &keys);
    fputs(TAKE_SCREEN, stdout);
}

static void return_terminal(const struct termios *usual)
{
    fputs(RETURN_SCREEN, stdout);
    fflush(stdout);
    tcsetattr(STDIN_FILENO, TCSANOW, usual);
}

/* -1 when none comes in time. */
static int read_byte(void)
{
    struct pollfd input = {STDIN_FILENO, POLLIN, 0};
    unsigned char byte = 0;
    return poll(&input, 1, ESCAPE_WAIT_MS) > 0 && read(STDIN_FILENO, &byte, 1) == 1 ? byte : -1;
}

/* Terminals differ in what they send for Home and End. */
static Action read_escape_sequence(void)
{
    static const struct {
        const char *code;
        Action action;
    } keys[] = {
        {"D", ACTION_BACK},      {"C", ACTION_FORWARD},     {"A", ACTION_FAR_BACK},
        {"5~", ACTION_FAR_BACK}, {"B", ACTION_FAR_FORWARD}, {"6~", ACTION_FAR_FORWARD},
        {"H", ACTION_START},     {"1~", ACTION_START},      {"7~", ACTION_START},
        {"F", ACTION_END},       {"4~", ACTION_END},        {"8~", ACTION_END},
    };
    int byte = read_byte();
    if (byte != '[' && byte != 'O')
        return byte < 0 ? ACTION_QUIT : ACTION_NONE;
    char code[16] = {0};
    for (size_t i = 0; i + 1 < sizeof code && (byte = read_byte()) >= 0; i++) {
        code[i] = (char)byte;
        if (byte >= '@')
            break;
    }
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (strcmp(code, keys[i].code) == 0)
            return keys[i].action;
    return ACTION_NONE;
}

static Action read_action(void)
{
    switch (read_byte()) {
    case ESCAPE:
        return read_escape_sequence();
    case ' ':
    case '\n':
        return ACTION_FORWARD;
    case BACKSPACE:
        return ACTION_BACK;
    case 'm':
        return ACTION_NEXT_MISTAKE;
    case 'q':
    case 'Q':
    case CONTROL_D:
    case -1:
        return ACTION_QUIT;
    default:
        return ACTION_NONE;
    }
}

/* After the last one it goes round to the first. */
static int next_mistake(const Analysis *analysis, int ply)
{
    for (int i = 0; analysis && i < analysis->length; i++) {
        int candidate = (ply + i) % analysis->length + 1;
        if (analysis_mistake(analysis, candidate) != MISTAKE_NONE ||
            analysis_is_blunder(analysis, candidate))
            return candidate;
    }
    return ply;
}

static int ply_after(const Story *story, int ply, Action action)
{
    static const int steps[] = {
        [ACTION_BACK] = -1,
        [ACTION_FORWARD] = 1,
        [ACTION_FAR_BACK] = -LONG_STEP,
        [ACTION_FAR_FORWARD] = LONG_STEP,
        [ACTION_START] = -MAX_PLIES,
        [ACTION_END] = MAX_PLIES,
        [ACTION_QUIT] = 0,
    };
    if (action == ACTION_NEXT_MISTAKE)
        return next_mistake(story->analysis, ply);
    return MAX(0, MIN(ply + steps[action], story->replay->history.length));
}

static int screen_height(void)
{
    struct winsize size;
    return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row > 0 ? size.ws_row : 24;
}

static int count_lines(const char *text)
{
    int count = 0;
    for (; *text; text++)
        count += *text == '\n';
    return count;
}

/* The heading makes way for a tall board. */
static void add_page(const Story *story, int ply, int room, Text *page)
{
    Text body = {0};
    story_add_ply(story, ply, &body);
    if (ply == story->replay->history.length) {
        text_add_char(&body, '\n');
        story_add_verdict(story, &body);
    }
    story_add_heading(story, page);
    text_add_char(page, '\n');
    if (count_lines(text_string(page)) + count_lines(text_string(&body)) > room)
        text_truncate(page, 0);
    text_add(page, text_string(&body));
    text_free(&body);
}

/* Each line is cleared as it is drawn, since clearing the whole screen first would flicker. */
static void show_page(const Story *story, int ply, int height, const char *rest)
{
    for (int row = 1; row < height; row++) {
        int width = (int)strcspn(rest, "\n");
        if (row == height - 1 && count_lines(rest) > 1)
            printf("\033[%dH\033[K(%d more lines: make the window taller, or give --plain)", row,
                   count_lines(rest));
        else
            printf("\033[%dH\033[K%.*s", row, width, rest);
        rest += width + (rest[width] != '\0');
    }
    printf("\033[%dH\033[K%s%d/%d   Left/Right: step   Up/Down: by %d   Home/End   %sq: quit%s",
           height, console_style(stdout, STYLE_DIM), ply, story->replay->history.length, LONG_STEP,
           story->analysis ? "m: mistake   " : "", console_style(stdout, STYLE_PLAIN));
    fflush(stdout);
}

static bool draw(const Story *story, int ply, Error *error)
{
    int height = screen_height();
    Text page = {0};
    add_page(story, ply, height - 1, &page);
    bool is_true = game_check(story->replay->history.game, error);
    if (is_true)
        show_page(story, ply, height, text_string(&page));
    text_free(&page);
    return is_true;
}

/* Returns the signal when it is one that ends the program, and otherwise 0. */
static int take_signal(int signals, const struct termios *usual)
{
    struct signalfd_siginfo signal;
    if (read(signals, &signal, sizeof signal) != sizeof signal || signal.ssi_signo == SIGWINCH)
        return 0;
    if (signal.ssi_signo != SIGTSTP)
        return (int)signal.ssi_signo;
    return_terminal(usual);
    raise(SIGSTOP);
    take_terminal(usual);
    return 0;
}

static bool step_until_done(const Story *story, int signals, const struct termios *usual,
                            int *signal, Error *error)
{
    for (int ply = 0; draw(story, ply, error);) {
        struct pollfd events[] = {{signals, POLLIN, 0}, {STDIN_FILENO, POLLIN, 0}};
        poll(events, COUNT_OF(events), -1);
        if (events[0].revents) {
            *signal = take_signal(signals, usual);
            if (*signal)
                return true;
        } else if (events[1].revents) {
            Action action = read_action();
            if (action == ACTION_QUIT)
                return true;
            ply = ply_after(story, ply, action);
        }
    }
    return false;
}

/* Signals are read as events, so that none can leave the terminal in our mode. */
bool stepper_run(const Story *story, int *signal, Error *error)
{
    static const int watched[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP, SIGWINCH};
    sigset_t blocked;
    sigemptyset(&blocked);
    for (size_t i = 0; i < COUNT_OF(watched); i++)
        sigaddset(&blocked, watched[i]);
    struct termios usual;
    int signals = tcgetattr(STDIN_FILENO, &usual) == 0 ? signalfd(-1, &blocked, SFD_CLOEXEC) : -1;
    if (signals < 0)
        return true;

    sigset_t before;
    sigprocmask(SIG_BLOCK, &blocked, &before);
    take_terminal(&usual);
    bool is_true = step_until_done(story, signals, &usual, signal, error);
    return_terminal(&usual);
    sigprocmask(SIG_SETMASK, &before, NULL);
    close(signals);
    return is_true;
}
