/* The answers that take the whole tournament to compute. Each is made once, on a worker thread,
 * and shared by all who ask until more games are played. */
#pragma once

#include "site/http/service.h"

typedef enum {
    TABLE_STANDINGS,
    TABLE_SUMMARY,
    TABLE_CROSSTABLE,
    TABLE_STAGES,
    TABLE_ENTRY
} TableKind;

Tables *tables_open(Service *service, const char *summary_members);
void tables_close(Tables *tables);

/* The exchange's variant is a TableKind. TABLE_ENTRY is for the entry in the argument "name". */
void tables_answer(Service *service, Exchange *exchange);
