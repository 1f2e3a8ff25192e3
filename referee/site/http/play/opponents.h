/* The engines that a visitor may play. */
#pragma once

#include "site/http/service.h"

/* Those that are not hopeless for the game. It waits for a rules file. */
Strings opponents_list_builtins(const Settings *settings);

/* Finds the "entry" or the "builtin" that a request names, and the limits that it plays under; or
 * replies with the reason why not. The caller frees the program. */
bool opponents_choose(const Service *service, Exchange *exchange, const cJSON *request,
                      Program *program, Settings *settings);
