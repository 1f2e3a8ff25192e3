#include "builder/toolchain.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <pwd.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "os/files.h"
#include "submission/file_name.h"
#include "warden/system_paths.h"

struct Toolchain {
    pthread_mutex_t lock;
    Tool tools[TOOL_COUNT];
};

/* A question makes a tool print `home = PATH` for itself, and then for any other place it uses. */
#define ANSWER_MARK "home = "

static const struct {
    const char *command, *language, *package;
    const char *question[4];
} known[TOOL_COUNT] = {
    [TOOL_PYTHON] = {"python3",
                     "Python",
                     "python3",
                     {"-I", "-c",
                      "import sys\n"
                      "for path in sys.executable, sys.prefix, sys.base_prefix:\n"
                      "    print('" ANSWER_MARK "' + path)"}},
    [TOOL_SBCL] = {"sbcl",
                   "Lisp",
                   "sbcl",
                   {"--no-userinit", "--non-interactive", "--eval",
                    "(format t \"" ANSWER_MARK "~a~%\" sb-ext:*runtime-pathname*)"}},
    [TOOL_NODE] = {"node", "JavaScript", "nodejs", {"-p", "'" ANSWER_MARK "' + process.execPath"}},
    [TOOL_JAVA] = {"java", "Java", "default-jdk-headless", {"-XshowSettings", "-version"}},
    [TOOL_JAVAC] = {"javac", "Java", "default-jdk-headless", {NULL}},
    [TOOL_CC] = {"gcc", "C", "gcc", {NULL}},
    [TOOL_CXX] = {"g++", "C++", "g++", {NULL}},
    [TOOL_MAKE] = {"make", "a Makefile", "make", {NULL}},
};

const char *tool_command(ToolKind kind)
{
    return known[kind].command;
}

Toolchain *toolchain_open(void)
{
    Toolchain *toolchain = allocate(1, sizeof *toolchain);
    pthread_mutex_init(&toolchain->lock, NULL);
    return toolchain;
}

void toolchain_close(Toolchain *toolchain)
{
    for (int kind = 0; kind < TOOL_COUNT; kind++) {
        free(toolchain->tools[kind].path);
        free(toolchain->tools[kind].stamp);
        strings_free(&toolchain->tools[kind].readable);
    }
    pthread_mutex_destroy(&toolchain->lock);
    free(toolchain);
}

static char *parent_of(const char *path)
{
    size_t length = (size_t)(path_name(path) - path);
    return string_copy_part(path, length > 1 ? length - 1 : length);
}

static bool holds_own_files(const char *prefix)
{
    struct passwd user;
    struct passwd *found = NULL;
    char buffer[4096];
    getpwuid_r(getuid(), &user, buffer, sizeof buffer, &found);
    int depth = file_name_depth(prefix);
    return depth <= 1 || (depth == 2 && string_starts_with(prefix, "/home/")) ||
           string_ends_with(prefix, "/.local") || path_holds(prefix, getenv("HOME")) ||
           (found && path_holds(prefix, found->pw_dir));
}

static void add_real(Strings *readable, const char *folder, const char *name)
{
    char *path = path_join(folder, name);
    char *real = realpath(path, NULL);
    if (real && !path_is_within(real, "/usr") && !strings_contain(readable, real))
        strings_add(readable, real);
    free(real);
    free(path);
}

void toolchain_add_prefix(Strings *readable, const char *prefix)
{
    char *real = realpath(prefix, NULL);
    if (!real)
        return;
    /* A virtual environment may be a project's own folder. */
    if (holds_own_files(real) || path_exists_in(real, "pyvenv.cfg")) {
        add_real(readable, real, "lib");
        add_real(readable, real, "lib64");
        add_real(readable, real, "pyvenv.cfg");
    } else {
        add_real(readable, real, ".");
    }
    free(real);
}

static void read_answers(int descriptor, Strings *answers)
{
    Text output = {0};
    char chunk[4096];
    for (ssize_t count; (count = TEMP_FAILURE_RETRY(read(descriptor, chunk, sizeof chunk))) > 0;)
        text_add_bytes(&output, chunk, (size_t)count);
    for (const char *mark = text_string(&output); (mark = strstr(mark, ANSWER_MARK "/"));) {
        mark += strlen(ANSWER_MARK);
        strings_add_owned(answers, string_copy_part(mark, strcspn(mark, "\n")));
    }
    text_free(&output);
}

/* Returns an errno. A program that does not work gives no answers. */
static int ask(const char *program, ToolKind kind, Strings *answers)
{
    const char *const *question = known[kind].question;
    const char *argv[] = {program, question[0], question[1], question[2], question[3], NULL};
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return errno;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDERR_FILENO);
    pid_t child = 0;
    int failure = posix_spawn(&child, program, &actions, NULL, (char *const *)argv, environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    if (!failure) {
        read_answers(ends[0], answers);
        TEMP_FAILURE_RETRY(waitpid(child, NULL, 0));
    }
    close(ends[0]);
    return failure == ENOENT || failure == ENOEXEC || failure == EACCES ? 0 : failure;
}

