/* Starts a built-in engine, and times engines whose moves take a known time. */
#pragma once

#include "match/settings.h"
#include "os/event_loop.h"
#include "run/doctor/host_report.h"

/* Fails only when it is interrupted. */
bool try_clock(EventLoop *loop, const Settings *settings, HostReport *report, Error *error);
