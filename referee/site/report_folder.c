#include "site/report_folder.h"

#include <dirent.h>
#include <errno.h>
#include <regex.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/memory.h"
#include "os/files.h"

#define MARKER "data/report.txt"
/* Every release has named and begun its views so. */
#define VIEW_NAMES "^(summary|crosstable|stages|entry-[0-9]+|games-[0-9]+)\\.js$"
#define VIEW_START "deliver(\""

bool report_folder_check(const char *out, const char *tournament_folder, Error *error)
{
    static const char *const parts[] = {"index.html", "assets", "data"};
    if (path_exists(out) && !path_is_directory(out))
        return fail_usage(error, "%s is a file. Give --out a folder", out);
    if (path_holds(out, tournament_folder))
        return fail_usage(error,
                          "%s holds the tournament folder, so publishing it would publish the "
                          "submissions and the names. Give --out a folder of its own",
                          out);
    for (size_t i = 0; i < COUNT_OF(parts) && !path_exists_in(out, MARKER); i++)
        if (path_exists_in(out, parts[i]))
            return fail_usage(error,
                              "%s already has \"%s\", which no report wrote. Give --out a new or "
                              "empty folder",
                              out, parts[i]);
    return true;
}

static bool remove_file(const char *path, Error *error)
{
    return unlink(path) == 0 || errno == ENOENT || fail_host(error, "cannot remove %s: %m", path);
}

/* One that a full disk cut short does too. */
static bool begins_as_a_view(const char *path)
{
    char start[sizeof VIEW_START] = "";
    FILE *file = fopen(path, "re");
    if (!file)
        return false;
    bool is_read = fread(start, 1, sizeof start - 1, file) > 0 || feof(file);
    fclose(file);
    return is_read && string_starts_with(VIEW_START, start);
}

static bool remove_views(const char *folder, Error *error)
{
    DIR *listing = opendir(folder);
    if (!listing)
        return errno == ENOENT || fail_host(error, "cannot read %s: %m", folder);
    regex_t names;
    regcomp(&names, VIEW_NAMES, REG_EXTENDED | REG_NOSUB);
    bool are_gone = true;
    for (const struct dirent *item; are_gone && (item = readdir(listing));) {
        char *path = path_join(folder, item->d_name);
        if (regexec(&names, item->d_name, 0, NULL, 0) == 0 && begins_as_a_view(path))
            are_gone = remove_file(path, error);
        free(path);
    }
    regfree(&names);
    closedir(listing);
    return are_gone;
}

/* The page goes first, so that none is left without its data. */
bool report_folder_clear(const char *out, Error *error)
{
    char *page = path_join(out, "index.html");
    char *data = path_join(out, "data");
    Text note = {0};
    text_add(&note, "`referee report` wrote index.html and its own files in assets and data, and "
                    "may replace them.\n");
    bool is_clear = remove_file(page, error) && remove_views(data, error) &&
                    report_folder_write(out, MARKER, &note, error);
    text_free(&note);
    free(data);
    free(page);
    return is_clear;
}

/* The earlier file is removed first, in case it has become a link to another. */
bool report_folder_write(const char *out, const char *path, const Text *text, Error *error)
{
    char *whole = path_join(out, path);
    char *folder = path_folder(whole);
    bool is_written = directory_make(folder, error) && remove_file(whole, error) &&
                      file_write(whole, text_string(text), text->length, error);
    free(folder);
    free(whole);
    return is_written;
}

bool report_folder_write_view(const char *out, const char *name, const char *label,
                              const Text *value, Error *error)
{
    Text script = {0};
    text_format(&script, VIEW_START "%s\", ", label);
    text_add(&script, text_string(value));
    text_add(&script, ");\n");
    char *path = string_format("data/%s.js", name);
    bool is_written =
        path_exists_in(out, path)
            ? fail_usage(error,
                         "the report needs the name %s/%s, which a file that no report wrote has. "
                         "Rename that file, and write the report again",
                         out, path)
            : report_folder_write(out, path, &script, error);
    free(path);
    text_free(&script);
    return is_written;
}