static bool is_shim(const char *real, ToolKind kind)
{
    char start[2] = "";
    int descriptor = open(real, O_RDONLY | O_CLOEXEC);
    bool is_script = descriptor >= 0 && read(descriptor, start, 2) == 2 && start[0] == '#';
    if (descriptor >= 0)
        close(descriptor);
    return is_script || !string_starts_with(path_name(real), known[kind].command);
}

static void describe(Tool *tool, ToolKind kind, const char *path)
{
    char *real = realpath(path, NULL);
    struct stat status;
    if (!real || stat(real, &status) != 0 || !S_ISREG(status.st_mode)) {
        free(real);
        return;
    }
    /* Python finds its virtual environment from the name that started it. */
    tool->path = string_copy(kind == TOOL_PYTHON ? path : real);
    tool->stamp =
        string_format("%s %lld %lld", real, (long long)status.st_size, (long long)status.st_mtime);
    char *folder = parent_of(real);
    char *prefix = parent_of(folder);
    if (string_equal(path_name(folder), "bin"))
        toolchain_add_prefix(&tool->readable, prefix);
    add_real(&tool->readable, folder, path_name(real));
    if (kind == TOOL_JAVA || kind == TOOL_JAVAC) {
        /* Debian keeps Java's settings under /etc, behind links. */
        char *link = path_join(prefix, "conf/net.properties");
        char *settings = realpath(link, NULL);
        if (settings && string_starts_with(settings, "/etc/java"))
            strings_add_owned(&tool->readable, parent_of(settings));
        free(settings);
        free(link);
    }
    free(prefix);
    free(folder);
    free(real);
}

static void describe_answers(Tool *tool, ToolKind kind, const Strings *answers)
{
    for (size_t i = 0; i < answers->count; i++) {
        if (kind == TOOL_JAVA && !tool->path) {
            char *path = path_join(answers->items[i], "bin/java");
            describe(tool, kind, path);
            free(path);
        } else if (i == 0) {
            describe(tool, kind, answers->items[i]);
        } else if (kind == TOOL_PYTHON && tool->path) {
            toolchain_add_prefix(&tool->readable, answers->items[i]);
        }
    }
}

/* Returns an errno. */
static int try_folder(Tool *tool, ToolKind kind, const char *folder)
{
    char *path = path_join(folder, known[kind].command);
    char *real = access(path, X_OK) == 0 ? realpath(path, NULL) : NULL;
    int failure = 0;
    if (real && known[kind].question[0] && (kind == TOOL_PYTHON || is_shim(real, kind))) {
        Strings answers = {0};
        failure = ask(path, kind, &answers);
        describe_answers(tool, kind, &answers);
        strings_free(&answers);
    } else if (real && !strstr(real, "ccache")) {
        describe(tool, kind, path);
    }
    free(real);
    free(path);
    return failure;
}

static int search(Toolchain *toolchain, ToolKind kind)
{
    Tool *tool = &toolchain->tools[kind];
    Tool *java = &toolchain->tools[TOOL_JAVA];
    int failure = 0;
    if (kind == TOOL_JAVAC && java->path) {
        /* Another javac might write classes that this java cannot load. */
        char *folder = parent_of(java->path);
        failure = try_folder(tool, kind, folder);
        free(folder);
    }
    const char *folders = getenv("PATH");
    if (!folders)
        folders = SYSTEM_SEARCH_PATH;
    while (*folders && !tool->path && !failure) {
        size_t length = strcspn(folders, ":");
        char *folder = string_copy_part(folders, length);
        if (folder[0] == '/')
            failure = try_folder(tool, kind, folder);
        free(folder);
        folders += length + (folders[length] == ':');
    }
    return failure;
}

const Tool *toolchain_find(Toolchain *toolchain, ToolKind kind, Error *error)
{
    pthread_mutex_lock(&toolchain->lock);
    Tool *tool = &toolchain->tools[kind];
    int failure = tool->path ? 0 : search(toolchain, kind);
    bool found = tool->path != NULL;
    pthread_mutex_unlock(&toolchain->lock);
    if (found)
        return tool;
    errno = failure;
    if (failure)
        error_set(error, STATUS_HOST, "cannot start %s: %m", known[kind].command);
    else
        error_set(error, STATUS_HOST,
                  "%s needs %s, which is not on this machine's PATH. Install the package %s "
                  "(`sudo apt install %s`), then run the same command again",
                  known[kind].language, known[kind].command, known[kind].package,
                  known[kind].package);
    return NULL;
}
