#include "grading/feedback_files.h"

#include <dirent.h>
#include <stdlib.h>
#include <unistd.h>

#include "os/event_loop.h"
#include "os/files.h"
#include "tournament/folder_paths.h"

#define LARGEST_PAGE ((size_t)(64 * MIB))

/* A name given by hand may hold a slash. It is spelled as in a URL, so no two names meet. */
static char *page_name(const Entry *entry)
{
    Text name = {0};
    for (const char *at = entry->name; *at; at++)
        text_format(&name, *at == '/' || *at == '%' ? "%%%02X" : "%c", *at);
    text_add(&name, ".html");
    return text_take(&name);
}

/* The page of a dropped entry, or of one with a game voided, would show a grade that is no more. */
static void remove_old_pages(const char *folder, const Strings *current)
{
    DIR *listing = opendir(folder);
    for (struct dirent *item; listing && (item = readdir(listing));) {
        if (!string_ends_with(item->d_name, ".html") || strings_contain(current, item->d_name))
            continue;
        char *path = path_join(folder, item->d_name);
        Text page = {0};
        Error ignored;
        if (file_read(path, LARGEST_PAGE, &page, &ignored) &&
            strstr(text_string(&page), PAGE_SIGNATURE))
            unlink(path);
        text_free(&page);
        free(path);
    }
    if (listing)
        closedir(listing);
}

static bool store_pages(const char *out, const FeedbackFile *files, size_t count, Error *error)
{
    char *folder = path_join(out, FEEDBACK_FOLDER);
    Strings names = {0};
    bool is_fine = directory_make(folder, error);
    for (size_t i = 0; is_fine && i < count; i++) {
        strings_add_owned(&names, page_name(files[i].entry));
        char *path = path_join(folder, names.items[i]);
        is_fine = file_write(path, files[i].html, strlen(files[i].html), error);
        free(path);
    }
    if (is_fine)
        remove_old_pages(folder, &names);
    strings_free(&names);
    free(folder);
    return is_fine;
}

static bool store_zip(const Folder *folder, const FeedbackFile *files, size_t count,
                      const Text *roster, FeedbackZip *zip, Error *error)
{
    Text bytes = {0};
    bool is_stored =
        feedback_zip_make(files, count, roster, &folder->tournament.entries, &bytes, zip, error) &&
        folder_write_file(folder, FEEDBACK_ZIP_FILE, &bytes, error);
    text_free(&bytes);
    return is_stored;
}

bool feedback_files_write(Feedback feedback, const Text *roster, FeedbackZip *zip, Error *error)
{
    const Grades *grades = feedback.grades;
    Page *pages = allocate(grades->rows.count + 1, sizeof *pages);
    LIST_OF(FeedbackFile) files = {0};
    bool is_fine = true;
    for (size_t i = 0; is_fine && i < grades->rows.count; i++) {
        feedback.grade = &grades->rows.items[i];
        if (feedback.grade->unplayed > 0)
            continue;
        is_fine = event_loop_check_signal(error) && feedback_write(&feedback, &pages[i], error);
        LIST_ADD(&files,
                 (FeedbackFile){feedback.grade->entry, pages[i].html.data, pages[i].text.data});
    }
    is_fine = is_fine && store_pages(feedback.folder->path, files.items, files.count, error) &&
              store_zip(feedback.folder, files.items, files.count, roster, zip, error);
    for (size_t i = 0; i < grades->rows.count; i++)
        page_free(&pages[i]);
    free(pages);
    free(files.items);
    return is_fine;
}
