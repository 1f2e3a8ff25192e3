#include "site/http/routes/arrivals.h"

#include <assert.h>
#include <stdlib.h>
#include <strings.h>

#include "base/json_write.h"

/* An exchange that has an upload. */
typedef struct {
    Arrivals *arrivals;
    Exchange *exchange;
} Arriving;

struct Arrivals {
    LIST_OF(Arriving *) open;
};

static const unsigned statuses[] = {
    [RECEIPT_STORED] = MHD_HTTP_ACCEPTED,
    [RECEIPT_BAD_REQUEST] = MHD_HTTP_BAD_REQUEST,
    [RECEIPT_TOO_LATE] = MHD_HTTP_FORBIDDEN,
    [RECEIPT_TOO_LARGE] = HTTP_TOO_LARGE,
    [RECEIPT_TOO_OFTEN] = MHD_HTTP_TOO_MANY_REQUESTS,
    [RECEIPT_NOT_STORED] = MHD_HTTP_INSUFFICIENT_STORAGE,
};

static void reply_receipt(Exchange *exchange, const Receipt *receipt)
{
    assert(receipt->kind < COUNT_OF(statuses));
    if (receipt->kind != RECEIPT_STORED) {
        reply_error(exchange, statuses[receipt->kind], "%s", receipt->message);
        if (receipt->kind == RECEIPT_TOO_OFTEN)
            reply_retry_after(exchange, receipt->retry_seconds);
        return;
    }
    Text json = {0};
    json_open_object(&json, NULL);
    json_int(&json, "number", receipt->number);
    json_close_object(&json);
    reply_json_as(exchange, statuses[receipt->kind], &json);
}

static size_t place_of(const Arrivals *arrivals, const Exchange *exchange)
{
    size_t place = 0;
    while (place < arrivals->open.count && arrivals->open.items[place]->exchange != exchange)
        place++;
    assert(place < arrivals->open.count);
    return place;
}

static void let_go(Arrivals *arrivals, Exchange *exchange)
{
    size_t place = place_of(arrivals, exchange);
    free(arrivals->open.items[place]);
    arrivals->open.items[place] = arrivals->open.items[--arrivals->open.count];
    exchange->upload = NULL;
}

/* Without an upload, it replies with the refusal. */
static bool take_on(Arrivals *arrivals, Exchange *exchange, Upload *upload, const Receipt *refusal)
{
    if (!upload) {
        reply_receipt(exchange, refusal);
        return false;
    }
    Arriving *arriving = allocate(1, sizeof *arriving);
    *arriving = (Arriving){arrivals, exchange};
    LIST_ADD(&arrivals->open, arriving);
    exchange->upload = upload;
    return true;
}

static void on_receipt(void *owner, const Receipt *receipt)
{
    Arriving arriving = *(Arriving *)owner;
    let_go(arriving.arrivals, arriving.exchange);
    reply_receipt(arriving.exchange, receipt);
}

static void finish(Arrivals *arrivals, Exchange *exchange)
{
    exchange_wait(exchange);
    upload_finish(exchange->upload, on_receipt, arrivals->open.items[place_of(arrivals, exchange)]);
}

static bool is_form(const Exchange *exchange)
{
    const char *type = exchange_header(exchange, MHD_HTTP_HEADER_CONTENT_TYPE);
    return type && strncasecmp(type, "multipart/", strlen("multipart/")) == 0;
}

void arrivals_begin(Service *service, Exchange *exchange)
{
    if (is_form(exchange)) {
        reply_error(exchange, MHD_HTTP_BAD_REQUEST,
                    "The body must be the file itself, not a form. With curl, write "
                    "--data-binary @FILE in place of -F, and end the address with ?filename=FILE.");
        return;
    }
    Receipt refusal;
    Upload *upload = upload_begin(
        hand_in_receiver(service->source.hand_in), service_private_view(service, exchange).link,
        exchange_argument(exchange, "filename"), exchange_body_size(exchange), &refusal);
    take_on(service->arrivals, exchange, upload, &refusal);
}

void arrivals_add(Service *service, Exchange *exchange, const char *bytes, size_t length)
{
    if (!upload_add(exchange->upload, bytes, length))
        finish(service->arrivals, exchange); /* whose receipt says why */
}

void arrivals_answer_upload(Service *service, Exchange *exchange)
{
    finish(service->arrivals, exchange);
}

void arrivals_answer_again(Service *service, Exchange *exchange)
{
    PrivateView view = service_private_view(service, exchange);
    const Version *version = private_view_find_version(&view, exchange->rest);
    if (!version) {
        reply_error(exchange, MHD_HTTP_NOT_FOUND, NO_SUCH_VERSION);
        return;
    }
    Receipt refusal;
    Upload *upload =
        upload_begin_again(hand_in_receiver(service->source.hand_in), view.link, version, &refusal);
    if (take_on(service->arrivals, exchange, upload, &refusal))
        finish(service->arrivals, exchange);
}

void arrivals_abandon(Arrivals *arrivals, Exchange *exchange)
{
    upload_abandon(exchange->upload);
    let_go(arrivals, exchange);
}

Arrivals *arrivals_open(void)
{
    return allocate(1, sizeof(Arrivals));
}

void arrivals_close(Arrivals *arrivals)
{
    while (arrivals->open.count > 0) {
        Exchange *exchange = arrivals->open.items[0]->exchange;
        arrivals_abandon(arrivals, exchange);
        reply_error(exchange, MHD_HTTP_SERVICE_UNAVAILABLE,
                    "The server is stopping. When it is back, look whether this upload is among "
                    "your versions, and send it again if it is not.");
    }
    free(arrivals->open.items);
    free(arrivals);
}
