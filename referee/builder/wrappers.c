#include "builder/wrappers.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/words.h"
#include "os/files.h"
#include "submission/disk_tree.h"
#include "tournament/folder_paths.h"

/* The rest is for the runtime itself: its code, its stacks, and its collector's room. */
static long long heap_mebibytes(int64_t memory)
{
    enum { RUNTIME_MEBIBYTES = 256, LEAST_HEAP_MEBIBYTES = 16 };
    long long total = memory / MIB;
    long long heap = total > 2LL * RUNTIME_MEBIBYTES ? total - RUNTIME_MEBIBYTES : total / 2;
    return heap < LEAST_HEAP_MEBIBYTES ? LEAST_HEAP_MEBIBYTES : heap;
}

int64_t wrappers_heap(int64_t memory)
{
    return heap_mebibytes(memory) * MIB;
}

static void add_java_flags(Strings *argv, const char *prefix, int64_t memory)
{
    static const char *const flags[] = {"-Xms16m",          "-XX:+UseSerialGC",
                                        "-XX:-UsePerfData", "-XX:ActiveProcessorCount=1",
                                        "-Xshare:auto",     "-Dfile.encoding=UTF-8"};
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        strings_add_owned(argv, string_format("%s%s", prefix, flags[i]));
    strings_add_owned(argv, string_format("%s-Xmx%lldm", prefix, heap_mebibytes(memory)));
}

void wrappers_add_flags(Strings *argv, ToolKind kind, int64_t memory)
{
    enum { LEAST_SBCL_MEBIBYTES = 64 }; /* its own image is in the heap */
    long long heap = heap_mebibytes(memory);
    if (kind == TOOL_JAVA) {
        add_java_flags(argv, "", memory);
    } else if (kind == TOOL_JAVAC) {
        add_java_flags(argv, "-J", memory / 2);
        strings_add(argv, "-J-XX:TieredStopAtLevel=1");
    } else if (kind == TOOL_SBCL) {
        strings_add(argv, "--dynamic-space-size");
        strings_add_owned(
            argv,
            string_format("%lldMB", heap < LEAST_SBCL_MEBIBYTES ? LEAST_SBCL_MEBIBYTES : heap));
    } else if (kind == TOOL_NODE) {
        strings_add_owned(argv, string_format("--max-old-space-size=%lld", heap));
        /* Its timer would make an engine that waits for us look like one that sleeps. */
        strings_add(argv, "--no-memory-reducer");
    }
}

static void add_wrapper(Files *wrappers, const char *name, const Tool *tool, ToolKind kind,
                        int64_t memory)
{
    File wrapper = {.path = string_copy(name)};
    text_add(&wrapper.bytes, "#!/bin/sh\nexec '");
    for (const char *letter = tool->path; *letter; letter++)
        text_format(&wrapper.bytes, *letter == '\'' ? "'\\%c'" : "%c", *letter);
    text_add_char(&wrapper.bytes, '\'');
    Strings flags = {0};
    wrappers_add_flags(&flags, kind, memory);
    for (size_t i = 0; i < flags.count; i++)
        text_format(&wrapper.bytes, " %s", flags.items[i]);
    strings_free(&flags);
    if (kind == TOOL_JAVA)
        text_add(&wrapper.bytes, " \"-Djava.io.tmpdir=${TMPDIR:-/tmp}\"");
    text_add(&wrapper.bytes, " \"$@\"\n");
    LIST_ADD(wrappers, wrapper);
}

static bool write_unless_there(const char *folder, const Files *wrappers, Error *error)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    Files stored = {0};
    bool is_there = disk_tree_load(folder, &stored, error) &&
                    string_equal(files_fingerprint(&stored).text, files_fingerprint(wrappers).text);
    files_free(&stored);
    bool written = true;
    for (size_t i = 0; !is_there && written && i < wrappers->count; i++)
        written = disk_tree_write(folder, &wrappers->items[i], 0777, error);
    pthread_mutex_unlock(&lock);
    return written;
}

static const char *const other_names[TOOL_COUNT] = {
    [TOOL_PYTHON] = "python", [TOOL_NODE] = "nodejs", [TOOL_CC] = "cc", [TOOL_CXX] = "c++"};

char *wrappers_names(void)
{
    Text names = {0};
    for (ToolKind kind = 0; kind < TOOL_COUNT; kind++) {
        text_format(&names, "%s%s", kind ? " " : "", tool_command(kind));
        if (other_names[kind])
            text_format(&names, " %s", other_names[kind]);
    }
    return text_take(&names);
}

char *wrappers_make(const char *store, const Tool *const *tools, const char *idle, int64_t memory,
                    Error *error)
{
    Files wrappers = {0};
    for (ToolKind kind = 0; kind < TOOL_COUNT; kind++) {
        if (tools[kind])
            add_wrapper(&wrappers, tool_command(kind), tools[kind], kind, memory);
        if (tools[kind] && other_names[kind])
            add_wrapper(&wrappers, other_names[kind], tools[kind], kind, memory);
    }
    Strings names = words_split(idle);
    for (size_t i = 0; i < names.count; i++)
        add_wrapper(&wrappers, names.items[i], &(Tool){.path = "/bin/true"}, TOOL_CC, memory);
    strings_free(&names);
    files_sort(&wrappers);
    /* Named for its contents, so that it is never stale. */
    char *folder =
        string_format("%s/" BUILDS_FOLDER "/tools-%.16s", store, files_fingerprint(&wrappers).text);
    if (!write_unless_there(folder, &wrappers, error))
        string_replace(&folder, NULL);
    files_free(&wrappers);
    return folder;
}
