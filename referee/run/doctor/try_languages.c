#include "run/doctor/try_languages.h"

#include <stdlib.h>

#include "builder/build_queue.h"
#include "builder/search_path.h"
#include "builder/toolchain.h"
#include "os/host.h"

typedef struct {
    BuildQueue *queue;
    Toolchain *toolchain;
    HostReport *report;
    const Language *next;
    int running;
    bool is_over;
} LanguageRound;

/* Adds a row for the first that is lacking. */
static bool has_tools(LanguageRound *round, Topic topic, const char *name, ToolSet tools)
{
    for (ToolKind kind = 0; kind < TOOL_COUNT; kind++) {
        Error lack;
        if (!(tools & TOOL_BIT(kind)) || toolchain_find(round->toolchain, kind, &lack))
            continue;
        char *dud = search_path_find(tool_command(kind));
        if (dud)
            host_report_add(round->report, topic, name, HEALTH_LACKING, lack.message, "%s", dud);
        else
            host_report_add(round->report, topic, name, HEALTH_LACKING, NULL,
                            "no %s on PATH: sudo apt install %s", tool_command(kind),
                            tool_package(kind));
        free(dud);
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
    for (; round->next->name && round->running < host_usable_cores(); round->next++) {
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
    look_for_project_tools(&round);
    round.queue = build_queue_open(&loop->uv, store, settings, 1, on_tried, &round);
    build_queue_set_options(round.queue, &(BuildOptions){.classes = *classes});
    start_more(&round);
    bool is_tried = event_loop_wait(loop, &round.is_over, error);
    build_queue_close(round.queue);
    toolchain_close(round.toolchain);
    return is_tried;
}
