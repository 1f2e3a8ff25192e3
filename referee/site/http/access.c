#include "site/http/access.h"

#include <stdlib.h>

#include "site/http/headers.h"

static const Link *find_link(HandIn *hand_in, const Exchange *exchange)
{
    char *token = header_read_bearer(exchange_header(exchange, MHD_HTTP_HEADER_AUTHORIZATION));
    const Link *link = token ? hand_in_find_link(hand_in, token) : NULL;
    free(token);
    return link;
}

/* It is the same for every cause, so it tells nothing about a token. */
static void refuse(Exchange *exchange)
{
    reply_error(exchange, MHD_HTTP_UNAUTHORIZED,
                "This needs your private link. Open the whole link that your instructor sent you, "
                "or send its token in the header `Authorization: Bearer TOKEN`. If the link has "
                "stopped working, ask your instructor for a new one.");
    MHD_add_response_header(exchange->response, MHD_HTTP_HEADER_WWW_AUTHENTICATE,
                            "Bearer realm=\"referee\"");
}

bool access_check_student(const Service *service, Exchange *exchange)
{
    HandIn *hand_in = service->source.hand_in;
    exchange->is_private = true;
    if (!hand_in) {
        reply_error(exchange, MHD_HTTP_NOT_FOUND,
                    "This server takes no uploads: it was started without --submit. Ask your "
                    "instructor where to hand in.");
        return false;
    }
    const Link *link = find_link(hand_in, exchange);
    if (link)
        exchange->link = (size_t)(link - hand_in_uploads(hand_in)->links.items);
    else
        refuse(exchange);
    return link != NULL;
}
