/* One submission's files, in memory. Nothing that a student named reaches the disk before it has
 * been through here. */
#pragma once

#include "base/memory.h"
#include "base/text.h"
#include "base/units.h"

#define MAX_SUBMISSION_BYTES (64 * MIB)
/* Before it is unpacked, an archive may still hold folders that will be dropped. */
#define MAX_PACKED_BYTES (256 * MIB)
enum { MAX_SUBMISSION_FILES = 2000, MAX_FOLDER_DEPTH = 20, MAX_ARCHIVE_DEPTH = 3 };

typedef enum {
    FILE_REGULAR,
    FILE_FOLDER,
    FILE_LINK,    /* `bytes` is its target */
    FILE_OUTSIDE, /* an archive's path that is absolute or has `..` in it */
    FILE_SPECIAL, /* a pipe, a socket or a device */
    FILE_UNREADABLE,
} FileKind;

typedef struct {
    char *path; /* relative */
    FileKind kind;
    int64_t size; /* as listed */
    Text bytes;   /* once read */

    uint64_t inode;          /* in a class's archive, its place among the members */
    Nanos modified, changed; /* in a folder only */
} File;

typedef LIST_OF(File) Files;

void file_free(File *file);
/* Its text, where it may name the files that it needs; "" for a report or a large file. */
const char *file_code(const File *file);
/* Frees all but the first `count`. */
void files_truncate(Files *files, size_t count);
void files_free(Files *files);
/* By path; of two with one path, the later stays. */
void files_sort(Files *files);
/* In a sorted list. */
File *files_find(const Files *files, const char *path);

typedef enum {
    REFUSAL_NONE,
    REFUSAL_EMPTY,
    REFUSAL_TOO_LARGE,
    REFUSAL_TOO_MANY_FILES,
    REFUSAL_TOO_DEEP,
    REFUSAL_TOO_NESTED,
    REFUSAL_LONG_NAME,
    REFUSAL_DAMAGED,
    REFUSAL_UNREADABLE,
    REFUSAL_ONLY_LINKS,
} Refusal;

/* For the student: the cause and the fix. */
const char *refusal_text(Refusal refusal);

typedef struct {
    Files files;
    int64_t bytes_taken, packed_bytes_taken; /* the second is for archives */
    int files_taken;
    Refusal refusal;  /* the first; after one, nothing more is admitted */
    Strings left_out; /* links and paths that lead outside */
    Strings dropped;  /* generated folders */
} Bundle;

void bundle_refuse(Bundle *bundle, Refusal refusal);
/* Counts a file against the limits, before it is read. */
bool bundle_admit(Bundle *bundle, const char *path, int64_t size);
/* How many more bytes a file of that name could have, and taking some; fewer than none gives back.
 */
int64_t bundle_room(const Bundle *bundle, const char *path);
void bundle_take_room(Bundle *bundle, const char *path, int64_t bytes);
void bundle_free(Bundle *bundle);

typedef struct {
    char text[65];
} Digest;

/* SHA-256, in hex. */
Digest digest_of(const char *bytes, size_t length);
bool digest_is_valid(const char *text);
/* The fingerprint of sorted files, as docs/reference/submissions.md defines it. */
Digest files_fingerprint(const Files *files);
