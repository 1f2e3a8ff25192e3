#include "player/guards.h"

#include <stdlib.h>
#include <unistd.h>

#include "os/files.h"
#include "os/host.h"
#include "player/guard_trial.h"
#include "player/other_users.h"
#include "player/path_modes.h"
#include "player/shortage.h"
#include "player/warden_client.h"
#include "tournament/folder_paths.h"
#include "warden/landlock.h"

typedef struct {
    const char *name, *purpose;
    Mechanism mechanism; /* that it comes from, at `level` or above */
    int level;
    GuardCheck check; /* that shows it to hold */
    const char *advice;
    const char *advice_with_filter; /* follows `advice` where the filter stands in */
    const char *part_of;            /* a guard whose absence already says it all */
    bool is_optional;               /* a run does not warn that the machine lacks it */
} GuardRow;

static const GuardRow rows[] = {
    {"landlock-files", "confines files and tracing", USES_LANDLOCK, LANDLOCK_WITH_FILES,
     CHECK_CANNOT_WRITE_BUILD,
     .advice = "This system has no Landlock that works; Linux has it from 5.13."},
    {"landlock-truncate", "guards truncation", USES_LANDLOCK, LANDLOCK_WITH_TRUNCATION,
     CHECK_CANNOT_TRUNCATE, "Landlock has no guard on truncating files here (Linux 6.2).",
     "The system-call filter stands in for it.", .part_of = "landlock-files"},
    {"landlock-signals", "keeps signals inside", USES_LANDLOCK, LANDLOCK_WITH_SIGNALS,
     CHECK_CANNOT_SIGNAL, "This kernel's Landlock lacks the guard on signals (Linux 6.12).",
     "The system-call filter stands in for it, so you need do nothing.",
     .part_of = "landlock-files"},
    {"seccomp", "allows only listed system calls", USES_FILTER, true, CHECK_HAS_NO_NETWORK,
     .advice = "This kernel lacks seccomp, so an engine can use the network and local services. "
               "Unless it has a user id of its own, it can also change the permissions of your "
               "files and disturb your other programs. Use another machine for entries that you do "
               "not trust."},
    {"seccomp-notify", "lets the warden judge single calls", USES_QUESTIONS, true,
     CHECK_WARDEN_ANSWERS,
     "Seccomp notification is not available here (some containers keep it for themselves), so an "
     "engine can read the machine's list of accounts and can bind no socket, and under Landlock "
     "chmod and touch do nothing in a build. If that matters, run outside the container.",
     .part_of = "seccomp"},
    {"limits", "keeps the limits on memory and processes", .check = CHECK_IS_MEASURED,
     .advice = "/proc does not show an engine's processes, so the limits on memory and processes "
               "are not kept. Mount /proc and run again."},
    {"own-user", "gives each engine a user id of its own", USES_OWN_USER, true, CHECK_IS_NOT_ROOT,
     "Engines run under your own user id, because only a root with all its powers can give them "
     "others. With Landlock you need do nothing.",
     .is_optional = true},
    {"schedstat", "tells how long an engine waited for a core", .check = CHECK_WAITS_ARE_COUNTED,
     .advice = "This kernel has no schedstat, so it does not say how long an engine waited for a "
               "core. Engines are billed their CPU time, and the time in which they are seen "
               "asleep; slow ones still lose."},
};

/* What no tournament can do without, whichever guards provide it. */
static const struct {
    GuardCheck check;
    bool is_of_scratch;
    const char *trouble;
} needs[] = {
    {CHECK_READS_OWN_BUILD, false, "cannot read its own files"},
    {CHECK_RUNS_OWN_BUILD, false, "cannot run its own program"},
    {CHECK_CANNOT_WRITE_BUILD, false, "can change its own build"},
    {CHECK_CANNOT_READ_RESULTS, false, "can read the others' files"},
    {CHECK_WRITES_SCRATCH, true, "cannot write its scratch files"},
    {CHECK_CANNOT_READ_SCRATCH, true, "can read the others' scratch files"},
};

typedef struct {
    Mechanisms claimed, used;
    char *place; /* where the trial's store was, or NULL for $TMPDIR */
    bool has_finished;
    Findings findings;
} Outcome;

