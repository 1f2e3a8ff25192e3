/* Reads an archive, member by member. Nothing is unpacked onto the disk. */
#pragma once

#include "submission/bundle.h"

typedef struct ArchiveReader ArchiveReader;

/* Trouble in opening shows at the first archive_reader_next. The descriptor or the bytes stay the
 * caller's. */
ArchiveReader *archive_reader_open(int descriptor);
ArchiveReader *archive_reader_open_bytes(const Text *bytes);
void archive_reader_close(ArchiveReader *reader);

/* Describes the next member, even an ignored file, for the caller to free. False at the end. */
bool archive_reader_next(ArchiveReader *reader, File *file);

typedef enum {
    ARCHIVE_TROUBLE_NONE,
    ARCHIVE_TROUBLE_PASSWORD,
    ARCHIVE_TROUBLE_COMPRESSION,
    ARCHIVE_TROUBLE_DAMAGE,
} ArchiveTrouble;

/* Why a member's name or bytes could not be read. Nothing more is read after that. */
ArchiveTrouble archive_reader_trouble(const ArchiveReader *reader);
/* The same in libarchive's words. */
const char *archive_reader_words(const ArchiveReader *reader);

/* Reads the current member, unless it has more than `limit` bytes. */
Refusal archive_reader_read(ArchiveReader *reader, int64_t limit, Text *bytes);
/* Reads an admitted member within what the bundle has left: its listed size may be a lie. */
void archive_reader_read_admitted(ArchiveReader *reader, Bundle *bundle, File *file);
