/* For a machine on which the filter cannot put calls to the warden. Only one filter of a process
 * may do that, and some containers, WSL among them, have taken the place. */
#pragma once

#include <stdbool.h>

/* Whether the place is free. It is tried on a thread that then ends. */
bool small_filter_can_ask(void);

/* For a child before exec: lets it signal only itself and its group. False, with errno set. */
bool small_filter_keep_signals_in(void);
