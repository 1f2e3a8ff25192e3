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
} LanguageTrials;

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
        host_report_add(report, topic, name, HEALTH_LACKING, NULL, "%s is not on PATH: add %.*s",
                        command, (int)(path_name(installed) - installed - 1), installed);
    else
        host_report_add(report, topic, name, HEALTH_LACKING, NULL, "no %s: sudo apt install %s",
                        command, tool_package(tool));
    free(installed);
}

/* Adds a row for the first that is lacking. */
static bool has_tools(LanguageTrials *trials, Topic topic, const char *name, ToolSet tools)
{
    Error lack;
    for (ToolKind kind = 0; kind < TOOL_COUNT; kind++)
        if ((tools & TOOL_BIT(kind)) && !toolchain_find(trials->toolchain, kind, &lack)) {
            add_lack(trials->report, topic, name, kind, &lack);
            return false;
        }
    return true;
}

/* `failure` may be NULL. */
static void add_row(LanguageTrials *trials, Topic topic, const char *name, ToolKind tool,
                    const Error *failure)
{
    char *path = toolchain_paths(trials->toolchain, TOOL_BIT(tool));
    host_report_add(trials->report, topic, name, failure ? HEALTH_LACKING : HEALTH_OK,
                    failure ? failure->message : NULL, "%s", path);
    free(path);
}

static void start_more(LanguageTrials *trials)
{
    for (; trials->next->name && trials->running < trials->jobs; trials->next++) {
        const Language *language = trials->next;
        if (language->sample && has_tools(trials, TOPIC_LANGUAGES, tool_language(language->tool),
                                          language->to_run | language->to_build)) {
            trials->running++;
            build_queue_try_language(trials->queue, language);
        }
    }
    trials->is_over = trials->running == 0;
}

static void on_tried(void *owner, const Entry *entry, Program *program, const Error *error)
{
    LanguageTrials *trials = owner;
    ToolKind tool = language_named(entry->name)->tool;
    add_row(trials, TOPIC_LANGUAGES, tool_language(tool), tool, error);
    if (program)
        program_free(program);
    trials->running--;
    start_more(trials);
}

static void look_for_project_tools(LanguageTrials *trials)
{
    ToolSet of_languages = 0;
    for (const Language *language = all_languages; language->name; language++)
        of_languages |= language->to_run | language->to_build;
    for (ToolKind kind = 0; kind < TOOL_COUNT; kind++)
        if (!(of_languages & TOOL_BIT(kind)) &&
            has_tools(trials, TOPIC_PROJECTS, tool_command(kind), TOOL_BIT(kind)))
            add_row(trials, TOPIC_PROJECTS, tool_command(kind), kind, NULL);
}

bool try_languages(EventLoop *loop, const Settings *settings, const char *store,
                   const Words *classes, HostReport *report, Error *error)
{
    LanguageTrials trials = {
        .toolchain = toolchain_open(), .report = report, .next = all_languages};
    /* Under a low limit, one sample must not fail for what another has taken. */
    Demand demand = demand_of_build(settings->memory, store);
    trials.jobs = shortage_is_possible(&demand, host_usable_cores()) ? 1 : host_usable_cores();
    look_for_project_tools(&trials);
    trials.queue = build_queue_open(&loop->uv, store, settings, 1, on_tried, &trials);
    build_queue_set_options(trials.queue, &(BuildOptions){.classes = *classes});
    start_more(&trials);
    bool is_tried = event_loop_wait(loop, &trials.is_over, error);
    build_queue_close(trials.queue);
    toolchain_close(trials.toolchain);
    return is_tried;
}
