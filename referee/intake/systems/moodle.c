/* Full Name_<id>_assignsubmission_file[_], as a folder or before each file's name. A team has the
 * group's name and id, and the default group has no id. Only the name is ever translated. */
#include <ctype.h>

#include "intake/systems/parsers.h"

bool parse_moodle(const char *name, const char *below, NameParts *parsed)
{
    static const char mark[] = "_assignsubmission_";
    const char *end = strstr(name, mark);
    if (!end || end == name)
        return false;
    const char *id = end;
    while (id > name && isdigit((unsigned char)id[-1]))
        id--;
    bool has_id = id < end && id > name && id[-1] == '_';
    parsed->owner = string_copy_part(name, (size_t)(end - name));
    parsed->person = string_copy_part(name, (size_t)((has_id ? id - 1 : end) - name));
    parsed->account = has_id ? string_copy_part(id, (size_t)(end - id)) : NULL;
    const char *plugin = end + strlen(mark);
    if (string_starts_with(plugin, "file")) {
        const char *file = plugin + strlen("file");
        parsed->file = path_in_submission(file + (*file == '_'), below);
    }
    return true;
}
