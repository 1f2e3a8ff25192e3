#include "site/http/routes/me.h"

#include "os/now.h"
#include "site/http/routes/games.h"
#include "site/private/own_games.h"
#include "site/private/own_versions.h"

void me_answer(Service *service, Exchange *exchange)
{
    PrivateView view = service_private_view(service, exchange);
    Text json = {0};
    own_versions_write(&view, time_of_day(), &json);
    reply_json(exchange, &json);
}

void me_answer_games(Service *service, Exchange *exchange)
{
    int64_t offset = 0;
    if (!exchange_read_count(exchange, "offset", &offset))
        return;
    PrivateView view = service_private_view(service, exchange);
    Text json = {0};
    own_games_write(&view, (size_t)offset, &json);
    reply_json(exchange, &json);
}

void me_answer_game(Service *service, Exchange *exchange)
{
    PrivateView view = service_private_view(service, exchange);
    OwnGame game;
    Text json = {0};
    if (!own_game_find(&view, exchange->rest, &game))
        reply_error(exchange, MHD_HTTP_NOT_FOUND,
                    "The version that is playing has no game with that id.");
    else if (own_game_write(&view, &game, &json))
        reply_json(exchange, &json);
    else
        games_reply_damaged(exchange);
}
