/* `serve --submit`: takes uploads, checks each, and keeps the session's entries in step with them.
 */
#pragma once

#include "run/session.h"
#include "uploads/receiver.h"

typedef struct HandIn HandIn;

/* Gives each student of the roster a link to `url`. The session must be set up. `on_stored` gets
 * the session's owner, each time that the entries have changed. NULL on failure. */
HandIn *hand_in_open(Session *session, const char *url, void (*on_stored)(void *owner),
                     Error *error);
/* The loop must run on, to free it. */
void hand_in_close(HandIn *hand_in);

/* Versions may come and go whenever the loop runs. Links and entries stay where they are. */
const Uploads *hand_in_uploads(const HandIn *hand_in);
Receiver *hand_in_receiver(const HandIn *hand_in);

/* As uploads_find_token, but it knows of a link that has just been replaced. */
const Link *hand_in_find_link(HandIn *hand_in, const char *token);

/* From 1, for a version that waits for its turn to be checked; otherwise 0. */
size_t hand_in_place_in_queue(const HandIn *hand_in, size_t entry, const Version *version);
