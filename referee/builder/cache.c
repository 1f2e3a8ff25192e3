#include "builder/cache.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "base/json_read.h"
#include "base/json_write.h"
#include "os/files.h"
#include "os/untrusted_tree.h"
#include "submission/disk_tree.h"
#include "tournament/folder_paths.h"

/* Raise it when the same files would be built or run in another way. */
enum { RECIPE_REVISION = 4 };

static char *path_in_build(const BuildContext *context, const char *fingerprint, const char *name)
{
    return string_format("%s/" BUILDS_FOLDER "/%s/%s", context->store, fingerprint, name);
}

char *cache_work_path(const BuildContext *context, const char *fingerprint)
{
    return path_in_build(context, fingerprint, "work");
}

/* Covers all that the result depends on, beside the files. */
static Digest stamp_of(const BuildContext *context, ToolSet tools, bool by_make)
{
    struct utsname host = {0};
    uname(&host);
    Text facts = {0};
    text_format(&facts, "%d %s %d %s", RECIPE_REVISION, host.machine, context->confined,
                by_make ? context->store : "");
    for (size_t i = 0; i < context->readable.count; i++)
        text_format(&facts, "\n%s", context->readable.items[i]);
    for (ToolKind kind = 0; kind < TOOL_COUNT; kind++) {
        Error ignored;
        const Tool *tool =
            tools & TOOL_BIT(kind) ? toolchain_find(context->toolchain, kind, &ignored) : NULL;
        text_format(&facts, "\n%s", tool ? tool->stamp : "");
    }
    Digest stamp = digest_of(facts.data, facts.length);
    text_free(&facts);
    return stamp;
}

/* After a power cut a file may be there but short, and after a copy it may have lost its run bit.
 * Bytecode that an unconfined engine adds is an ignored file, and so not counted. */
static Digest inventory_of(const char *work, const Recipe *recipe)
{
    Files listed = {0};
    Error ignored;
    disk_tree_list(work, NULL, SIZE_MAX, &listed, &ignored);
    Text sizes = {0};
    for (size_t i = 0; i < listed.count; i++)
        if (listed.items[i].kind == FILE_REGULAR)
            text_format(&sizes, "%s %lld\n", listed.items[i].path, (long long)listed.items[i].size);
    if (recipe->runner == RUN_NATIVE || recipe->runner == RUN_SCRIPT) {
        char *main = string_format("%s/%s%s", work, recipe->folder, recipe->main);
        text_add_int(&sizes, access(main, X_OK));
        free(main);
    }
    Digest inventory = digest_of(text_string(&sizes), sizes.length);
    text_free(&sizes);
    files_free(&listed);
    return inventory;
}

static bool read_fault(const cJSON *record, Recipe *recipe)
{
    const char *detail = json_get_string(record, "detail");
    recipe->broken = build_fault(CAUSE_BUILD_FAILED, detail, json_get_string(record, "evidence"));
    recipe->broken.cause = build_cause_constant(json_get_string(record, "cause"));
    return detail && recipe->broken.cause;
}

static bool read_launch(const cJSON *record, const char *work, Recipe *recipe)
{
    int runner = 0;
    int needs = 0;
    int wants = 0;
    bool is_whole = json_get_int(record, "runner", 0, RUNNER_COUNT - 1, &runner) &&
                    json_get_int(record, "needs", 0, INT_MAX, &needs) &&
                    json_get_int(record, "wants", 0, INT_MAX, &wants);
    recipe->runner = (Runner)runner;
    recipe->is_rehearsed = json_get_bool(record, "rehearsed");
    recipe->is_unbuffered = json_get_bool(record, "unbuffered");
    recipe->is_in_package = json_get_bool(record, "in_package");
    recipe->only_defines = json_get_bool(record, "only_defines");
    recipe->needs = (ToolSet)needs;
    recipe->wants = (ToolSet)wants;
    recipe->folder = string_copy(json_get_string(record, "folder"));
    recipe->main = string_copy(json_get_string(record, "main"));
    recipe->class_path = string_copy(json_get_string(record, "class_path"));
    recipe->shell = string_copy(json_get_string(record, "shell"));
    recipe->commands = string_copy(json_get_string(record, "commands"));
    return is_whole && recipe->folder && recipe->main &&
           (!recipe->shell || path_exists(recipe->shell)) &&
           string_equal(json_get_string(record, "inventory"), inventory_of(work, recipe).text);
}

