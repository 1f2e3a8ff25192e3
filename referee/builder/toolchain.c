#include "builder/toolchain.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/unicode.h"
#include "builder/installation.h"
#include "builder/search_path.h"
#include "os/files.h"
#include "player/other_users.h"
#include "player/warden_client.h"
#include "submission/file_name.h"

struct Toolchain {
    pthread_mutex_t lock;
    Tool tools[TOOL_COUNT];
};

#define ANSWER_MARK "home = "

typedef enum {
    ANSWERS_ITS_PATH, /* on a line with ANSWER_MARK, and then any other place that it uses */
    ANSWERS_ITS_HOME, /* on such a line: the folder above its `bin` */
    ANSWERS_ONLY_ITS_HOME,
} Answers;

/* A version manager's shim cannot run confined, so we ask it where the real tool is. */
static const struct {
    const char *command, *language, *package;
    const char *question[4];
    Answers answers;
    bool is_always_asked;
    ToolSet comes_with; /* another of its name might not fit this tool */
    const char *environment;
} known[TOOL_COUNT] = {
    [TOOL_PYTHON] = {"python3",
                     "Python",
                     "python3",
                     {"-I", "-c",
                      "import sys\n"
                      "for path in sys.executable, sys.prefix, sys.base_prefix:\n"
                      "    print('" ANSWER_MARK "' + path)"},
                     /* A set of strings then has one order, in an engine and in the rules. */
                     .environment = "PYTHONHASHSEED=0",
                     .is_always_asked = true},
    [TOOL_SBCL] = {"sbcl", "Lisp", "sbcl",
                   .question = {"--no-userinit", "--non-interactive", "--eval",
                                "(format t \"" ANSWER_MARK "~a~%\" sb-ext:*runtime-pathname*)"}},
    [TOOL_NODE] = {"node", "JavaScript", "nodejs",
                   .question = {"-p", "'" ANSWER_MARK "' + process.execPath"}},
    [TOOL_JAVA] = {"java",
                   "Java",
                   "default-jdk-headless",
                   {"-XshowSettings", "-version"},
                   .answers = ANSWERS_ITS_HOME},
    [TOOL_JAVAC] = {"javac", "Java", "default-jdk-headless", .comes_with = TOOL_BIT(TOOL_JAVA)},
    [TOOL_CC] = {"gcc", "C", .package = "gcc"},
    [TOOL_CXX] = {"g++", "C++", .package = "g++"},
    [TOOL_MAKE] = {"make", "a Makefile", "make", .environment = "MAKEFLAGS= MAKELEVEL="},
    [TOOL_CMAKE] = {"cmake", "a CMakeLists.txt", "cmake",
                    .environment = "CMAKE_POLICY_VERSION_MINIMUM=3.5"},
    [TOOL_RUSTC] = {"rustc",
                    "Rust",
                    "rustc",
                    {"--print", "sysroot"},
                    ANSWERS_ONLY_ITS_HOME,
                    .is_always_asked = true},
    [TOOL_CARGO] = {"cargo", "a Cargo.toml", "cargo", .comes_with = TOOL_BIT(TOOL_RUSTC),
                    .environment = "CARGO_NET_OFFLINE=true CARGO_BUILD_JOBS=2"},
    [TOOL_GO] =
        {"go",
         "Go",
         "golang-go",
         {"env", "GOROOT"},
         ANSWERS_ONLY_ITS_HOME,
         .is_always_asked = true,
         .environment =
             "GOPROXY=off GOTOOLCHAIN=local GOWORK=off GOMAXPROCS=2 GOFLAGS=-buildvcs=false"},
};

void tool_add_environment(ToolKind kind, Strings *environment)
{
    Strings variables = words_split(known[kind].environment);
    strings_add_all(environment, &variables);
    strings_free(&variables);
    const char *sbcl_home = getenv("SBCL_HOME");
    if (kind == TOOL_SBCL && sbcl_home)
        strings_add_owned(environment, string_format("SBCL_HOME=%s", sbcl_home));
}

const char *tool_command(ToolKind kind)
{
    return known[kind].command;
}

const char *tool_language(ToolKind kind)
{
    return known[kind].language;
}

const char *tool_package(ToolKind kind)
{
    return known[kind].package;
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
        free(toolchain->tools[kind].dud);
        strings_free(&toolchain->tools[kind].readable);
    }
    pthread_mutex_destroy(&toolchain->lock);
    free(toolchain);
}

static Strings answers_in(const char *output, ToolKind kind)
{
    const char *mark = known[kind].answers == ANSWERS_ONLY_ITS_HOME ? "\n" : ANSWER_MARK;
    char *lines = string_format("\n%s", output);
    Strings answers = {0};
    for (const char *found = lines; (found = strstr(found, mark));) {
        found += strlen(mark);
        if (*found == '/')
            strings_add_owned(&answers, string_copy_part(found, strcspn(found, "\n")));
    }
    free(lines);
    return answers;
}

static void read_to_end(int descriptor, Text *output)
{
    char chunk[4096];
    for (ssize_t count; (count = TEMP_FAILURE_RETRY(read(descriptor, chunk, sizeof chunk))) > 0;)
        text_add_bytes(output, chunk, (size_t)count);
}

/* Returns an errno. A program that does not work gives no answers. */
static int ask(const char *program, ToolKind kind, Text *output)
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
        read_to_end(ends[0], output);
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
    installation_add_known(&tool->readable, real);
    free(real);
}

