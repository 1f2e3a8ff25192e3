#include "player/guards.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "match/process_exit.h"
#include "os/files.h"
#include "os/host.h"
#include "warden/account.h"
#include "warden/landlock.h"
#include "warden/small_filters.h"
#include "warden/syscall_filter.h"
#include "warden/system_paths.h"

static void note_guard(Guards *guards, const char *name, const char *purpose, bool holds,
                       const char *advice)
{
    LIST_ADD(&guards->all, (Guard){name, purpose, holds, holds ? NULL : string_copy(advice)});
}

static void note_sandbox(Guards *guards)
{
    int version = landlock_version();
    note_guard(guards, "landlock-files", "confines files and tracing",
               version >= LANDLOCK_WITH_FILES, "Use Linux 5.13 or later with Landlock on.");
    note_guard(guards, "landlock-truncate", "guards truncation",
               version >= LANDLOCK_WITH_TRUNCATION,
               "There is no guard on truncating files (Linux 6.2). The filter stands in for it.");
    note_guard(guards, "landlock-signals", "keeps signals inside", version >= LANDLOCK_WITH_SIGNALS,
               "This kernel's Landlock lacks the guard on signals (Linux 6.12). The system-call "
               "filter stands in for it, so you need do nothing.");
    note_guard(guards, "seccomp", "allows only listed system calls", syscall_filter_is_available(),
               "This kernel lacks seccomp, so an engine can use the network, change the "
               "permissions of your files and disturb your other programs. Use another machine "
               "for entries that you do not trust.");
    note_guard(guards, "seccomp-notify", "lets the warden judge single calls",
               small_filter_can_ask(),
               "Seccomp notification is not available here (some containers keep it for "
               "themselves), so chmod and touch do nothing in a build. If one fails for that, run "
               "outside the container.");
    note_guard(guards, "limits", "keeps the limits on memory and processes",
               access("/proc/self/status", R_OK) == 0,
               "/proc cannot be read, so the limits on memory and processes are not kept. Mount "
               "/proc and run again.");
    note_guard(guards, "own-user", "gives each engine a user id of its own", account_choose() != 0,
               "It takes root. The other guards suffice.");
}

static bool check_paths(const GuardedPaths *paths, Error *error)
{
    for (size_t i = 0; i < paths->classes.count; i++)
        if (!guards_check_private(paths->classes.items[i], "class", paths->readable, error))
            return false;
    return !paths->results ||
           guards_check_private(paths->results, "results", paths->readable, error);
}

bool guards_try(const GuardedPaths *paths, Guards *guards, Error *error)
{
    *guards = (Guards){0};
    if (!paths->is_unconfined)
        note_sandbox(guards);
    note_guard(guards, "schedstat", "tells how long an engine waited for a core",
               host_counts_waiting(),
               "This kernel has no schedstat, so it does not say how long an engine waited for a "
               "core. Engines are billed their CPU time, and the time in which they are seen "
               "asleep; slow ones still lose.");
    Text warning = {0};
    for (size_t i = 0; i < guards->all.count; i++)
        if (!guards->all.items[i].holds && !string_equal(guards->all.items[i].name, "own-user"))
            text_format(&warning, "%s%s", warning.length ? " " : "", guards->all.items[i].advice);
    if (!paths->is_unconfined && !host_allows_stack_of(STACK_BYTES))
        text_format(&warning,
                    "%s`ulimit -Hs` allows engines less than their stack of %s. Play stops if one "
                    "overflows it, so use a shell where that limit is not lowered.",
                    warning.length ? " " : "", size_label(STACK_BYTES).text);
    if (warning.length)
        guards->warning = text_take(&warning);
    if (paths->is_unconfined)
        return true;
    return check_paths(paths, error) &&
           (guards_hold(guards, "landlock-files") ||
            fail_host(error, "this system cannot confine an engine's files, because Landlock is "
                             "missing or turned off. Use Linux 5.13 or later with Landlock on. "
                             "If you trust every entry, add --no-sandbox"));
}

bool guards_hold(const Guards *guards, const char *name)
{
    for (size_t i = 0; i < guards->all.count; i++)
        if (string_equal(guards->all.items[i].name, name))
            return guards->all.items[i].holds;
    return false;
}

void guards_free(Guards *guards)
{
    for (size_t i = 0; i < guards->all.count; i++)
        free(guards->all.items[i].advice);
    free(guards->all.items);
    free(guards->warning);
    *guards = (Guards){0};
}

/* Like realpath, for a path whose last parts need not exist yet. */
static char *resolve_planned(const char *path)
{
    char *resolved = realpath(path[0] == '/' ? "/" : ".", NULL);
    char *parts = string_copy(path);
    char *rest = parts;
    for (const char *part = strsep(&rest, "/"); part && resolved; part = strsep(&rest, "/")) {
        char *longer = path_join(resolved, part);
        char *real = realpath(longer, NULL);
        if (real) {
            string_replace(&resolved, real);
        } else if (string_equal(part, "..")) {
            char *slash = strrchr(resolved, '/');
            slash[slash == resolved] = '\0';
        } else if (part[0] && !string_equal(part, ".")) {
            string_replace(&resolved, longer);
        }
        free(real);
        free(longer);
    }
    free(parts);
    return resolved;
}

bool guards_check_private(const char *path, const char *role, const Strings *also_readable,
                          Error *error)
{
    Strings readable = {0};
    system_paths_list(&readable);
    for (size_t i = 0; also_readable && i < also_readable->count; i++) {
        char *extra = realpath(also_readable->items[i], NULL);
        if (extra)
            strings_add_owned(&readable, extra);
    }
    char *resolved = resolve_planned(path);
    const char *holder = resolved ? paths_find_holder(&readable, resolved) : NULL;
    bool is_private = holder == NULL;
    if (holder)
        error_set(error, STATUS_USAGE,
                  "the %s folder %s is beneath %s, which engines may read, so one could copy "
                  "another's work. Use a folder outside %s",
                  role, path, holder, holder);
    free(resolved);
    strings_free(&readable);
    return is_private;
}
