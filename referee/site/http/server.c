#include "site/http/server.h"

#include <stdlib.h>

#include "base/json_write.h"
#include "site/http/address.h"
#include "site/http/listener.h"
#include "site/http/play/opponents.h"
#include "site/http/router.h"
#include "site/http/routes/live.h"
#include "site/positions.h"
#include "site/private/assignment.h"

/* Of one core, while games are being played. */
enum { ENGINE_PERCENT = 25, ENGINE_BURST_SECONDS = 8 };

/* A request may hold the longest line of play. */
enum { LARGEST_BODY_OF_DIGITS = 8 * 1024, LARGEST_BODY = 24 * 1024 };

struct Server {
    Address address;
    Privacy privacy;
    Service service;
    Listener *listener; /* NULL until it has started */

    uint64_t tournament_hash; /* of what the site was made from */
    bool is_site_outdated;
    bool is_closing;
};

/* A drawn format's schedule grows with no change to tournament.json. */
static uint64_t hash_tournament(const Folder *folder)
{
    Text json = {0};
    tournament_write(&folder->tournament, &json);
    uint64_t hash = hash_bytes(folder->schedule.count, json.data, json.length);
    text_free(&json);
    return hash;
}

static bool renew_site(Server *server, Error *error)
{
    Service *service = &server->service;
    Site *site = site_make(service->source.folder, server->privacy, service->site, error);
    server->is_site_outdated = !site;
    if (!site)
        return false;
    site_release(service->site);
    service->site = site;
    server->tournament_hash = hash_tournament(service->source.folder);
    return true;
}

static bool is_cross_origin(const Server *server, const Exchange *exchange, const char *host)
{
    const char *origin = exchange_header(exchange, MHD_HTTP_HEADER_ORIGIN);
    const char *relation = exchange_header(exchange, "Sec-Fetch-Site");
    return (origin && !address_accepts_origin(&server->address, origin, host)) ||
           string_equal(relation, "cross-site") || string_equal(relation, "same-site");
}

static void screen(void *owner, Exchange *exchange, const char *method, const char *path)
{
    Server *server = owner;
    const char *host = exchange_header(exchange, MHD_HTTP_HEADER_HOST);
    bool only_reads = string_equal(method, "GET") || string_equal(method, "HEAD");
    if (!address_accepts_host(&server->address, host))
        reply_error(exchange, MHD_HTTP_FORBIDDEN,
                    "This server does not go by the name in the Host header. Behind a proxy or a "
                    "tunnel, start it with --public-url.");
    else if (!only_reads && is_cross_origin(server, exchange, host))
        reply_error(exchange, MHD_HTTP_FORBIDDEN,
                    "This request came from another site. Behind a proxy, start the server with "
                    "--public-url.");
    else if (server->is_closing)
        reply_closing(exchange);
    else
        router_screen(&server->service, server->address.prefix, exchange, method, path);
}

static void take_body(void *owner, Exchange *exchange, const char *bytes, size_t length)
{
    router_take_body(&((Server *)owner)->service, exchange, bytes, length);
}

static void answer(void *owner, Exchange *exchange)
{
    Server *server = owner;
    Error ignored;
    if (server->is_closing)
        reply_closing(exchange);
    else if (!exchange->upload && server->is_site_outdated && !renew_site(server, &ignored))
        reply_error(exchange, MHD_HTTP_INTERNAL_SERVER_ERROR,
                    "The new entries cannot be shown. Start the server again, and it says why.");
    else
        router_answer(&server->service, exchange);
}

static void forget(void *owner, Exchange *exchange)
{
    router_forget(&((Server *)owner)->service, exchange);
}

static bool is_playing(void *owner)
{
    return service_is_playing(&((Server *)owner)->service);
}

Server *server_open(uv_loop_t *loop, const ServerOptions *options, Error *error)
{
    Server *server = allocate(1, sizeof *server);
    server->privacy = options->privacy;
    server->service.loop = loop;
    server->service.engine_time =
        (CpuShare){ENGINE_PERCENT, .burst = ENGINE_BURST_SECONDS * SECOND};
    if (address_open(&server->address, options->listen, options->public_url, error))
        return server;
    server_close(server);
    return NULL;
}

static bool start_listening(Server *server, const Game *game, Error *error)
{
    ListenerEvents events = {server, screen, take_body, answer, forget, is_playing};
    server->service.largest_small_body =
        game->has_digit_moves ? LARGEST_BODY_OF_DIGITS : LARGEST_BODY;
    server->listener = listener_open(server->service.loop, server->address.socket, &events, error);
    if (!server->listener)
        return false;
    server->address.socket = -1;
    server->service.connection_limit = listener_connection_limit(server->listener);
    return true;
}

bool server_start(Server *server, const ServerSource *source, Error *error)
{
    const Settings *settings = &source->folder->tournament.settings;
    server->service.source = *source;
    Text members = {0};
    server->service.builtins = opponents_list_builtins(settings);
    json_strings(&members, "builtins", &server->service.builtins);
    bool is_started = (!source->hand_in || assignment_check_starters(settings->game, error)) &&
                      positions_write_start(settings, WITH_PICTURES, &members, error) &&
                      renew_site(server, error) && start_listening(server, settings->game, error);
    if (is_started)
        router_open(&server->service, members.data);
    text_free(&members);
    return is_started;
}

const Address *server_address(const Server *server)
{
    return &server->address;
}

void server_game_began(Server *server)
{
    if (server->listener)
        live_notice(server->service.live);
}

void server_game_recorded(Server *server, GameId id, const char *record, size_t length)
{
    if (!server->listener)
        return;
    const Result *result = ledger_find(&server->service.source.folder->ledger, id);
    if (result && result_counts(result))
        site_add_game(server->service.site, result);
    live_add_record(server->service.live, record, length);
}

void server_entries_changed(Server *server)
{
    /* A new site holds the loop for a while, so it is made only for a real change. */
    if (!server->listener ||
        hash_tournament(server->service.source.folder) == server->tournament_hash)
        return;
    Error ignored; /* the next request tries again, and tells the visitor */
    if (renew_site(server, &ignored))
        live_notice(server->service.live);
}

void server_close(Server *server)
{
    server->is_closing = true;
    if (server->listener) {
        router_close(&server->service);
        listener_close(server->listener);
    }
    site_release(server->service.site);
    free(server->service.live_games.items);
    strings_free(&server->service.builtins);
    address_close(&server->address);
    free(server);
}
