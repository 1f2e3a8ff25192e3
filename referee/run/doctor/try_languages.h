/* Builds and starts each language's sample, and looks for the tools that build projects. */
#pragma once

#include "match/settings.h"
#include "os/event_loop.h"
#include "run/doctor/host_report.h"

/* They are built in `store`. Fails only when it is interrupted. */
bool try_languages(EventLoop *loop, const Settings *settings, const char *store,
                   const Words *classes, HostReport *report, Error *error);
