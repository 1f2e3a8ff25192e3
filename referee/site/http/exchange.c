#include "site/http/exchange.h"

#include <poll.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/json_write.h"
#include "base/memory.h"
#include "site/http/headers.h"

#define USUAL_RETRY_SECONDS "5"

static const char *const common_headers[][2] = {
    {"Content-Security-Policy",
     "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
     "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'self'"},
    {"X-Content-Type-Options", "nosniff"},
    {"Cross-Origin-Resource-Policy", "same-origin"},
    /* With "no-referrer", a browser may give our own POSTs the origin "null". */
    {"Referrer-Policy", "same-origin"},
};

Body *body_make(Text *text)
{
    Body *body = allocate(1, sizeof *body + text->length);
    body->holders = 1;
    body->length = text->length;
    memcpy(body->data, text_string(text), text->length);
    text_free(text);
    return body;
}

void body_release(Body *body)
{
    if (body && --body->holders == 0)
        free(body);
}

const char *exchange_header(const Exchange *exchange, const char *name)
{
    return MHD_lookup_connection_value(exchange->connection, MHD_HEADER_KIND, name);
}

const char *exchange_argument(const Exchange *exchange, const char *name)
{
    return MHD_lookup_connection_value(exchange->connection, MHD_GET_ARGUMENT_KIND, name);
}

int64_t exchange_body_size(const Exchange *exchange)
{
    if (exchange_header(exchange, MHD_HTTP_HEADER_TRANSFER_ENCODING))
        return -1;
    const char *length = exchange_header(exchange, MHD_HTTP_HEADER_CONTENT_LENGTH);
    return length ? strtoll(length, NULL, 10) : 0; /* libmicrohttpd has checked it */
}

bool exchange_read_count(Exchange *exchange, const char *name, int64_t *count)
{
    const char *text = exchange_argument(exchange, name);
    Error ignored;
    if (!text || parse_integer(text, 0, INT64_MAX, count, &ignored))
        return true;
    reply_error(exchange, MHD_HTTP_BAD_REQUEST, "\"%s\" must be a whole number, 0 or more.", name);
    return false;
}

int exchange_socket(const Exchange *exchange)
{
    return MHD_get_connection_info(exchange->connection, MHD_CONNECTION_INFO_CONNECTION_FD)
        ->connect_fd;
}

void exchange_wait(Exchange *exchange)
{
    if (exchange->is_waiting)
        return;
    exchange->is_waiting = true;
    MHD_suspend_connection(exchange->connection);
}

void exchange_resume(Exchange *exchange)
{
    if (!exchange->is_waiting)
        return;
    exchange->is_waiting = false;
    MHD_resume_connection(exchange->connection);
    exchange->on_resumed(exchange->owner);
}

bool exchange_is_abandoned(const Exchange *exchange)
{
    struct pollfd watch = {.fd = exchange_socket(exchange), .events = POLLRDHUP};
    return poll(&watch, 1, 0) > 0;
}

void reply_with(Exchange *exchange, unsigned status, const char *type,
                struct MHD_Response *response)
{
    MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_TYPE, type);
    for (size_t i = 0; i < COUNT_OF(common_headers); i++)
        MHD_add_response_header(response, common_headers[i][0], common_headers[i][1]);
    MHD_add_response_header(response, MHD_HTTP_HEADER_CACHE_CONTROL,
                            exchange->is_private ? "no-store" : "no-cache");
    exchange->status = status;
    exchange->response = response;
    exchange_resume(exchange);
}

/* libmicrohttpd 0.9.72 hands back only the bytes that it was given. */
static void on_body_sent(void *data)
{
    body_release((Body *)((char *)data - offsetof(Body, data)));
}

void reply_body(Exchange *exchange, Body *body)
{
    body->holders++;
    reply_with(
        exchange, MHD_HTTP_OK, "application/json",
        MHD_create_response_from_buffer_with_free_callback(body->length, body->data, on_body_sent));
}

void reply_json_as(Exchange *exchange, unsigned status, Text *json)
{
    size_t length = json->length;
    reply_with(exchange, status, "application/json",
               MHD_create_response_from_buffer_with_free_callback(length, text_take(json), free));
}

void reply_json(Exchange *exchange, Text *json)
{
    reply_json_as(exchange, MHD_HTTP_OK, json);
}

void reply_attachment(Exchange *exchange, const char *file_name, struct MHD_Response *response)
{
    char *disposition = header_for_attachment(file_name);
    MHD_add_response_header(response, "Content-Disposition", disposition);
    free(disposition);
    reply_with(exchange, MHD_HTTP_OK, "application/octet-stream", response);
}

void reply_error(Exchange *exchange, unsigned status, const char *format, ...)
{
    char message[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);

    Text json = {0};
    json_open_object(&json, NULL);
    json_string(&json, "error", message);
    json_close_object(&json);
    exchange->error_json = json.data;
    reply_json_as(exchange, status, &json);
    if (status == MHD_HTTP_TOO_MANY_REQUESTS || status == MHD_HTTP_SERVICE_UNAVAILABLE)
        MHD_add_response_header(exchange->response, MHD_HTTP_HEADER_RETRY_AFTER,
                                USUAL_RETRY_SECONDS);
}

void reply_retry_after(Exchange *exchange, int seconds)
{
    char *wait = string_format("%d", seconds);
    MHD_del_response_header(exchange->response, MHD_HTTP_HEADER_RETRY_AFTER, USUAL_RETRY_SECONDS);
    MHD_add_response_header(exchange->response, MHD_HTTP_HEADER_RETRY_AFTER, wait);
    free(wait);
}

void reply_closing(Exchange *exchange)
{
    reply_error(exchange, MHD_HTTP_SERVICE_UNAVAILABLE, "The server is stopping.");
}

void reply_abandoned(Exchange *exchange)
{
    reply_error(exchange, MHD_HTTP_REQUEST_TIMEOUT, "The connection was closed.");
}
