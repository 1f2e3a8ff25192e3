#include "run/hand_in/options.h"

#include "os/files.h"
#include "tournament/folder_paths.h"
#include "tournament/formats/format.h"
#include "uploads/uploads.h"

bool hand_in_options_check(const RunOptions *options, const Folder *folder, Error *error)
{
    const Tournament *tournament = &folder->tournament;
    if (!options->submit)
        return !options->has_deadline ||
               fail_usage(error, "--deadline is for uploads. Add --submit, or leave it out");
    if (!options->stays_up)
        return fail_usage(error,
                          "--submit keeps the server up, so leave out --dry-run and --no-play");
    if (!options->roster && !path_exists_in(options->out, ROSTER_FILE))
        return fail_usage(error, "--submit gives each student a link, so add --roster CSV");
    if (!tournament->settings.sandbox)
        return fail_usage(error,
                          "--submit does not go with --no-sandbox: whoever has a link could run "
                          "anything as you. Leave that out, and name a new --out if it is stored");
    if (tournament->drawn_format)
        return fail_usage(error,
                          "--submit does not go with --format %s, whose field is fixed. Take the "
                          "uploads first, and then name their folder with --from",
                          tournament->drawn_format->name);
    for (size_t i = 0; i < options->drops.count; i++) {
        const Entry *entry = entries_find(&tournament->entries, options->drops.items[i]);
        if (entry && entry_was_uploaded(entry))
            return fail_usage(error,
                              "--drop %s: their uploads would bring that entry back. Take its "
                              "students off the roster instead",
                              entry->name);
    }
    return !options->from ||
           fail_usage(error, "--submit does not go with --from: each student hands in anew");
}

bool hand_in_check_guards(const Guards *guards, Error *error)
{
    static const char *const needed[][2] = {{"landlock-files", "files"},
                                            {"seccomp", "sockets"},
                                            {"seccomp-notify", "list of accounts"}};
    for (size_t i = 0; i < COUNT_OF(needed); i++)
        if (!guards_hold(guards, needed[i][0]))
            return fail_host(error,
                             "--submit is refused, since the guard %s does not hold here, and an "
                             "upload could reach this machine's %s. `referee doctor` says what it "
                             "needs. Use another machine, or collect the class with --class",
                             needed[i][0], needed[i][1]);
    return true;
}
