/* Takes uploads in as they stream, within each student's limits, and says so once one is on the
 * disk. It knows nothing of HTTP. */
#pragma once

#include <uv.h>

#include "uploads/receipt.h"
#include "uploads/uploads.h"

typedef struct Receiver Receiver;
typedef struct Upload Upload;

typedef struct {
    void (*on_stored)(void *owner, size_t entry);
    /* What the student was not told, as it has paths in it. */
    void (*on_host_failure)(void *owner, const Error *error);
} ReceiverEvents;

Receiver *receiver_open(uv_loop_t *loop, Uploads *uploads, const ReceiverEvents *events,
                        void *owner);
/* Every upload must have been finished or abandoned. The loop must run on, to free the receiver. */
void receiver_close(Receiver *receiver);

/* NULL if it is refused. `file_name` is as the student gave it, or NULL. `size` is -1 if unknown.
 */
Upload *upload_begin(Receiver *receiver, const Link *link, const char *file_name, int64_t size,
                     Receipt *refusal);
/* The same for going back: the bytes are those of an earlier version, and only finishing is left.
 */
Upload *upload_begin_again(Receiver *receiver, const Link *link, const Version *earlier,
                           Receipt *refusal);

/* False once it has failed. It then keeps nothing more, and finishing tells why. */
bool upload_add(Upload *upload, const char *bytes, size_t length);

typedef void (*ReceiptHandler)(void *owner, const Receipt *receipt);

/* After the last byte. The handler is called later, once, and then the upload is gone. */
void upload_finish(Upload *upload, ReceiptHandler on_receipt, void *owner);
/* At any time before the receipt; the handler is then not called. An unfinished upload leaves
 * nothing, and a finished one is still stored. */
void upload_abandon(Upload *upload);