static bool is_in(const Mechanisms *mechanisms, const GuardRow *row)
{
    return mechanisms->level[row->mechanism] >= row->level;
}

/* As near to the builds as we can be without changing a folder of the user's. */
static char *choose_place(const GuardedPaths *paths, const Mechanisms *mechanisms)
{
    if (!paths->results || paths->is_dry_run)
        return NULL;
    bool relies_on_modes = mechanisms_rely_on_modes(mechanisms);
    bool is_closed = relies_on_modes && !other_users_may_look(paths->results);
    char *wanted = path_join(paths->results, is_closed         ? ".."
                                             : relies_on_modes ? "."
                                                               : BUILDS_FOLDER);
    char *place = nearest_existing_folder(wanted);
    free(wanted);
    if (place && (folder_that_holds(&paths->classes, place) ||
                  (relies_on_modes && !other_users_may(place, X_OK))))
        string_replace(&place, NULL);
    return place;
}

/* One that is in use, and either stopped the probe from starting or did not stop the probe. */
static Mechanism find_failing(const Outcome *outcome)
{
    for (size_t i = 0; outcome->has_finished && i < COUNT_OF(rows); i++)
        if (rows[i].mechanism && is_in(&outcome->used, &rows[i]) &&
            outcome->findings.checks[rows[i].check] != CHECK_PASSED)
            return rows[i].mechanism;
    return outcome->findings.rejected;
}

static bool explain_failed_start(const Outcome *outcome, Error *error)
{
    Error cause = *error;
    Error lack;
    Demand demand = demand_of_game(PROBE_MEMORY, ANY_CORE);
    demand.amounts[RESOURCE_CORE] = 0; /* a busy core only makes the probe slow */
    demand.folder = outcome->place;
    return fail_host(error, "cannot start a confined program (%.400s): %.500s", cause.message,
                     shortage_is_found(&demand, &lack)
                         ? lack.message
                         : "check that $TMPDIR and the results are on a disk of Linux's own. If "
                           "you trust every entry, add --no-sandbox");
}

static bool has_passed(const Outcome *outcome)
{
    bool has_all = outcome->findings.checks[CHECK_IS_MEASURED] == CHECK_PASSED;
    for (size_t i = 0; i < COUNT_OF(needs); i++)
        has_all &= outcome->findings.checks[needs[i].check] == CHECK_PASSED;
    return has_all;
}

/* No single failure is believed: a fork or an open may fail for a moment, and the folder would then
 * lack a guard for good. */
static bool try_until_all_hold(const GuardedPaths *paths, Outcome *outcome, Error *error)
{
    enum { FAILURES_TO_BELIEVE = 3 };
    int failures[MECHANISM_COUNT] = {0}; /* under NO_MECHANISM, those of any other cause */
    outcome->used = outcome->claimed = mechanisms_claimed();
    if (access(temporary_directory(), W_OK | X_OK) != 0)
        return fail_host(error, "cannot write in %s: %m. Set TMPDIR to another folder",
                         temporary_directory());
    while (mechanisms_can_confine(&outcome->used)) {
        free(outcome->place);
        outcome->place = choose_place(paths, &outcome->used);
        outcome->has_finished =
            guard_trial_run(&outcome->used, outcome->place, &outcome->findings, error);
        Mechanism failing = find_failing(outcome);
        if (!failing && has_passed(outcome))
            return true;
        if (++failures[failing] < FAILURES_TO_BELIEVE)
            continue;
        if (!failing)
            return outcome->has_finished || explain_failed_start(outcome, error);
        mechanisms_step_down(&outcome->used, failing);
        failures[failing] = 0;
    }
    outcome->has_finished = false;
    return fail_host(error, "this system cannot confine an engine's files, because Landlock is "
                            "missing or turned off. Use Linux 5.13 or later with Landlock on, or "
                            "run as root for a weaker sandbox, though not in a rootless container. "
                            "If you trust every entry, add --no-sandbox");
}

static bool check_needs(const Outcome *outcome, Error *error)
{
    for (size_t i = 0; i < COUNT_OF(needs); i++) {
        int result = outcome->findings.checks[needs[i].check];
        const char *place = needs[i].is_of_scratch ? NULL : outcome->place;
        if (result != CHECK_PASSED)
            return fail_host(
                error,
                "in %s a confined engine %s%s%s. That happens on a noexec mount, and on "
                "a folder that is shared with Windows or macOS. %s a folder on a disk "
                "of Linux's own",
                place ? place : temporary_directory(), needs[i].trouble, result > 0 ? ": " : "",
                result > 0 ? strerror(result) : "",
                place ? "Keep the results, with --out, in" : "Set TMPDIR to");
    }
    return true;
}

