/* The one check of a student's token. */
#pragma once

#include "site/http/service.h"

/* Marks the exchange as private, and notes whose it is. False after replying with a refusal. */
bool access_check_student(const Service *service, Exchange *exchange);
