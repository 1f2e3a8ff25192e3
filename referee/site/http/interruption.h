/* An error in the middle of a request's body, where libmicrohttpd takes no reply. */
#pragma once

#include "site/http/exchange.h"

/* Writes the exchange's error straight to its socket, which must then be closed. */
void interruption_send(const Exchange *exchange);
