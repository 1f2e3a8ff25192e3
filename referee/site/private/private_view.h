/* The tournament as one student may see it. Every private answer is written from this, a named
 * field at a time. It borrows all that it points to, so it lasts until the loop next runs. */
#pragma once

#include "run/hand_in/hand_in.h"
#include "site/site.h"

#define NO_SUCH_VERSION "You have no version with that number. Your page lists those that are kept."

typedef struct {
    const HandIn *hand_in;
    const Uploads *uploads;
    const Link *link;
    const UploadEntry *own;
    const Folder *folder; /* the real one */
    const Entry *entry;   /* theirs in the tournament, or NULL */
    const Site *site;     /* only for what the public calls an entry, and what order it may know */
} PrivateView;

/* `link` is a place among the links. */
PrivateView private_view_make(const HandIn *hand_in, size_t link, const Folder *folder,
                              const Site *site);

/* NULL unless the text is the number of one of their versions. */
const Version *private_view_find_version(const PrivateView *view, const char *number);
