#include "store/log_file.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/line_splitter.h"
#include "base/memory.h"
#include "base/unicode.h"

enum { CHUNK_BYTES = 128 * 1024 };

typedef struct {
    LogLineHandler handle;
    void *context;
    Error *error;
    LineSplitter splitter;
    LogLine line;
    bool is_fine;
} LogReader;

static void hand_over(void *context, const char *bytes, size_t length, bool is_too_long)
{
    (void)is_too_long;
    LogReader *reader = context;
    LogLine *line = &reader->line;
    size_t mark = line->number++ == 0 ? utf8_mark_length(bytes, length) : 0;
    line->bytes = bytes + mark;
    line->length = length - mark;
    line->offset = reader->splitter.line_offset + (int64_t)mark;
    reader->is_fine = reader->is_fine && reader->handle(reader->context, line, reader->error);
}

bool log_file_read(int descriptor, LogLineHandler handle, void *context, Error *error)
{
    LogReader reader = {
        handle, context, error, {.limit = MAX_LOG_LINE}, {.has_newline = true}, .is_fine = true};
    char *chunk = allocate(CHUNK_BYTES, 1);
    for (ssize_t count = 1; reader.is_fine && count > 0;) {
        count = TEMP_FAILURE_RETRY(pread(descriptor, chunk, CHUNK_BYTES, reader.splitter.taken));
        if (count < 0)
            reader.is_fine = fail_host(error, "cannot read the log: %m");
        else
            line_splitter_feed(&reader.splitter, chunk, (size_t)count, hand_over, &reader);
    }
    reader.line.has_newline = false;
    line_splitter_finish(&reader.splitter, hand_over, &reader);
    line_splitter_free(&reader.splitter);
    free(chunk);
    return reader.is_fine;
}
