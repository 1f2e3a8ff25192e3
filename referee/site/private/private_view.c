#include "site/private/private_view.h"

#include <assert.h>
#include <limits.h>

/* An entry of that name that came in some other way is not theirs. */
static const Entry *find_entry(const Folder *folder, const UploadEntry *own)
{
    const Entry *entry = entries_find(&folder->tournament.entries, own->name);
    return entry && entry_was_uploaded(entry) ? entry : NULL;
}

PrivateView private_view_make(const HandIn *hand_in, size_t link, const Folder *folder,
                              const Site *site)
{
    const Uploads *uploads = hand_in_uploads(hand_in);
    assert(link < uploads->links.count);
    const Link *theirs = &uploads->links.items[link];
    const UploadEntry *own = &uploads->entries.items[theirs->entry];
    return (PrivateView){hand_in, uploads, theirs, own, folder, find_entry(folder, own), site};
}

const Version *private_view_find_version(const PrivateView *view, const char *number)
{
    int64_t parsed = 0;
    Error ignored;
    if (!parse_integer(number, 1, INT_MAX, &parsed, &ignored))
        return NULL;
    return versions_find(&view->own->versions, (int)parsed);
}
