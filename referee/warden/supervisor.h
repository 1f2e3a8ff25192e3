/* The warden's life: it takes orders and runs one job at a time, until the referee has gone. */
#pragma once

#include "base/error.h"

bool supervise(int socket, Error *error);
