#include "os/process_tree.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "os/proc_file.h"

typedef struct {
    pid_t pid, parent;
} ParentLink;

typedef LIST_OF(ParentLink) ParentLinks;

static bool has_vanished(void)
{
    return errno == ENOENT || errno == ESRCH;
}

/* A process that changes parents while we look can show up twice. */
static void add_once(Pids *pids, pid_t pid)
{
    for (size_t i = 0; i < pids->count; i++)
        if (pids->items[i] == pid)
            return;
    LIST_ADD(pids, pid);
}

static void add_listed(const char *list, Pids *pids)
{
    char *rest = NULL;
    for (long pid = strtol(list, &rest, 10); pid > 0; pid = strtol(rest, &rest, 10))
        add_once(pids, (pid_t)pid);
}

/* Each thread has children of its own. */
static bool add_children(pid_t parent, Pids *pids, Text *buffer)
{
    DIR *threads = opendir(proc_path(parent, "task").text);
    if (!threads)
        return has_vanished();
    bool complete = true;
    for (int thread = proc_next_number(threads); thread >= 0; thread = proc_next_number(threads)) {
        char name[32];
        snprintf(name, sizeof name, "task/%d/children", thread);
        if (proc_read(proc_path(parent, name).text, buffer))
            add_listed(text_string(buffer), pids);
        else if (!has_vanished())
            complete = false;
    }
    closedir(threads);
    return complete;
}

bool process_tree_list(pid_t ancestor, Pids *descendants)
{
    static _Atomic bool lists_children;
    lists_children = lists_children || access("/proc/thread-self/children", R_OK) == 0;
    if (!lists_children)
        return process_tree_search(ancestor, descendants);
    descendants->count = 0;
    Text buffer = {0};
    bool complete = add_children(ancestor, descendants, &buffer);
    for (size_t i = 0; complete && i < descendants->count; i++)
        complete = add_children(descendants->items[i], descendants, &buffer);
    text_free(&buffer);
    return complete;
}

static bool read_parent_links(ParentLinks *links)
{
    DIR *processes = opendir("/proc");
    if (!processes)
        return false;
    Text status = {0};
    bool complete = true;
    for (int pid = proc_next_number(processes); pid >= 0; pid = proc_next_number(processes)) {
        if (proc_read(proc_path(pid, "status").text, &status))
            LIST_ADD(links, (ParentLink){pid, (pid_t)proc_field(&status, "\nPPid:")});
        else if (errno == EMFILE || errno == ENFILE || errno == ENOMEM)
            complete = false;
    }
    text_free(&status);
    closedir(processes);
    return complete && links->count > 0;
}

static void add_known_children(const ParentLinks *links, pid_t parent, Pids *pids)
{
    for (size_t i = 0; i < links->count; i++)
        if (links->items[i].parent == parent)
            add_once(pids, links->items[i].pid);
}

bool process_tree_search(pid_t ancestor, Pids *descendants)
{
    ParentLinks links = {0};
    bool complete = read_parent_links(&links);
    descendants->count = 0;
    add_known_children(&links, ancestor, descendants);
    for (size_t i = 0; i < descendants->count; i++)
        add_known_children(&links, descendants->items[i], descendants);
    free(links.items);
    return complete;
}
