#include "site/http/router.h"

#include <stdlib.h>
#include <string.h>

#include "base/embedded.h"
#include "site/http/access.h"
#include "site/http/route.h"
#include "site/http/routes/analyses.h"
#include "site/http/routes/arrivals.h"
#include "site/http/routes/download.h"
#include "site/http/routes/games.h"
#include "site/http/routes/handout.h"
#include "site/http/routes/live.h"
#include "site/http/routes/me.h"
#include "site/http/routes/play.h"
#include "site/http/routes/position.h"
#include "site/http/routes/tables.h"
#include "site/http/rules_queue.h"

/* Only /api/ is promised to stay; the rest is for our own pages. */
static const Route routes[] = {
    {GET, "/api/standings", PUBLIC, SMALL, tables_answer, TABLE_STANDINGS, NO_LINE},
    {GET, "/api/games", PUBLIC, SMALL, games_answer_list, 0, NO_LINE},
    {GET, "/api/games/", PUBLIC, SMALL, games_answer_replay, GAME_RECORD, LINE_IN_LOG},
    {GET, "/api/events", PUBLIC, SMALL, live_answer_events, 0, NO_LINE},
    {GET, "/data/summary", PUBLIC, SMALL, tables_answer, TABLE_SUMMARY, NO_LINE},
    {GET, "/data/crosstable", PUBLIC, SMALL, tables_answer, TABLE_CROSSTABLE, NO_LINE},
    {GET, "/data/stages", PUBLIC, SMALL, tables_answer, TABLE_STAGES, NO_LINE},
    {GET, "/data/entry", PUBLIC, SMALL, tables_answer, TABLE_ENTRY, NO_LINE},
    {GET, "/data/games/", PUBLIC, SMALL, games_answer_replay, GAME_VIEW, LINE_IN_LOG},
    {GET, "/data/analysis/", PUBLIC, SMALL, analyses_answer, 0, LINE_IN_LOG},
    {GET, "/data/live", PUBLIC, SMALL, live_answer_pulse, 0, NO_LINE},
    {POST, "/play/position", PUBLIC, SMALL, position_answer, 0, LINE_IN_BODY},
    {POST, "/play/start", PUBLIC, SMALL, play_answer_start, 0, NO_LINE},
    {POST, "/play/move", PUBLIC, SMALL, play_answer_move, 0, LINE_IN_BODY},
    {POST, "/play/stop", PUBLIC, SMALL, play_answer_stop, 0, NO_LINE},
    {GET, "/api/me", STUDENT, SMALL, me_answer, 0, NO_LINE},
    {POST, "/api/me/versions", STUDENT, UPLOAD, arrivals_answer_upload, 0, NO_LINE},
    {POST, "/me/again/", STUDENT, SMALL, arrivals_answer_again, 0, NO_LINE},
    {GET, "/me/versions/", STUDENT, SMALL, download_answer, 0, NO_LINE},
    {GET, "/me/assignment", STUDENT, SMALL, handout_answer, 0, NO_LINE},
    {GET, "/me/starters/", STUDENT, SMALL, handout_answer_starter, 0, NO_LINE},
    {GET, "/me/games", STUDENT, SMALL, me_answer_games, 0, NO_LINE},
    {GET, "/me/games/", STUDENT, SMALL, me_answer_game, 0, NO_LINE},
};

static const char *const content_types[][2] = {
    {".html", "text/html; charset=utf-8"},
    {".css", "text/css; charset=utf-8"},
    {".js", "text/javascript; charset=utf-8"},
    {".svg", "image/svg+xml"},
};

/* The site is built into the program, so no path ever reaches the disk. */
static const EmbeddedFile *find_file(const char *path)
{
    char *name =
        string_format("referee/site/web%s", string_equal(path, "/") ? "/index.html" : path);
    const EmbeddedFile *file = embedded_find(name);
    free(name);
    return file;
}

static void answer_file(Service *service, Exchange *exchange)
{
    (void)service;
    const EmbeddedFile *file = find_file(exchange->rest);
    const char *type = "application/octet-stream";
    for (size_t i = 0; i < COUNT_OF(content_types); i++)
        if (string_ends_with(file->path, content_types[i][0]))
            type = content_types[i][1];
    reply_with(
        exchange, MHD_HTTP_OK, type,
        MHD_create_response_from_buffer(file->size, (void *)file->data, MHD_RESPMEM_PERSISTENT));
}

