#include "site/http/routes/download.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "uploads/version_files.h"

enum { BLOCK = 32 * 1024 };

/* The file is opened for each block, so that stalled downloads hold none of the descriptors that
 * games need. */
static ssize_t read_block(void *path, uint64_t position, char *buffer, size_t room)
{
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return MHD_CONTENT_READER_END_WITH_ERROR;
    ssize_t length = pread(file, buffer, room, (off_t)position);
    close(file);
    return length > 0 ? length : MHD_CONTENT_READER_END_WITH_ERROR;
}

void download_answer(Service *service, Exchange *exchange)
{
    PrivateView view = service_private_view(service, exchange);
    const Version *version = private_view_find_version(&view, exchange->rest);
    if (!version) {
        reply_error(exchange, MHD_HTTP_NOT_FOUND, NO_SUCH_VERSION);
        return;
    }
    char *path = version_upload_path(view.uploads->folder, view.link->entry, version->number);
    if (access(path, R_OK) != 0) {
        free(path);
        reply_error(exchange, MHD_HTTP_INTERNAL_SERVER_ERROR,
                    "The server cannot read this version's file. Tell your instructor.");
        return;
    }
    reply_attachment(
        exchange, version->file_name,
        MHD_create_response_from_callback((uint64_t)version->size, BLOCK, read_block, path, free));
}
