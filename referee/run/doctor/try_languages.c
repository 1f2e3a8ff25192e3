#include "run/doctor/try_languages.h"

#include <stdlib.h>

#include "builder/build_queue.h"
#include "builder/search_path.h"
#include "builder/toolchain.h"
#include "os/files.h"
#include "os/host.h"
#include "player/shortage.h"

typedef struct {
    BuildQueue *queue;
    Toolchain *toolchain;
    HostReport *report;
    const Language *next;
    int running, jobs;
    bool is_over;
} LanguageRound;

static bool is_on_path(const char *command)
{
    Strings folders = search_path_folders(getenv("PATH"));
    bool is_there = false;
    for (size_t i = 0; i < folders.count; i++)
        is_there |= path_exists_in(folders.items[i], command);
    strings_free(&folders);
    return is_there;
}

static void add_lack(HostReport *report, Topic topic, const char *name, ToolKind tool,
                     const Error *lack)
{
    const char *command = tool_command(tool);
    char *installed = search_path_find(command);
    if (is_on_path(command))
        host_report_add(report, topic, name, HEALTH_LACKING, lack->message, "%s cannot be used",
                        command);
    else if (installed)
        host_report_add(report, topic, name, HEALTH_LACKING, NULL, "add the folder of %s to PATH",
                        installed);
    else
        host_report_add(report, topic, name, HEALTH_LACKING, NULL, "no %s: sudo apt install %s",
                        command, tool_package(tool));
    free(installed);
}

/* Adds a row for the first that is lacking. */
static bool has_tools(LanguageRound *round, Topic topic, const char *name, ToolSet tools)
{
    Error lack;
    for (ToolKind kind = 0; kind < TOOL_COUNT; kind++)
        if ((tools & TOOL_BIT(kind)) && !toolchain_find(round->toolchain, kind, &lack)) {
            add_lack(round->report, topic, name, kind, &lack);
            return false;
        }
    return true;
}

/* `failure` may be NULL. */
static void add_row(LanguageRound *round, Topic topic, const char *name, ToolKind tool,
                    const Error *failure)
{
    char *path = toolchain_paths(round->toolchain, TOOL_BIT(tool));
    host_report_add(round->report, topic, name, failure ? HEALTH_LACKING : HEALTH_OK,
                    failure ? failure->message : NULL, "%s", path);
    free(path);
}

static void start_more(LanguageRound *round)
{
    for (; round->next->name && round->running < round->jobs; round->next++) {
        const Language *language = round->next;
        if (language->sample && has_tools(round, TOPIC_LANGUAGES, tool_language(language->tool),
                                          language->to_run | language->to_build)) {
            round->running++;
            build_queue_try_language(round->queue, language);
        }
    }
    round->is_over = round->running == 0;
}

static void on_tried(void *owner, const Entry *entry, Program *program, const Error *error)
{
    LanguageRound *round = owner;
    ToolKind tool = language_named(entry->name)->tool;
    add_row(round, TOPIC_LANGUAGES, tool_language(tool), tool, error);
    if (program)
        program_free(program);
    round->running--;
    start_more(round);
}

static void look_for_project_tools(LanguageRound *round)
{
    ToolSet of_languages = 0;
    for (const Language *language = all_languages; language->name; language++)
        of_languages |= language->to_run | language->to_build;
    for (ToolKind kind = 0; kind < TOOL_COUNT; kind++)
        if (!(of_languages & TOOL_BIT(kind)) &&
            has_tools(round, TOPIC_PROJECTS, tool_command(kind), TOOL_BIT(kind)))
            add_row(round, TOPIC_PROJECTS, tool_command(kind), kind, NULL);
}

bool try_languages(EventLoop *loop, const Settings *settings, const char *store,
                   const Words *classes, HostReport *report, Error *error)
{
    LanguageRound round = {.toolchain = toolchain_open(), .report = report, .next = all_languages};
    /* Under a low limit, one sample must not fail for what another has taken. */
    Demand demand = demand_of_build(settings->memory, store);
    round.jobs = shortage_is_possible(&demand, host_usable_cores()) ? 1 : host_usable_cores();
    look_for_project_tools(&round);
    round.queue = build_queue_open(&loop->uv, store, settings, 1, on_tried, &round);
    build_queue_set_options(round.queue, &(BuildOptions){.classes = *classes});
    start_more(&round);
    bool is_tried = event_loop_wait(loop, &round.is_over, error);
    build_queue_close(round.queue);
    toolchain_close(round.toolchain);
    return is_tried;
}