static const Route *find_route(const char *path)
{
    static const Route file_route = {GET, "", PUBLIC, SMALL, answer_file, 0, NO_LINE};
    for (const Route *route = routes; route < routes + COUNT_OF(routes); route++) {
        bool takes_id = string_ends_with(route->path, "/");
        if (takes_id ? string_starts_with(path, route->path) : string_equal(path, route->path))
            return route;
    }
    return find_file(path) ? &file_route : NULL;
}

static bool check_method(Exchange *exchange, const Route *route, const char *method)
{
    bool takes_post = route->method == POST;
    if (takes_post ? string_equal(method, "POST")
                   : string_equal(method, "GET") || string_equal(method, "HEAD"))
        return true;
    const char *allowed = takes_post ? "POST" : "GET, HEAD";
    reply_error(exchange, MHD_HTTP_METHOD_NOT_ALLOWED, "This route takes only %s.", allowed);
    MHD_add_response_header(exchange->response, MHD_HTTP_HEADER_ALLOW, allowed);
    return false;
}

/* The page's links are relative, so its address must end with a slash. */
static void redirect_to_folder(Exchange *exchange, const char *prefix)
{
    Text location = {0};
    for (const char *byte = prefix; *byte; byte++)
        text_format(&location, *byte > ' ' && *byte <= '~' && *byte != '%' ? "%c" : "%%%02X",
                    (unsigned char)*byte);
    text_add_char(&location, '/');
    reply_with(exchange, MHD_HTTP_FOUND, "text/plain",
               MHD_create_response_from_buffer(0, NULL, MHD_RESPMEM_PERSISTENT));
    MHD_add_response_header(exchange->response, MHD_HTTP_HEADER_LOCATION, location.data);
    text_free(&location);
}

static bool check_small_body(const Service *service, Exchange *exchange, int64_t size)
{
    if (size <= (int64_t)service->largest_small_body)
        return true;
    reply_error(exchange, HTTP_TOO_LARGE, "A request's body may be at most %zu bytes.",
                service->largest_small_body);
    return false;
}

static void screen_for(Service *service, const Route *route, Exchange *exchange, const char *method)
{
    exchange->route = route;
    exchange->variant = route->variant;
    if (route->access == STUDENT && !access_check_student(service, exchange))
        return;
    if (!check_method(exchange, route, method))
        return;
    if (route->body == UPLOAD)
        arrivals_begin(service, exchange);
    else
        check_small_body(service, exchange, exchange_body_size(exchange));
}

void router_screen(Service *service, const char *prefix, Exchange *exchange, const char *method,
                   const char *path)
{
    const Route *route = find_route(path);
    /* Some proxies take the prefix off, and some leave it on. */
    bool has_prefix = !route && prefix && string_starts_with(path, prefix);
    if (has_prefix) {
        path += strlen(prefix);
        route = find_route(path);
    }
    if (has_prefix && !*path) {
        redirect_to_folder(exchange, prefix);
    } else if (!route) {
        reply_error(exchange, MHD_HTTP_NOT_FOUND, "There is no such route.");
    } else {
        exchange->rest = string_copy(path + strlen(route->path));
        screen_for(service, route, exchange, method);
    }
}

void router_take_body(Service *service, Exchange *exchange, const char *bytes, size_t length)
{
    if (exchange->route->body == UPLOAD)
        arrivals_add(service, exchange, bytes, length);
    else if (check_small_body(service, exchange, (int64_t)(exchange->body.length + length)))
        text_add_bytes(&exchange->body, bytes, length);
}

void router_answer(Service *service, Exchange *exchange)
{
    if (exchange->route->line != NO_LINE && service->rules_queue)
        rules_queue_pass(service->rules_queue, exchange);
    else
        exchange->route->answer(service, exchange);
}

void router_forget(Service *service, Exchange *exchange)
{
    if (exchange->upload)
        arrivals_abandon(service->arrivals, exchange);
}

void router_open(Service *service, const char *summary_members)
{
    service->tables = tables_open(service, summary_members);
    service->analyses = analyses_open(service);
    service->play = play_open(service);
    service->live = live_open(service);
    service->rules_queue = rules_queue_open(service);
    if (service->source.hand_in) {
        service->arrivals = arrivals_open();
        service->handout = handout_open(service);
    }
}

void router_close(Service *service)
{
    rules_queue_close(service->rules_queue);
    tables_close(service->tables);
    analyses_close(service->analyses);
    play_close(service->play);
    live_close(service->live);
    if (service->source.hand_in) {
        arrivals_close(service->arrivals);
        handout_close(service->handout);
    }
}