static void describe_answers(Tool *tool, ToolKind kind, const Strings *answers)
{
    for (size_t i = 0; i < answers->count; i++) {
        if (known[kind].answers != ANSWERS_ITS_PATH && !tool->path) {
            char *path = string_format("%s/bin/%s", answers->items[i], known[kind].command);
            describe(tool, kind, path);
            free(path);
        } else if (i == 0) {
            describe(tool, kind, answers->items[i]);
        } else if (kind == TOOL_PYTHON && tool->path) {
            installation_add_prefix(&tool->readable, answers->items[i]);
        }
    }
}

static char *describe_dud(const char *path, const char *output)
{
    enum { MAX_QUOTED_BYTES = 300 };
    output += strspn(output, " \n");
    Text dud = {0};
    text_format(&dud, "%s does not work", path);
    if (*output) {
        text_add(&dud, ": \"");
        text_add_clean(&dud, output, utf8_fit(output, strcspn(output, "\n"), MAX_QUOTED_BYTES));
        text_add_char(&dud, '"');
    }
    return text_take(&dud);
}

/* Engines that are other users cannot run a Python that lies in root's home. */
static void pass_over_if_closed(Tool *tool)
{
    static const char INSTEAD[] = "Move it to a place such as /opt";
    Error why;
    bool is_open = other_users_check(tool->path, X_OK, tool->path, INSTEAD, &why);
    for (size_t i = 0; is_open && i < tool->readable.count; i++)
        is_open = other_users_check(tool->readable.items[i], R_OK, tool->path, INSTEAD, &why);
    if (is_open)
        return;
    string_replace(&tool->dud, why.message);
    string_replace(&tool->path, NULL);
    string_replace(&tool->stamp, NULL);
    strings_free(&tool->readable);
}

/* Returns an errno. */
static int try_folder(Tool *tool, ToolKind kind, const char *folder)
{
    char *path = path_join(folder, known[kind].command);
    char *real = access(path, X_OK) == 0 ? realpath(path, NULL) : NULL;
    int failure = 0;
    if (real && known[kind].question[0] && (known[kind].is_always_asked || is_shim(real, kind))) {
        Text output = {0};
        failure = ask(path, kind, &output);
        Strings answers = answers_in(text_string(&output), kind);
        describe_answers(tool, kind, &answers);
        if (!tool->path && !tool->dud)
            tool->dud = describe_dud(path, text_string(&output));
        strings_free(&answers);
        text_free(&output);
    } else if (real && !strstr(real, "ccache")) {
        describe(tool, kind, path);
    }
    if (real && tool->path && wardens_rely_on_modes())
        pass_over_if_closed(tool);
    free(real);
    free(path);
    return failure;
}

static int search_path(Tool *tool, ToolKind kind)
{
    Strings folders = search_path_folders(getenv("PATH"));
    int failure = 0;
    for (size_t i = 0; i < folders.count && !tool->path && !failure; i++)
        failure = try_folder(tool, kind, folders.items[i]);
    strings_free(&folders);
    return failure;
}

static int search_beside(Toolchain *toolchain, ToolKind kind, ToolKind other_kind)
{
    Tool *other = &toolchain->tools[other_kind];
    int failure = search_path(other, other_kind);
    if (!other->path)
        return failure;
    char *folder = folder_above(other->path);
    failure = try_folder(&toolchain->tools[kind], kind, folder);
    free(folder);
    return failure;
}

static int search(Toolchain *toolchain, ToolKind kind)
{
    int failure = 0;
    for (ToolKind other = 0; other < TOOL_COUNT; other++)
        if (known[kind].comes_with & TOOL_BIT(other))
            failure = search_beside(toolchain, kind, other);
    return failure ? failure : search_path(&toolchain->tools[kind], kind);
}

static void explain_lack(const Tool *tool, ToolKind kind, int failure, Error *error)
{
    if (failure) {
        error_set(error, STATUS_HOST, "cannot start %s: %s", known[kind].command,
                  strerror(failure));
        return;
    }
    error_set(error, STATUS_HOST,
              "%s needs %s, %s%s. %s the package %s (`sudo apt install %s`), then run the same "
              "command again",
              known[kind].language, known[kind].command,
              tool->dud ? "but " : "which is not on this machine's PATH",
              tool->dud ? tool->dud : "", tool->dud ? "Repair that, or install" : "Install",
              known[kind].package, known[kind].package);
    error->lacking_tool = known[kind].command;
}

const Tool *toolchain_find(Toolchain *toolchain, ToolKind kind, Error *error)
{
    pthread_mutex_lock(&toolchain->lock);
    Tool *tool = &toolchain->tools[kind];
    string_replace(&tool->dud, NULL);
    int failure = tool->path ? 0 : search(toolchain, kind);
    bool found = tool->path != NULL;
    if (!found)
        explain_lack(tool, kind, failure, error);
    pthread_mutex_unlock(&toolchain->lock);
    return found ? tool : NULL;
}

char *toolchain_paths(Toolchain *toolchain, ToolSet tools)
{
    Text paths = {0};
    for (ToolKind kind = 0; kind < TOOL_COUNT; kind++) {
        Error ignored;
        const Tool *tool =
            tools & TOOL_BIT(kind) ? toolchain_find(toolchain, kind, &ignored) : NULL;
        if (tool)
            text_format(&paths, "%s%s", paths.length ? " and " : "", tool->path);
    }
    return text_take(&paths);
}
