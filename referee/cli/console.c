#include "cli/console.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/unicode.h"

bool console_is_terminal(FILE *stream)
{
    return isatty(fileno(stream)) && !string_equal(getenv("TERM"), "dumb");
}

const char *console_style(FILE *stream, Style style)
{
    static const char *const codes[] = {
        [STYLE_PLAIN] = "\033[0m", [STYLE_BOLD] = "\033[1m", [STYLE_DIM] = "\033[2m",
        [STYLE_GOOD] = "\033[32m", [STYLE_BAD] = "\033[31m",
    };
    const char *no_color = getenv("NO_COLOR");
    return console_is_terminal(stream) && !(no_color && *no_color) ? codes[style] : "";
}

int console_width(FILE *stream)
{
    struct winsize size;
    return ioctl(fileno(stream), TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

static void print_clean(const char *prefix, const char *message)
{
    Text line = {0};
    if (console_is_terminal(stderr))
        text_add(&line, "\r\033[K"); /* in place of a progress bar */
    text_add(&line, prefix);
    text_add_clean(&line, message, strlen(message));
    text_add_char(&line, '\n');
    fflush(stdout);
    fputs(line.data, stderr);
    text_free(&line);
}

static void print_formatted(const char *prefix, const char *format, va_list arguments)
{
    char *message = string_format_list(format, arguments);
    print_clean(prefix, message);
    free(message);
}

void console_note(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_formatted("", format, arguments);
    va_end(arguments);
}

void console_warn(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_formatted("referee: warning: ", format, arguments);
    va_end(arguments);
}

Status console_fail(const Error *error)
{
    print_clean("referee: ", error->message);
    return error->status;
}

const Notifier console_notifier = {console_note, console_warn, console_fail};

bool console_open_folder(Folder *folder, const char *path, FolderMode mode, Error *error)
{
    return folder_open_and_warn(folder, path, mode, &console_notifier, error);
}
