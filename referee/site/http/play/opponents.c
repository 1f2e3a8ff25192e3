#include "site/http/play/opponents.h"

#include "builder/builtin_program.h"
#include "tournament/builtin.h"

enum { BUILTIN_MOVE_MS = 500 };

static const char *const builtins[] = {"random", "depth1", "depth2", "depth4",
                                       "depth6", "depth8", "best"};

Strings opponents_list_builtins(const Settings *settings)
{
    Strings offered = {0};
    Error ignored;
    bool is_too_deep = false;
    for (const char *const *name = builtins; name < builtins + COUNT_OF(builtins); name++) {
        is_too_deep = is_too_deep || !builtin_check_depth(settings, *name, &ignored);
        if (!is_too_deep || !builtin_depth(*name))
            strings_add(&offered, *name);
    }
    return offered;
}

static bool is_builtin(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(builtins); i++)
        if (string_equal(builtins[i], name))
            return true;
    return false;
}

static void reply_unknown(Exchange *exchange)
{
    reply_error(exchange, MHD_HTTP_NOT_FOUND,
                "That opponent is not in this tournament. Choose one from the menu.");
}

static void choose_entry(const Service *service, Exchange *exchange, const char *public_name,
                         Program *program)
{
    const char *name = site_real_name(service->site, public_name);
    const Program *built = name ? service->source.find_program(service->source.owner, name) : NULL;
    if (built)
        *program = program_copy(built);
    else if (name)
        reply_error(exchange, MHD_HTTP_SERVICE_UNAVAILABLE,
                    "That entry is still being built, or its page says what it waits for. Try "
                    "again later.");
    else
        reply_unknown(exchange);
}

static void choose_builtin(const Service *service, Exchange *exchange, const char *name,
                           const Settings *settings, Program *program)
{
    Error ignored;
    if (!is_builtin(name))
        reply_unknown(exchange);
    else if (!strings_contain(&service->builtins, name))
        reply_error(exchange, MHD_HTTP_BAD_REQUEST,
                    "@%s is hopeless for this game: one move could take minutes. Choose a lower "
                    "depth, or @best.",
                    name);
    else if (!builtin_program(settings, name, program, &ignored))
        reply_error(exchange, MHD_HTTP_SERVICE_UNAVAILABLE,
                    "The server lacks that engine. Tell whoever runs this site.");
}

/* Ours are as strong whatever the tournament's limits are. */
static Settings builtin_settings(const Settings *tournament)
{
    Settings settings = settings_preset(tournament->game);
    settings.options = tournament->options;
    settings.sandbox = tournament->sandbox;
    settings.time = BUILTIN_MOVE_MS * MILLISECOND;
    settings.margin = SECOND;
    return settings;
}

bool opponents_choose(const Service *service, Exchange *exchange, const cJSON *request,
                      Program *program, Settings *settings)
{
    const Settings *tournament = &service->site->folder.tournament.settings;
    const char *entry = json_get_string(request, "entry");
    *settings = entry ? *tournament : builtin_settings(tournament);
    settings->reuse = false;
    if (entry)
        choose_entry(service, exchange, entry, program);
    else
        choose_builtin(service, exchange, json_get_string(request, "builtin"), settings, program);
    return exchange->status == 0;
}
