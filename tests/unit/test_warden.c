/* The warden through its client, with shell commands for programs. */

#include <errno.h>
#include <fcntl.h>
#include <linux/capability.h>
#include <sched.h>
#include <seccomp.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "os/files.h"
#include "os/process_tree.h"
#include "player/warden_client.h"
#include "support/testing.h"
#include "warden/small_filters.h"

typedef struct {
    uv_loop_t loop;
    Warden *warden;
    char *folder;
    Program program;
    Launch launch;
    int input, output;
    pid_t group;
    int endings;
    ProcessExit process_exit;
    bool closes_on_ending;
    char said[4096];
} Rig;

static void on_started(void *owner, pid_t group)
{
    ((Rig *)owner)->group = group;
}

static void on_ended(void *owner, const ProcessExit *process_exit)
{
    Rig *rig = owner;
    rig->process_exit = *process_exit;
    rig->endings++;
    if (rig->closes_on_ending) {
        warden_close(rig->warden);
        rig->warden = NULL;
    }
}

static int open_rig(void **state)
{
    Rig *rig = allocate(1, sizeof *rig);
    Error error;
    uv_loop_init(&rig->loop);
    rig->warden = warden_open(&rig->loop, &(WardenEvents){on_started, on_ended}, rig);
    rig->folder = directory_make_temporary(&error);
    rig->program.directory = rig->folder;
    rig->launch = (Launch){&rig->program, .confined = true, .memory = 256 * MIB, .core = ANY_CORE};
    *state = rig;
    return 0;
}

static int close_rig(void **state)
{
    Rig *rig = *state;
    warden_close(rig->warden);
    uv_run(&rig->loop, UV_RUN_DEFAULT);
    assert_int_equal(uv_loop_close(&rig->loop), 0);
    assert_true(tree_remove(rig->folder));
    strings_free(&rig->program.argv);
    strings_free(&rig->program.environment);
    strings_free(&rig->program.readable);
    free(rig->folder);
    free(rig);
    return 0;
}

static void start_words(Rig *rig, const char *const *words)
{
    strings_free(&rig->program.argv);
    for (; *words; words++)
        strings_add(&rig->program.argv, *words);
    int input[2];
    int output[2];
    assert_int_equal(pipe2(input, O_CLOEXEC) | pipe2(output, O_CLOEXEC), 0);
    memcpy(rig->launch.stdio, (int[]){input[0], output[1], output[1]}, sizeof rig->launch.stdio);
    rig->group = rig->endings = 0;
    Error error;
    assert_true(warden_launch(rig->warden, &rig->launch, &error));
    close(input[0]);
    close(output[1]);
    rig->input = input[1];
    rig->output = output[0];
    while (!rig->group && !rig->endings)
        uv_run(&rig->loop, UV_RUN_ONCE);
}

static void start(Rig *rig, const char *script)
{
    start_words(rig, (const char *[]){"/bin/sh", "-c", script, NULL});
}

/* Without `stop`, this returns only when no process is left that holds the pipe. */
static const char *hear(Rig *rig, char stop)
{
    size_t length = 0;
    while (length < sizeof rig->said - 1 && read(rig->output, &rig->said[length], 1) == 1 &&
           rig->said[length] != stop)
        length++;
    rig->said[length] = '\0';
    return rig->said;
}

static const char *finish(Rig *rig, ExitKind kind, int code)
{
    uv_run(&rig->loop, UV_RUN_DEFAULT);
    hear(rig, '\0');
    close(rig->input);
    close(rig->output);
    assert_int_equal(rig->endings, 1);
    assert_int_equal(rig->process_exit.kind, kind);
    assert_int_equal(rig->process_exit.code, code);
    return rig->said;
}

static const char *output_of(Rig *rig, const char *script)
{
    start(rig, script);
    return finish(rig, PROCESS_EXITED, 0);
}

static void tells_how_each_program_ended(void **state)
{
    Rig *rig = *state;
    for (int confined = 0; confined < 2; confined++) {
        rig->launch.confined = confined;
        start(rig, "echo out >/dev/stdout; echo error >/dev/stderr; exit 7");
        assert_string_equal(finish(rig, PROCESS_EXITED, 7), "out\nerror\n");
        assert_true(rig->process_exit.peak_memory > 0);
        start(rig, "kill -SEGV $$");
        finish(rig, PROCESS_SIGNALED, SIGSEGV);
        start_words(rig, (const char *[]){"/no/such/program", NULL});
        finish(rig, PROCESS_NOT_EXECUTABLE, ENOENT);
        assert_int_equal(rig->group, 0);
    }
}

