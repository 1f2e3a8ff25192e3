#include "run/format_options.h"

#include "tournament/formats/format.h"

static bool apply_format(const RunOptions *options, Folder *folder, Error *error)
{
    Tournament *tournament = &folder->tournament;
    const Format *wanted = options->format && options->format->is_drawn ? options->format : NULL;
    if (!options->format || wanted == tournament->drawn_format)
        return true;
    if (folder->ledger.results.count > 0 || stages_have_begun(&folder->stages))
        return fail_usage(error,
                          "%s holds a %s that has begun. For a %s, name a new folder, as in: "
                          "--out %s-%s",
                          folder->path, tournament_format(tournament)->title,
                          options->format->title, folder->path, options->format->name);
    tournament->drawn_format = wanted;
    tournament->stages = 0;
    strings_free(&tournament->openings);
    return true;
}

static bool apply_stages(const RunOptions *options, Folder *folder, Error *error)
{
    size_t drawn = folder->stages.drawn.count;
    if (options->stages == 0)
        return true;
    if (folder->tournament.drawn_format != &swiss_format)
        return fail_usage(error, "--stages is for a Swiss. Add --format swiss, or leave it out");
    if ((size_t)options->stages < drawn)
        return fail_usage(error, "%zu stages are drawn in %s, so give --stages %zu or more", drawn,
                          folder->path, drawn);
    folder->tournament.stages = options->stages;
    return true;
}

static bool apply_rounds(const RunOptions *options, Folder *folder, Error *error)
{
    Tournament *tournament = &folder->tournament;
    if (options->rounds == 0 || options->rounds == tournament->rounds)
        return true;
    if (stages_have_begun(&folder->stages))
        return fail_usage(error,
                          "the %s in %s has begun with --games %d. Keep that, or start another "
                          "with a new --out",
                          tournament->drawn_format->title, folder->path, 2 * tournament->rounds);
    strings_free(&tournament->openings); /* the spare ones are now others */
    tournament->rounds = options->rounds;
    return true;
}

static bool check_drops(const RunOptions *options, const Folder *folder, Error *error)
{
    for (size_t i = 0; i < options->drops.count && stages_have_begun(&folder->stages); i++)
        if (entries_find(&folder->tournament.entries, options->drops.items[i]))
            return fail_usage(error,
                              "--drop %s: the field of %s was fixed when its first stage was "
                              "drawn. To start again without that entry, name a new folder with "
                              "--out",
                              options->drops.items[i], folder->path);
    return true;
}

bool format_options_apply(const RunOptions *options, Folder *folder, Error *error)
{
    if (!apply_format(options, folder, error) || !apply_stages(options, folder, error))
        return false;
    const Format *format = folder->tournament.drawn_format;
    Shard shard = options->shard.count > 0 ? options->shard : folder->tournament.shard;
    if (format && shard.count > 1)
        return fail_usage(error,
                          "--shard cannot split --format %s, since each stage is drawn from all "
                          "results of the one before. Play it on one machine, with more --jobs",
                          format->name);
    return !format || (apply_rounds(options, folder, error) && check_drops(options, folder, error));
}

bool format_options_check_entries(const Tournament *tournament, Error *error)
{
    return !tournament->drawn_format || !tournament_has_opponents(tournament) ||
           fail_usage(error,
                      "--against does not go with --format %s, in which the entries meet each "
                      "other. Play that first, and name its folder with --from and another with "
                      "--out",
                      tournament->drawn_format->name);
}
