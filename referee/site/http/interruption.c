#include "site/http/interruption.h"

#include <assert.h>
#include <sys/socket.h>

static enum MHD_Result add_header(void *reply, enum MHD_ValueKind kind, const char *name,
                                  const char *value)
{
    (void)kind;
    text_format(reply, "%s: %s\r\n", name, value);
    return MHD_YES;
}

void interruption_send(const Exchange *exchange)
{
    assert(exchange->response && exchange->error_json);
    Text reply = {0};
    text_format(&reply, "HTTP/1.1 %u %s\r\n", exchange->status,
                MHD_get_reason_phrase_for(exchange->status));
    MHD_get_response_headers(exchange->response, add_header, &reply);
    text_format(&reply, "Connection: close\r\nContent-Length: %zu\r\n\r\n%s",
                strlen(exchange->error_json), exchange->error_json);
    /* It fits the socket's buffer, unless the client has left earlier replies unread. */
    send(exchange_socket(exchange), reply.data, reply.length, MSG_DONTWAIT | MSG_NOSIGNAL);
    text_free(&reply);
}