static void a_missing_folder_is_the_hosts_fault(void **state)
{
    Rig *rig = *state;
    rig->program.directory = "/no/such/folder";
    for (int confined = 0; confined < 2; confined++) {
        rig->launch.confined = confined;
        start(rig, "true");
        finish(rig, PROCESS_HOST_FAILED, ENOENT);
    }
}

static void stop_ends_paused_and_detached_processes(void **state)
{
    Rig *rig = *state;
    for (int confined = 0; confined < 2; confined++) {
        rig->launch.confined = confined;
        start(rig, "sleep 600 & setsid sh -c 'echo started; exec sleep 600' & read line");
        hear(rig, '\n');
        Pids pids = {0};
        assert_true(process_tree_list(warden_pid(rig->warden), &pids));
        assert_int_equal(pids.count, 3);
        assert_int_equal(pids.items[0], rig->group);
        assert_true(process_tree_search(warden_pid(rig->warden), &pids));
        assert_int_equal(pids.count, 3);
        assert_int_equal(killpg(rig->group, SIGSTOP), 0);
        warden_stop(rig->warden);
        finish(rig, PROCESS_STOPPED, 0);
        for (size_t i = 0; i < pids.count; i++)
            assert_int_equal(kill(pids.items[i], 0), -1);
        free(pids.items);
    }
}

static void a_killed_warden_takes_the_program_with_it_and_is_replaced(void **state)
{
    Rig *rig = *state;
    start(rig, "trap '' HUP; sleep 600 & touch $HOME/file; echo $HOME; read line");
    char *scratch = string_copy(hear(rig, '\n'));
    kill(warden_pid(rig->warden), SIGKILL);
    /* The loop is not running, so the client has had no hand in this. */
    assert_string_equal(hear(rig, '\0'), "");
    finish(rig, PROCESS_HOST_FAILED, 0);
    assert_false(path_exists(scratch));
    free(scratch);
    assert_string_equal(output_of(rig, "echo again"), "again\n");
}

static void an_event_may_close_the_warden(void **state)
{
    Rig *rig = *state;
    rig->closes_on_ending = true;
    assert_false(path_exists(output_of(rig, "test -d $HOME && printf $HOME")));
    assert_null(rig->warden);
}

static void a_confined_program_inherits_nothing(void **state)
{
    Rig *rig = *state;
    int stray = open("/dev/null", O_RDONLY);
    setenv("WARDEN_TEST_SECRET", "secret", 1);
    signal(SIGPIPE, SIG_IGN);
    strings_add(&rig->program.environment, "LANG=C");
    strings_add(&rig->program.environment, "PLACE=$SCRATCH/x");
    assert_string_equal(
        output_of(rig, "test $PLACE = $TMPDIR/x && echo $WARDEN_TEST_SECRET$LANG; ls /proc/$$/fd"),
        "C\n0\n1\n2\n");
    start_words(rig, (const char *[]){"/bin/grep", "^Sig[BI]", "/proc/self/status", NULL});
    assert_string_equal(finish(rig, PROCESS_EXITED, 0),
                        "SigBlk:\t0000000000000000\nSigIgn:\t0000000000000000\n");
    rig->launch.confined = false;
    assert_string_equal(output_of(rig, "echo $WARDEN_TEST_SECRET"), "secret\n");
    close(stray);
}

static void a_program_stays_on_its_core(void **state)
{
    Rig *rig = *state;
    rig->launch.core = sched_getcpu();
    assert_string_equal(output_of(rig, "taskset -p ffff $$ >/dev/null 2>&1; nproc"), "1\n");
}

static void the_scratch_folder_starts_empty(void **state)
{
    Rig *rig = *state;
    output_of(rig, "cd; mkdir -p a/b; touch a/b/c .hidden; ln -s .. up; chmod 0 a/b a");
    assert_string_equal(output_of(rig, "ls -A $HOME"), "");
    assert_true(tree_remove(output_of(rig, "printf $HOME")));
    start(rig, "cd; touch file && echo made; while test -e file; do sleep 0.01; done");
    assert_string_equal(hear(rig, '\n'), "made");
    warden_clear_scratch(rig->warden);
    finish(rig, PROCESS_EXITED, 0);
}

