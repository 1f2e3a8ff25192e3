#include "cli/grade/rubric_file.h"

#include <stdlib.h>

#include "os/files.h"
#include "submission/starters.h"
#include "tournament/folder_paths.h"

bool rubric_file_open(RubricFile *file, const char *given, const char *folder, const Game *game,
                      Error *error)
{
    *file = (RubricFile){0};
    char *path = given ? string_copy(given) : path_join(folder, RUBRIC_FILE);
    bool is_found = true;
    if (given || path_exists(path)) {
        is_found = file_read(path, RUBRIC_FILE_LIMIT, &file->bytes, error);
    } else {
        char *preset = starter_text(game, "rubric");
        text_add(&file->bytes, preset);
        free(preset);
    }
    bool is_read = is_found && (rubric_read(text_string(&file->bytes), file->bytes.length,
                                            &file->rubric, error) ||
                                fail_within(error, "the rubric %s", path));
    free(path);
    return is_read;
}

void rubric_file_close(RubricFile *file)
{
    text_free(&file->bytes);
    rubric_free(&file->rubric);
}
