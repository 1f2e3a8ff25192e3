/* Which uploads are taken. Each check fills the receipt when it refuses one. */
#pragma once

#include "uploads/receipt.h"
#include "uploads/uploads.h"

bool admission_check_time(const Uploads *uploads, Nanos now, Receipt *refusal);
/* As far as it is known. */
bool admission_check_size(int64_t size, Receipt *refusal);
/* Once all of it has come. */
bool admission_check_whole(int64_t size, Receipt *refusal);
/* `pending` more of that sender's uploads are on their way. */
bool admission_check_rate(const Uploads *uploads, size_t sender, int pending, Nanos now,
                          Receipt *refusal);

/* Without its folders, for the caller to free. NULL if it will not do. */
char *admission_file_name(const char *given, Receipt *refusal);