static void a_scratch_folder_too_deep_for_any_path_is_removed(void **state)
{
    Rig *rig = *state;
    start(rig, "cd; mkdir -p $(printf 'a-long-name-for-a-folder/%.0s' $(seq 300))");
    finish(rig, PROCESS_OVER_DISK, 0);
    assert_string_equal(output_of(rig, "ls -A $HOME"), "");
}

static void only_a_build_writes_in_its_folder_and_we_get_it_back(void **state)
{
    Rig *rig = *state;
    assert_string_equal(output_of(rig, "touch made 2>/dev/null; ls"), "");
    rig->launch.is_build = true;
    assert_string_equal(output_of(rig, "mkdir out; echo echo ran >out/run; chmod +x out/run; "
                                       "out/run; mkfifo pipe; chmod 100 out/run; chmod 0 out"),
                        "ran\n");
    char *path = path_join(rig->folder, "out/run");
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    assert_int_equal(status.st_uid, geteuid());
    assert_int_equal(status.st_mode & ALLPERMS, S_IRUSR | S_IXUSR);
    free(path);
    assert_string_equal(output_of(rig, "ls"), "out\n");
    start(rig, "truncate -s 600M huge");
    finish(rig, PROCESS_OVER_DISK, 0);
}

static void our_programs_are_hidden_even_beneath_a_readable_folder(void **state)
{
    Rig *rig = *state;
    strings_add_owned(&rig->program.readable, path_join(programs_directory(), ".."));
    strings_add_owned(&rig->program.environment,
                      string_format("BUILD=%s/..", programs_directory()));
    const char *script = "exec 2>/dev/null; test -n \"$(ls \"$BUILD/obj\")\" && echo neighbour; "
                         "head -c0 \"$BUILD/bin/knights\" && echo ours; true";
    assert_string_equal(output_of(rig, script), "neighbour\n");
    strings_add_owned(&rig->program.readable, path_join(programs_directory(), "../bin/knights"));
    assert_string_equal(output_of(rig, script), "neighbour\nours\n");
}

/* This changes the test's own process for good, so it comes last. */
static void signals_stay_inside_a_container_that_has_taken_the_listener(void **state)
{
    Rig *rig = *state;
    if (!small_filter_can_ask())
        skip();
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    seccomp_rule_add(filter, SCMP_ACT_NOTIFY, SCMP_SYS(reboot), 0);
    assert_int_equal(seccomp_load(filter), 0);
    int listener = seccomp_notify_fd(filter);
    seccomp_release(filter);
    assert_false(small_filter_can_ask());
    /* Without this power, root's programs do not get a user of their own either. */
    prctl(PR_CAPBSET_DROP, CAP_SYS_PTRACE, 0, 0, 0);
    setenv("REFEREE_LANDLOCK_ABI", "2", 1);
    start(rig, "kill -0 $PPID 2>/dev/null || kill -USR1 $$");
    finish(rig, PROCESS_SIGNALED, SIGUSR1);
    close(listener);
}

/* The client looks for the helper beside the running program. */
static int link_helper(void **state)
{
    (void)state;
    char *path = path_join(programs_directory(), "engine-warden");
    bool linked = symlink("../bin/engine-warden", path) == 0 || errno == EEXIST;
    free(path);
    alarm(300);
    return linked ? 0 : -1;
}

#define RIG_TEST(test) cmocka_unit_test_setup_teardown(test, open_rig, close_rig)

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(tells_how_each_program_ended),
        RIG_TEST(a_missing_folder_is_the_hosts_fault),
        RIG_TEST(stop_ends_paused_and_detached_processes),
        RIG_TEST(a_killed_warden_takes_the_program_with_it_and_is_replaced),
        RIG_TEST(an_event_may_close_the_warden),
        RIG_TEST(a_confined_program_inherits_nothing),
        RIG_TEST(a_program_stays_on_its_core),
        RIG_TEST(the_scratch_folder_starts_empty),
        RIG_TEST(a_scratch_folder_too_deep_for_any_path_is_removed),
        RIG_TEST(only_a_build_writes_in_its_folder_and_we_get_it_back),
        RIG_TEST(our_programs_are_hidden_even_beneath_a_readable_folder),
        RIG_TEST(signals_stay_inside_a_container_that_has_taken_the_listener),
    };
    return cmocka_run_group_tests(tests, link_helper, NULL);
}
