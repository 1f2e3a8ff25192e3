#include "cli/engine_settings.h"

#include "cli/console.h"
#include "player/guards.h"
#include "rules_process/confinement.h"
#include "rules_process/games.h"
#include "rules_process/rules_check.h"

const Game *game_open_as_given(const char *word, const GivenSettings *given, Error *error)
{
    if (given_settings_drop_sandbox(given))
        rules_trust_all();
    return game_open(word, error);
}

bool engine_settings(const char *game, const GivenSettings *limits, Settings *settings,
                     Error *error)
{
    const Game *found = game_open_as_given(game, limits, error);
    if (!found)
        return false;
    *settings = settings_preset(found);
    if (!settings_apply(limits, settings, error))
        return false;
    /* As before a tournament: some mistakes of a rules file would look like the engine's. */
    if (!game_is_shipped(found) &&
        !rules_check(found, &settings->options, CHECK_BRIEFLY, &(RulesSummary){0}, error))
        return false;
    Guards guards;
    bool can_confine =
        guards_try(&(GuardedPaths){.is_unconfined = !settings->sandbox}, &guards, error);
    if (can_confine && guards.warning)
        console_warn("%s", guards.warning);
    guards_free(&guards);
    return can_confine;
}
