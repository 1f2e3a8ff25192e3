/* What `referee doctor` found: one row for each thing that it tried. */
#pragma once

#include "base/memory.h"

typedef enum {
    TOPIC_SANDBOX,
    TOPIC_LIMITS,
    TOPIC_CLOCK,
    TOPIC_LANGUAGES,
    TOPIC_PROJECTS,
    TOPIC_COUNT
} Topic;

typedef enum {
    HEALTH_OK,
    HEALTH_LACKING, /* a tournament can run without it */
    HEALTH_FAILED,  /* none can */
} Health;

typedef struct {
    Topic topic;
    const char *name;
    Health health;
    char *detail; /* a few words */
    char *advice; /* what follows from a lack, and the fix; or NULL */
} HostRow;

typedef struct {
    LIST_OF(HostRow) rows; /* by topic */
    bool is_confined;      /* what was started, was started in the sandbox */
} HostReport;

/* `advice` may be an error's message, or NULL. The format is for the detail. */
void host_report_add(HostReport *report, Topic topic, const char *name, Health health,
                     const char *advice, const char *format, ...) PRINTF_LIKE(6);
bool host_report_can_run(const HostReport *report);
void host_report_free(HostReport *report);