bool cache_load(const BuildContext *context, const char *fingerprint, Recipe *recipe)
{
    char *path = path_in_build(context, fingerprint, "build.json");
    char *work = cache_work_path(context, fingerprint);
    Text bytes = {0};
    Error ignored;
    cJSON *record = file_read(path, (size_t)MIB, &bytes, &ignored)
                        ? json_parse(text_string(&bytes), bytes.length)
                        : NULL;
    *recipe = (Recipe){.language = language_named(json_get_string(record, "language"))->name,
                       .file = string_copy(json_get_string(record, "file"))};
    int tools = 0;
    bool loaded =
        json_get_int(record, "tools", 0, INT_MAX, &tools) &&
        string_equal(json_get_string(record, "stamp"),
                     stamp_of(context, (ToolSet)tools, json_get_bool(record, "by_make")).text) &&
        (json_get(record, "cause") ? read_fault(record, recipe)
                                   : read_launch(record, work, recipe));
    if (!loaded)
        recipe_free(recipe);
    cJSON_Delete(record);
    text_free(&bytes);
    free(work);
    free(path);
    return loaded;
}

static void write_launch(Text *out, const char *work, const Recipe *recipe)
{
    json_int(out, "runner", recipe->runner);
    json_int(out, "needs", recipe->needs);
    json_int(out, "wants", recipe->wants);
    json_string(out, "folder", recipe->folder);
    json_string(out, "main", recipe->main);
    json_string(out, "class_path", recipe->class_path);
    json_string(out, "shell", recipe->shell);
    json_string(out, "commands", recipe->commands);
    json_bool(out, "only_defines", recipe->only_defines);
    json_bool(out, "rehearsed", recipe->is_rehearsed);
    json_bool(out, "unbuffered", recipe->is_unbuffered);
    json_bool(out, "in_package", recipe->is_in_package);
    json_string(out, "inventory", inventory_of(work, recipe).text);
}

bool cache_save(const BuildContext *context, const char *fingerprint, const Recipe *recipe,
                bool by_make, Error *error)
{
    char *path = path_in_build(context, fingerprint, "build.json");
    char *work = cache_work_path(context, fingerprint);
    /* A good build outlives its compiler, but a failed one gets another chance with a new one. */
    ToolSet tools = recipe->needs | (recipe->broken.detail ? recipe->step_needs : 0);
    Text out = {0};
    json_open_object(&out, NULL);
    json_string(&out, "language", recipe->language);
    json_string(&out, "file", recipe->file);
    json_int(&out, "tools", tools);
    json_bool(&out, "by_make", by_make);
    json_string(&out, "stamp", stamp_of(context, tools, by_make).text);
    if (recipe->broken.detail) {
        json_string(&out, "cause", recipe->broken.cause);
        json_string(&out, "detail", recipe->broken.detail);
        json_string(&out, "evidence", recipe->broken.evidence);
    } else {
        write_launch(&out, work, recipe);
    }
    json_close_object(&out);
    text_add_char(&out, '\n');
    /* One that is torn does not parse, which is as good as none. */
    bool saved = file_write(path, out.data, out.length, error);
    text_free(&out);
    free(work);
    free(path);
    return saved;
}

bool cache_reset(const BuildContext *context, const char *fingerprint, Error *error)
{
    char *record = path_in_build(context, fingerprint, "build.json");
    char *work = cache_work_path(context, fingerprint);
    unlink(record);
    bool is_reset = (!path_exists(work) || untrusted_tree_remove(work) ||
                     fail_host(error, "cannot remove %s: %m", work)) &&
                    directory_make(work, error);
    free(work);
    free(record);
    return is_reset;
}
