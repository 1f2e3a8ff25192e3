/* Reads an archive, member by member. Nothing is unpacked onto the disk. */
#pragma once

#include "submission/bundle.h"

typedef struct Packed Packed;

/* Trouble in opening shows at the first packed_next. The descriptor or the bytes stay the
 * caller's. */
Packed *packed_open(int descriptor);
Packed *packed_open_bytes(const Text *bytes);
void packed_close(Packed *packed);

/* Describes the next member, clutter included, for the caller to free. False at the end. */
bool packed_next(Packed *packed, File *file);
/* Why packed_next stopped before the end, or NULL. */
const char *packed_trouble(const Packed *packed);

/* Reads the current member, unless it has more than `limit` bytes. */
Refusal packed_read(Packed *packed, int64_t limit, Text *bytes);
/* Reads an admitted member within what the bundle has left: its listed size may be a lie. */
void packed_read_admitted(Packed *packed, Bundle *bundle, File *file);
