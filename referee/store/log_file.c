#include "store/log_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/unicode.h"

enum { CHUNK_BYTES = 128 * 1024 };

typedef struct {
    LogLineHandler handle;
    void *context;
    Text started; /* a line that runs over the end of a chunk */
    LogLine line;
} Reader;

static void hold(Reader *reader, const char *bytes, size_t length)
{
    size_t room = MAX_LOG_LINE - reader->started.length;
    text_add_bytes(&reader->started, bytes, length < room ? length : room);
}

static bool hand_over(Reader *reader, const char *bytes, size_t length, Error *error)
{
    LogLine *line = &reader->line;
    if (reader->started.length > 0) {
        hold(reader, bytes, length);
        bytes = reader->started.data;
        length = reader->started.length;
    }
    size_t mark = line->offset == 0 ? utf8_mark_length(bytes, length) : 0;
    line->bytes = bytes + mark;
    line->length = length - mark;
    line->offset += (int64_t)mark;
    line->number++;
    bool go_on = reader->handle(reader->context, line, error);
    text_truncate(&reader->started, 0);
    return go_on;
}

static bool split_chunk(Reader *reader, const char *chunk, size_t length, int64_t offset,
                        Error *error)
{
    const char *end = chunk + length;
    const char *start = chunk;
    for (const char *newline; (newline = memchr(start, '\n', (size_t)(end - start)));) {
        if (!hand_over(reader, start, (size_t)(newline - start), error))
            return false;
        start = newline + 1;
        reader->line.offset = offset + (start - chunk);
    }
    hold(reader, start, (size_t)(end - start));
    return true;
}

bool log_file_read(int descriptor, LogLineHandler handle, void *context, Error *error)
{
    Reader reader = {.handle = handle, .context = context, .line.has_newline = true};
    char *chunk = allocate(CHUNK_BYTES, 1);
    bool is_fine = true;
    ssize_t count = 1;
    for (int64_t offset = 0; is_fine && count > 0; offset += count) {
        count = TEMP_FAILURE_RETRY(pread(descriptor, chunk, CHUNK_BYTES, offset));
        is_fine = count < 0 ? fail_host(error, "cannot read the log: %m")
                            : split_chunk(&reader, chunk, (size_t)count, offset, error);
    }
    reader.line.has_newline = false;
    if (is_fine && reader.started.length > 0)
        is_fine = hand_over(&reader, "", 0, error);
    text_free(&reader.started);
    free(chunk);
    return is_fine;
}
