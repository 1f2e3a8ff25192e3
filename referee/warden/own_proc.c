#include "warden/own_proc.h"

#include <fcntl.h>
#include <linux/openat2.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/memory.h"
#include "os/files.h"
#include "os/proc_file.h"
#include "warden/account.h"

static pid_t process_of(pid_t thread)
{
    Text status = {0};
    proc_read(proc_path(thread, "status").text, &status);
    pid_t process = (pid_t)proc_field(&status, "\nTgid:");
    text_free(&status);
    return process;
}

/* The caller's own folder that `path` is in, and what follows it in `path`. NULL if there is none.
 */
static const char *split_path(const char *path, pid_t thread, ProcPath *folder)
{
    pid_t process = process_of(thread);
    char by_number[32];
    char task[32];
    snprintf(by_number, sizeof by_number, "/proc/%d", process);
    snprintf(task, sizeof task, "task/%d", thread);
    const char *const spellings[][2] = {
        {"/proc/self", ""}, {by_number, ""}, {"/proc/thread-self", task}};
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        if (path_is_within(path, spellings[i][0])) {
            *folder = proc_path(process, spellings[i][1]);
            const char *rest = path + strlen(spellings[i][0]);
            rest += strspn(rest, "/");
            return *rest ? rest : ".";
        }
    }
    return NULL;
}

/* Its links, such as `root` and `fd/3`, lead elsewhere, and so are Landlock's to judge. */
static int open_beneath(const char *folder_path, const char *name, int flags)
{
    int folder = open(folder_path, O_PATH | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0)
        return -1;
    struct open_how how = {.flags = O_RDONLY | O_CLOEXEC | (flags & (O_DIRECTORY | O_NONBLOCK)),
                           .resolve = RESOLVE_BENEATH | RESOLVE_NO_SYMLINKS | RESOLVE_NO_XDEV};
    /* Some of these files tell more to whoever opened them with root's powers. */
    int file = account_set_powers_aside(true)
                   ? (int)syscall(SYS_openat2, folder, name, &how, sizeof how)
                   : -1;
    account_set_powers_aside(false);
    close(folder);
    return file;
}

int own_proc_open(const Caller *caller, uint64_t path_address, int flags)
{
    char path[128] = "";
    if (caller_read(caller, path_address, path, sizeof path) <= 0 ||
        !memchr(path, '\0', sizeof path) || !string_starts_with(path, "/proc/"))
        return GO_AHEAD;
    ProcPath folder;
    const char *name = split_path(path, caller->thread, &folder);
    int file = name ? open_beneath(folder.text, name, flags) : -1;
    if (file < 0)
        return GO_AHEAD;
    int answer = caller_return_descriptor(caller, file, flags);
    close(file);
    return answer;
}
