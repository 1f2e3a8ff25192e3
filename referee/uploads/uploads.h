/* Who may hand in, to which entry, until when, and what they have handed in. */
#pragma once

#include "tournament/entry.h"
#include "uploads/versions.h"

/* An entry's `course_system`, when it was handed in here. */
#define UPLOADS_SYSTEM "referee"

static inline bool entry_was_uploaded(const Entry *entry)
{
    return string_equal(entry->course_system, UPLOADS_SYSTEM);
}

/* And not to a folder that --from took it out of. */
static inline bool entry_was_uploaded_here(const Entry *entry)
{
    return entry_was_uploaded(entry) && !entry->taken_from;
}

enum { TOKEN_LENGTH = 32 }; /* of five bits each */

/* One student's. It stays when they leave the roster, so that it works again if they come back. */
typedef struct {
    Student student;
    Strings ids[ID_KINDS]; /* by which they are found in a changed roster */
    char token[TOKEN_LENGTH + 1];
    size_t entry; /* a place among the entries */
    bool is_on_roster;
} Link;

/* One student's, or one team's. */
typedef struct {
    char *name; /* in the tournament */
    Versions versions;
} UploadEntry;

/* Both lists only ever grow, so a place names one student or entry for good. */
typedef struct {
    char *folder;   /* the tournament's */
    char *url;      /* of the site, with its last slash */
    Nanos deadline; /* a time of day, or 0 */
    LIST_OF(Link) links;
    LIST_OF(UploadEntry) entries;
} Uploads;

void link_free(Link *link);
void uploads_free(Uploads *uploads);

bool link_draw_token(Link *link, Error *error);
/* Whether it could have been drawn. Any other may not survive an address, a sheet or JSON. */
bool token_is_valid(const char *token);
/* NULL if the roster has none. */
const char *link_email(const Link *link);
/* Free it. The token follows a `#`, so a browser sends it in no request line and no referrer. */
char *link_address(const Uploads *uploads, const Link *link);

/* NULL unless it is the token of a student on the roster. The time that it takes tells nothing. */
const Link *uploads_find_token(const Uploads *uploads, const char *token);

static inline bool link_is_member(const Link *link, size_t entry)
{
    return link->is_on_roster && link->entry == entry;
}

static inline bool uploads_are_closed(const Uploads *uploads, Nanos now)
{
    return uploads->deadline && now > uploads->deadline;
}
