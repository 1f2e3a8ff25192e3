#include "search/streams.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static int read_failure; /* an errno */

static size_t read_stdin(void *source, void *buffer, size_t size)
{
    (void)source;
    ssize_t count = TEMP_FAILURE_RETRY(read(STDIN_FILENO, buffer, size));
    if (count < 0)
        read_failure = errno;
    return count < 0 ? 0 : (size_t)count;
}

TextLines input_open(void)
{
    return (TextLines){.read = read_stdin};
}

bool input_close(TextLines *input, Error *error)
{
    text_lines_free(input);
    return !read_failure || fail_host(error, "cannot read the input: %s", strerror(read_failure));
}

bool send_output(Text *text, Error *error)
{
    bool sent = fputs(text_string(text), stdout) != EOF && fflush(stdout) == 0;
    text_truncate(text, 0);
    return sent || fail_host(error, "cannot write the output: %m");
}
