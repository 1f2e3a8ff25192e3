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

/* `if_missing` is NULL for a guard that is only an extra. */
static void note_guard(Guards *guards, Text *warning, const char *name, bool is_present,
                       const char *if_missing)
{
    if (is_present)
        strings_add(&guards->in_force, name);
    else if (if_missing)
        text_format(warning, "%s%s", warning->length ? " " : "", if_missing);
}

static const char *words_on_old_landlock(int version, bool has_filter)
{
    if (!has_filter)
        return "Its Landlock is also too old to stop signals to your other programs.";
    if (version < LANDLOCK_WITH_TRUNCATION)
        return "This kernel's Landlock lacks the guards on truncating files (Linux 6.2) and on "
               "signals (Linux 6.12). The system-call filter stands in for both, so you need do "
               "nothing.";
    return "This kernel's Landlock lacks the guard on signals (Linux 6.12). The system-call filter "
           "stands in for it, so you need do nothing.";
}

bool guards_probe(Guards *guards, Error *error)
{
    *guards = (Guards){0};
    int version = landlock_version();
    if (version < LANDLOCK_WITH_FILES)
        return fail_host(error, "this system cannot confine an engine's files, because Landlock is "
                                "missing or turned off. Use Linux 5.13 or later with Landlock on. "
                                "If you trust every entry, add --no-sandbox");
    bool has_filter = syscall_filter_is_available();
    Text warning = {0};
    note_guard(guards, &warning, "seccomp", has_filter,
               "This kernel lacks seccomp, so an engine can use the network, change the "
               "permissions of your files and disturb your other programs. Use another machine "
               "for entries that you do not trust.");
    note_guard(guards, &warning, "seccomp-notify", small_filter_can_ask(),
               has_filter ? "Seccomp notification is not available here (some containers keep it "
                            "for themselves), so chmod and touch do nothing in a build. If one "
                            "fails for that, run outside the container."
                          : NULL);
    note_guard(guards, &warning, "landlock-files", true, NULL);
    note_guard(guards, &warning, "landlock-truncate", version >= LANDLOCK_WITH_TRUNCATION, NULL);
    note_guard(guards, &warning, "landlock-signals", version >= LANDLOCK_WITH_SIGNALS,
               words_on_old_landlock(version, has_filter));
    note_guard(guards, &warning, "limits", access("/proc/self/status", R_OK) == 0,
               "/proc cannot be read, so the limits on memory and processes are not kept. Mount "
               "/proc and run again.");
    note_guard(guards, &warning, "own-user", account_choose() != 0, NULL);
    if (!host_allows_stack_of(STACK_BYTES))
        text_format(&warning,
                    "%s`ulimit -Hs` allows engines less than their stack of %s. Play stops if one "
                    "overflows it, so use a shell where that limit is not lowered.",
                    warning.length ? " " : "", size_label(STACK_BYTES).text);
    if (warning.length)
        guards->warning = text_take(&warning);
    return true;
}

void guards_free(Guards *guards)
{
    strings_free(&guards->in_force);
    string_replace(&guards->warning, NULL);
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
