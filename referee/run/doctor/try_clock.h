/* Starts a built-in engine, and times engines whose moves take a known time. */
#pragma once

#include "match/settings.h"
#include "os/event_loop.h"
#include "run/doctor/host_report.h"

/* They run in `folder`. Fails only when it is interrupted. */
bool try_clock(EventLoop *loop, const Settings *settings, const char *folder, HostReport *report,
               Error *error);
