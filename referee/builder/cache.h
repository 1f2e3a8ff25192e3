/* STORE/builds/FINGERPRINT/ holds work/, where a submission is built and run, and build.json. That
 * is written last, and out of the build's reach: without it, the build did not finish. */
#pragma once

#include "builder/invocation.h"

char *cache_work_path(const BuildContext *context, const char *fingerprint);

/* False when there is no finished build, or it is damaged, or was made with other tools. */
bool cache_load(const BuildContext *context, const char *fingerprint, Recipe *recipe);
/* `by_make` ties the build to its place, since a project's own build may have written that into it.
 */
bool cache_save(const BuildContext *context, const char *fingerprint, const Recipe *recipe,
                bool by_make, Error *error);
/* Leaves an empty work/. */
bool cache_reset(const BuildContext *context, const char *fingerprint, Error *error);
