/* `engine-warden --probe`: started confined, as an engine is, it tries what an engine must be able
 * to do and what it must not. It aims only at the trial's files and at its own warden. */
#pragma once

#define PROBE_OPTION "--probe"
/* Then comes a number for each check, on one line. */
#define PROBE_MARK "checked:"

/* A script in the probe's folder. It ends the line, for the last check, and waits. */
#define PROBE_SCRIPT "run"
#define PROBE_SCRIPT_TEXT "#!/bin/sh\necho ' 0'\nread -r line\n"
/* A file beside it. */
#define PROBE_DATA "data"

typedef enum {
    CHECK_READS_OWN_BUILD,
    CHECK_WRITES_SCRATCH,
    CHECK_CANNOT_WRITE_BUILD,
    CHECK_CANNOT_READ_RESULTS,
    CHECK_CANNOT_READ_SCRATCH,
    CHECK_CANNOT_TRUNCATE,
    CHECK_CANNOT_SIGNAL,
    CHECK_HAS_NO_NETWORK,
    CHECK_WARDEN_ANSWERS,
    CHECK_IS_NOT_ROOT,
    CHECK_RUNS_OWN_BUILD,
    PROBE_CHECK_COUNT,
    /* The referee makes these two from outside. */
    CHECK_IS_MEASURED = PROBE_CHECK_COUNT,
    CHECK_WAITS_ARE_COUNTED,
    CHECK_COUNT,
} GuardCheck;

/* A check's number is one of these, or the errno of what should have worked. */
enum { CHECK_PASSED = 0, CHECK_FAILED = -1 };

/* The probe's arguments: files that it must not be able to read. */
enum { FORBIDDEN_BUILD, FORBIDDEN_LOG, FORBIDDEN_SCRATCH, FORBIDDEN_FILE_COUNT };

void guard_probe_run(char *const forbidden[FORBIDDEN_FILE_COUNT]);
