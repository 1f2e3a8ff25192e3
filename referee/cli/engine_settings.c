#include "cli/engine_settings.h"

#include "cli/console.h"
#include "player/guards.h"

bool engine_settings(const char *game, const GivenSettings *limits, Settings *settings,
                     Error *error)
{
    const Game *found = game_find(game, error);
    if (!found)
        return false;
    *settings = settings_preset(found);
    if (!settings_apply(limits, settings, error))
        return false;
    Guards guards;
    bool can_confine =
        guards_try(&(GuardedPaths){.is_unconfined = !settings->sandbox}, &guards, error);
    if (can_confine && guards.warning)
        console_warn("%s", guards.warning);
    guards_free(&guards);
    return can_confine;
}
