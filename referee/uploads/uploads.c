#include "uploads/uploads.h"

#include <stdlib.h>
#include <unistd.h>

#include "intake/roster/spelling.h"

/* None that look alike, for a link that is typed in. A spreadsheet takes no token for a number. */
static const char token_letters[] = "abcdefghijkmnpqrstuvwxyz23456789";

void link_free(Link *link)
{
    student_free(&link->student);
    for (IdKind kind = 0; kind < ID_KINDS; kind++)
        strings_free(&link->ids[kind]);
}

void uploads_free(Uploads *uploads)
{
    for (size_t i = 0; i < uploads->links.count; i++)
        link_free(&uploads->links.items[i]);
    for (size_t i = 0; i < uploads->entries.count; i++) {
        free(uploads->entries.items[i].name);
        versions_free(&uploads->entries.items[i].versions);
    }
    free(uploads->links.items);
    free(uploads->entries.items);
    free(uploads->folder);
    free(uploads->url);
    *uploads = (Uploads){0};
}

bool link_draw_token(Link *link, Error *error)
{
    unsigned char bytes[TOKEN_LENGTH];
    if (getentropy(bytes, sizeof bytes) != 0)
        return fail_host(error, "cannot draw a token: %m");
    for (size_t i = 0; i < TOKEN_LENGTH; i++)
        link->token[i] = token_letters[bytes[i] % (sizeof token_letters - 1)];
    return true;
}

bool token_is_valid(const char *token)
{
    return token && strspn(token, token_letters) == TOKEN_LENGTH && !token[TOKEN_LENGTH];
}

const char *link_email(const Link *link)
{
    for (IdKind kind = 0; kind < ID_KINDS; kind++)
        for (size_t i = 0; i < link->ids[kind].count; i++)
            if (looks_like_address(link->ids[kind].items[i]))
                return link->ids[kind].items[i];
    return NULL;
}

char *link_address(const Uploads *uploads, const Link *link)
{
    return string_format("%shand-in.html#%s", uploads->url, link->token);
}

const Link *uploads_find_token(const Uploads *uploads, const char *token)
{
    if (!token_is_valid(token))
        return NULL;
    const Link *found = NULL;
    for (size_t i = 0; i < uploads->links.count; i++) {
        const Link *link = &uploads->links.items[i];
        unsigned difference = 0;
        for (size_t j = 0; j < TOKEN_LENGTH; j++)
            difference |= (unsigned char)link->token[j] ^ (unsigned char)token[j];
        found = difference == 0 && link->is_on_roster ? link : found;
    }
    return found;
}
