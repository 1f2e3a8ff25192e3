#include "cli/play/keyboard.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/unicode.h"

enum { LONGEST_WORD = 40 };

/* stdin may be a file, which libuv cannot watch, so we wait on it and on the loop side by side. */
static size_t read_stdin(void *source, void *buffer, size_t size)
{
    EventLoop *loop = source;
    struct pollfd watched[] = {
        {.fd = STDIN_FILENO, .events = POLLIN},
        {.fd = uv_backend_fd(&loop->uv), .events = POLLIN},
    };
    for (;;) {
        uv_run(&loop->uv, UV_RUN_NOWAIT);
        if (loop->interrupted)
            return 0;
        int ready = poll(watched, COUNT_OF(watched), uv_backend_timeout(&loop->uv));
        if (ready <= 0 || !watched[0].revents)
            continue;
        ssize_t count = read(STDIN_FILENO, buffer, size);
        if (count >= 0 || (errno != EINTR && errno != EAGAIN))
            return count < 0 ? 0 : (size_t)count;
    }
}

void keyboard_open(Keyboard *keyboard, EventLoop *loop)
{
    *keyboard = (Keyboard){
        .loop = loop,
        .lines = {.read = read_stdin, .source = loop},
        .is_terminal = isatty(STDIN_FILENO),
    };
}

void keyboard_close(Keyboard *keyboard)
{
    text_lines_free(&keyboard->lines);
    text_free(&keyboard->word);
}

static bool is_separator(uint32_t character)
{
    return character == ' ' || character == '\t' || character == ',' || character == 0xA0;
}

/* False when the line has no more. */
static bool take_word(Keyboard *keyboard)
{
    const char *line = text_string(&keyboard->lines.line);
    const char *end = line + keyboard->lines.line.length;
    const char *cursor = line + keyboard->next;
    text_truncate(&keyboard->word, 0);
    while (cursor < end) {
        const char *start = cursor;
        if (!is_separator(utf8_next(&cursor, end))) {
            if (keyboard->word.length < LONGEST_WORD)
                text_add_clean_line(&keyboard->word, start, (size_t)(cursor - start));
        } else if (keyboard->word.length > 0) {
            break;
        }
    }
    keyboard->next = (size_t)(cursor - line);
    return keyboard->word.length > 0;
}

static void show_prompt(const char *prompt)
{
    fputs(prompt, stdout);
    fflush(stdout);
}

const char *keyboard_ask(Keyboard *keyboard, const char *prompt)
{
    bool was_echoed = false;
    show_prompt(prompt);
    if (ferror(stdout))
        return NULL;
    while (!take_word(keyboard)) {
        if (was_echoed)
            show_prompt(prompt);
        keyboard->next = 0;
        if (!text_lines_next(&keyboard->lines) || keyboard->loop->interrupted) {
            putchar('\n');
            return NULL;
        }
        was_echoed = keyboard->is_terminal && isatty(STDOUT_FILENO);
    }
    /* The output should read as a whole conversation, whoever does the typing. */
    if (!was_echoed)
        puts(keyboard->word.data);
    return keyboard->word.data;
}

void keyboard_forget_typed_ahead(Keyboard *keyboard)
{
    if (keyboard->is_terminal)
        keyboard->next = keyboard->lines.line.length;
}
