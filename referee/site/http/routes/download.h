/* GET /me/versions/N: the bytes that a student uploaded. */
#pragma once

#include "site/http/service.h"

void download_answer(Service *service, Exchange *exchange);
