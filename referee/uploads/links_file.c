#include "uploads/links_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/json_write.h"
#include "os/files.h"
#include "tournament/folder_paths.h"
#include "tournament/standings_export.h"
#include "tournament/tournament.h"
#include "uploads/deadline.h"

#define LINKS_FILE_LIMIT ((size_t)(64 * MIB))

static const char *const id_keys[ID_KINDS] = {[ID_STUDENT] = "student_ids",
                                              [ID_LOGIN] = "logins",
                                              [ID_USER_NUMBER] = "user_numbers",
                                              [ID_PARTICIPANT] = "participants"};

bool links_exist_in(const char *folder)
{
    return path_exists_in(folder, LINKS_FILE);
}

int links_lock(const char *folder, Error *error)
{
    char *path = path_join(folder, UPLOADS_FOLDER);
    int lock = mkdir(path, S_IRWXU) == 0 || errno == EEXIST
                   ? open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC)
                   : -1;
    bool is_locked = (lock >= 0 && fchmod(lock, S_IRWXU) == 0 && flock(lock, LOCK_EX) == 0) ||
                     fail_host(error, "cannot write %s: %m", path);
    if (!is_locked && lock >= 0)
        close(lock);
    free(path);
    return is_locked ? lock : -1;
}

static bool read_entry(const cJSON *object, Uploads *uploads, Error *error)
{
    const char *name = json_get_string(object, "name") ?: "";
    LIST_ADD(&uploads->entries, (UploadEntry){.name = string_copy(name)});
    return entry_name_check(name, error);
}

static bool read_link(const cJSON *object, Uploads *uploads, Error *error)
{
    const char *token = json_get_string(object, "token");
    int entry = 0;
    if (!token_is_valid(token) || !json_get_string(object, "display_name") ||
        !json_get_int(object, "entry", 1, (int)uploads->entries.count, &entry))
        return fail_host(error, "student %zu lacks a name, a valid token or an entry",
                         uploads->links.count + 1);
    Link link = {.student = student_read(object),
                 .entry = (size_t)entry - 1,
                 .is_on_roster = json_get_bool(object, "on_roster")};
    memcpy(link.token, token, TOKEN_LENGTH);
    for (IdKind kind = 0; kind < ID_KINDS; kind++)
        json_get_strings(object, id_keys[kind], &link.ids[kind]);
    LIST_ADD(&uploads->links, link);
    return true;
}

static bool read_object(const cJSON *object, Uploads *uploads, Error *error)
{
    const cJSON *entries = json_get(object, "entries");
    const cJSON *students = json_get(object, "students");
    int format = 0;
    uploads->url = string_copy(json_get_string(object, "url"));
    if (!json_get_int(object, "format", FORMAT_VERSION, FORMAT_VERSION, &format) || !uploads->url ||
        !cJSON_IsArray(entries) || !cJSON_IsArray(students))
        return fail_host(error, "it is no list of links in format %d", FORMAT_VERSION);
    bool is_read =
        deadline_parse(json_get_string(object, "deadline") ?: "none", &uploads->deadline, error);
    for (const cJSON *entry = entries->child; is_read && entry; entry = entry->next)
        is_read = read_entry(entry, uploads, error);
    for (const cJSON *student = students->child; is_read && student; student = student->next)
        is_read = read_link(student, uploads, error);
    return is_read;
}

bool links_read(const char *bytes, size_t length, Uploads *uploads, Error *error)
{
    cJSON *object = json_parse(bytes, length);
    bool is_read = read_object(object, uploads, error);
    cJSON_Delete(object);
    return is_read;
}

/* New links in place of lost ones would give old uploads to whoever now comes first. */
static bool check_no_uploads(const char *folder, Error *error)
{
    char *uploads = path_join(folder, UPLOADS_FOLDER);
    bool has_none = true;
    for (int entry = 1; has_none && entry <= MAX_ENTRIES; entry++) {
        char *path = string_format("%s/%d", uploads, entry);
        has_none = !path_exists(path);
        free(path);
    }
    free(uploads);
    return has_none || fail_host(error,
                                 "%s/" LINKS_FILE " is gone, and it says whose the uploads are. "
                                 "Restore it from a backup, or name a new folder with --out",
                                 folder);
}

bool links_load(const char *folder, Uploads *uploads, Error *error)
{
    *uploads = (Uploads){.folder = string_copy(folder)};
    char *path = path_join(folder, LINKS_FILE);
    Text bytes = {0};
    bool is_loaded =
        access(path, F_OK) != 0 && errno == ENOENT
            ? check_no_uploads(folder, error)
            : file_read(path, LINKS_FILE_LIMIT, &bytes, error) &&
                  (links_read(text_string(&bytes), bytes.length, uploads, error) ||
                   fail_within(error, "%s is damaged. Restore it from a backup", path));
    text_free(&bytes);
    free(path);
    return is_loaded;
}

static void write_link(const Link *link, Text *out)
{
    json_open_object(out, NULL);
    student_write_members(&link->student, out);
    for (IdKind kind = 0; kind < ID_KINDS; kind++)
        if (link->ids[kind].count > 0)
            json_strings(out, id_keys[kind], &link->ids[kind]);
    json_string(out, "token", link->token);
    json_int(out, "entry", (int64_t)link->entry + 1);
    json_bool(out, "on_roster", link->is_on_roster);
    json_close_object(out);
}

void links_write(const Uploads *uploads, Text *out)
{
    json_open_object(out, NULL);
    json_int(out, "format", FORMAT_VERSION);
    json_string(out, "url", uploads->url);
    json_string(out, "deadline", uploads->deadline ? moment_label(uploads->deadline).text : NULL);
    json_open_array(out, "entries");
    for (size_t i = 0; i < uploads->entries.count; i++) {
        json_open_object(out, NULL);
        json_string(out, "name", uploads->entries.items[i].name);
        json_close_object(out);
    }
    json_close_array(out);
    json_open_array(out, "students");
    for (size_t i = 0; i < uploads->links.count; i++)
        write_link(&uploads->links.items[i], out);
    json_close_array(out);
    json_close_object(out);
    text_add_char(out, '\n');
}

static void write_csv(const Uploads *uploads, Text *out)
{
    text_add(out, "display_name,student_id,email,token,link\n");
    for (size_t i = 0; i < uploads->links.count; i++) {
        const Link *link = &uploads->links.items[i];
        char *address = link_address(uploads, link);
        const char *cells[] = {link->student.display_name, link->student.student_id,
                               link_email(link), link->token, address};
        for (size_t j = 0; link->is_on_roster && j < COUNT_OF(cells); j++) {
            csv_add_text(out, cells[j] ?: "");
            text_add_char(out, j + 1 < COUNT_OF(cells) ? ',' : '\n');
        }
        free(address);
    }
}

static bool store_file(const Uploads *uploads, const char *name,
                       void (*add_contents)(const Uploads *, Text *), Error *error)
{
    Text contents = {0};
    add_contents(uploads, &contents);
    char *path = path_join(uploads->folder, name);
    bool is_stored = file_replace_private(path, contents.data, contents.length, error);
    free(path);
    text_free(&contents);
    return is_stored;
}

bool links_store(const Uploads *uploads, Error *error)
{
    return store_file(uploads, LINKS_FILE, links_write, error) &&
           store_file(uploads, LINKS_CSV_FILE, write_csv, error);
}
