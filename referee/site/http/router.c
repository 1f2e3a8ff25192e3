#include "site/http/router.h"

#include <stdlib.h>
#include <string.h>

#include "base/embedded.h"
#include "site/http/routes/games.h"
#include "site/http/routes/position.h"

typedef enum {
    ROUTE_STANDINGS,
    ROUTE_GAMES,
    ROUTE_REPLAY,
    ROUTE_EVENTS,
    ROUTE_SUMMARY,
    ROUTE_CROSSTABLE,
    ROUTE_ENTRY,
    ROUTE_GAME_VIEW,
    ROUTE_ANALYSIS,
    ROUTE_PULSE,
    ROUTE_POSITION,
    ROUTE_MOVE,
    ROUTE_FILE,
    ROUTE_NONE,
} Route;

/* A path that ends with a slash is followed by a game's id. Only /api/ is public. */
static const char *const paths[ROUTE_FILE] = {
    [ROUTE_STANDINGS] = "/api/standings", [ROUTE_GAMES] = "/api/games",
    [ROUTE_REPLAY] = "/api/games/",       [ROUTE_EVENTS] = "/api/events",
    [ROUTE_SUMMARY] = "/data/summary",    [ROUTE_CROSSTABLE] = "/data/crosstable",
    [ROUTE_ENTRY] = "/data/entry",        [ROUTE_GAME_VIEW] = "/data/games/",
    [ROUTE_ANALYSIS] = "/data/analysis/", [ROUTE_PULSE] = "/data/live",
    [ROUTE_POSITION] = "/play/position",  [ROUTE_MOVE] = "/play/move",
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

static void answer_file(Exchange *exchange)
{
    const EmbeddedFile *file = find_file(exchange->rest);
    const char *type = "application/octet-stream";
    for (size_t i = 0; i < COUNT_OF(content_types); i++)
        if (string_ends_with(file->path, content_types[i][0]))
            type = content_types[i][1];
    reply_with(
        exchange, MHD_HTTP_OK, type,
        MHD_create_response_from_buffer(file->size, (void *)file->data, MHD_RESPMEM_PERSISTENT));
}

static Route find_route(const char *path, const char **rest)
{
    for (Route route = 0; route < ROUTE_FILE; route++) {
        bool takes_id = string_ends_with(paths[route], "/");
        if (takes_id ? string_starts_with(path, paths[route]) : string_equal(path, paths[route])) {
            *rest = path + strlen(paths[route]);
            return route;
        }
    }
    *rest = path;
    return find_file(path) ? ROUTE_FILE : ROUTE_NONE;
}

static void dispatch(Router *router, Exchange *exchange, Route route)
{
    static const TableKind tables[ROUTE_NONE] = {
        [ROUTE_STANDINGS] = TABLE_STANDINGS,
        [ROUTE_SUMMARY] = TABLE_SUMMARY,
        [ROUTE_CROSSTABLE] = TABLE_CROSSTABLE,
        [ROUTE_ENTRY] = TABLE_ENTRY,
    };
    if (route == ROUTE_FILE)
        answer_file(exchange);
    else if (route == ROUTE_GAMES)
        games_answer_list(router->service, exchange);
    else if (route == ROUTE_REPLAY)
        games_answer_replay(router->service, exchange);
    else if (route == ROUTE_GAME_VIEW)
        games_answer_view(router->service, exchange);
    else if (route == ROUTE_ANALYSIS)
        analyses_answer(router->analyses, exchange);
    else if (route == ROUTE_EVENTS)
        live_answer_events(router->live, exchange);
    else if (route == ROUTE_PULSE)
        live_answer_pulse(router->live, exchange);
    else if (route == ROUTE_POSITION)
        position_answer(router->service, exchange);
    else if (route == ROUTE_MOVE)
        play_move_answer(router->play_move, exchange);
    else
        tables_answer(router->tables, exchange, tables[route]);
}

static bool check_method(Exchange *exchange, Route route, const char *method)
{
    bool takes_post = route == ROUTE_POSITION || route == ROUTE_MOVE;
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

void router_answer(Router *router, Exchange *exchange, const char *method, const char *path)
{
    const char *rest = NULL;
    Route route = find_route(path, &rest);
    /* Some proxies take the prefix off, and some leave it on. */
    if (route == ROUTE_NONE && router->prefix && string_starts_with(path, router->prefix))
        route = find_route(path + strlen(router->prefix), &rest);
    exchange->rest = string_copy(rest);
    if (route == ROUTE_NONE && router->prefix && string_equal(path, router->prefix))
        redirect_to_folder(exchange, router->prefix);
    else if (route == ROUTE_NONE)
        reply_error(exchange, MHD_HTTP_NOT_FOUND, "There is no such route.");
    else if (check_method(exchange, route, method))
        dispatch(router, exchange, route);
}

Router router_open(Service *service, const char *prefix)
{
    return (Router){
        .service = service,
        .prefix = prefix,
        .tables = tables_open(service),
        .analyses = analyses_open(service),
        .play_move = play_move_open(service),
        .live = live_open(service),
    };
}

void router_close(Router *router)
{
    tables_close(router->tables);
    analyses_close(router->analyses);
    play_move_close(router->play_move);
    live_close(router->live);
}