static char *advice_on(const GuardRow *row, const Outcome *outcome, const GuardedPaths *paths)
{
    bool is_used = is_in(&outcome->used, row);
    if (is_used && !outcome->has_finished && row->check != CHECK_WAITS_ARE_COUNTED)
        return string_copy("It was not tried, because no confined program could be started.");
    Text advice = {0};
    if (!is_used && is_in(&outcome->claimed, row))
        text_format(&advice, "The guard %s failed its trial, and is turned off. ", row->name);
    text_add(&advice, row->advice);
    if (row->advice_with_filter && outcome->used.level[USES_FILTER])
        text_format(&advice, " %s", row->advice_with_filter);
    if (row->check == CHECK_CANNOT_WRITE_BUILD && mechanisms_rely_on_modes(&outcome->used))
        path_modes_add_notes(paths, &advice);
    return text_take(&advice);
}

static void list_guards(const GuardedPaths *paths, const Outcome *outcome, Guards *guards)
{
    Text warning = {0};
    for (const GuardRow *row = rows; row < rows + COUNT_OF(rows); row++) {
        bool needs_sandbox = row->check != CHECK_WAITS_ARE_COUNTED;
        if (needs_sandbox && paths->is_unconfined)
            continue;
        bool holds = is_in(&outcome->used, row) && (outcome->has_finished || !needs_sandbox) &&
                     outcome->findings.checks[row->check] == CHECK_PASSED;
        bool is_implied = !holds && row->part_of && !guards_hold(guards, row->part_of);
        char *advice = NULL;
        if (!holds)
            advice = is_implied ? string_format("It needs %s.", row->part_of)
                                : advice_on(row, outcome, paths);
        LIST_ADD(&guards->all, (Guard){row->name, row->purpose, holds, advice});
        if (!holds && !is_implied && (!row->is_optional || is_in(&outcome->claimed, row)))
            text_format(&warning, "%s%s", warning.length ? " " : "", advice);
    }
    if (!paths->is_unconfined && !host_allows_stack_of(STACK_BYTES))
        text_format(&warning,
                    "%s`ulimit -Hs` allows engines less than their stack of %s. Play stops if one "
                    "overflows it, so use a shell where that limit is not lowered.",
                    warning.length ? " " : "", size_label(STACK_BYTES).text);
    if (warning.length)
        guards->warning = text_take(&warning);
}

static bool try_sandbox(const GuardedPaths *paths, Outcome *outcome, Error *error)
{
    /* The guards are still worth trying, but not among files that engines may read. */
    if (!guarded_paths_check(paths, error)) {
        Error ignored;
        try_until_all_hold(&(GuardedPaths){0}, outcome, &ignored);
        return false;
    }
    if (!try_until_all_hold(paths, outcome, error))
        return false;
    wardens_use(&outcome->used);
    return (!wardens_rely_on_modes() || path_modes_check(paths, error)) &&
           check_needs(outcome, error);
}

bool guards_try(const GuardedPaths *paths, Guards *guards, Error *error)
{
    *guards = (Guards){0};
    Outcome outcome = {0};
    bool can_run = paths->is_unconfined || try_sandbox(paths, &outcome, error);
    outcome.findings.checks[CHECK_WAITS_ARE_COUNTED] =
        host_counts_waiting() ? CHECK_PASSED : CHECK_FAILED;
    list_guards(paths, &outcome, guards);
    free(outcome.place);
    return can_run;
}

bool guards_hold(const Guards *guards, const char *name)
{
    for (size_t i = 0; i < guards->all.count; i++)
        if (string_equal(guards->all.items[i].name, name))
            return guards->all.items[i].holds;
    return false;
}

void guards_free(Guards *guards)
{
    for (size_t i = 0; i < guards->all.count; i++)
        free(guards->all.items[i].advice);
    free(guards->all.items);
    free(guards->warning);
    *guards = (Guards){0};
}
