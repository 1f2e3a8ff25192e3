#include "run/exam_client.h"

#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/line_splitter.h"
#include "builder/game_programs.h"
#include "os/event_loop.h"
#include "protocol/messages.h"
#include "rules_process/confinement.h"

enum { FIRST_NOTE_MS = 3000, MS_BETWEEN_NOTES = 15000, LONGEST_QUESTION = 1024 * 1024 };

typedef struct ExamClient ExamClient;

/* One engine program, which draws one level. */
typedef struct {
    ExamClient *client;
    int level;
    Questions questions;
    Warden *warden; /* NULL until it starts */
    uv_pipe_t socket;
    LineSplitter lines;
    char chunk[4096];
    bool has_ended, is_read;
    ProcessExit process_exit;
} LevelJob;

struct ExamClient {
    const Settings *settings;
    const Notifier *notifier;
    int count;
    EventLoop loop;
    uv_timer_t note_timer;
    LevelJob *jobs;
    size_t job_count, started, finished;
    bool is_over, has_failed;
    Error failure;
};

/* The first failure is the one to report. */
static void give_up(ExamClient *client, const Error *error)
{
    if (!client->has_failed)
        client->failure = *error;
    client->has_failed = client->is_over = true;
}

static void take_line(void *context, const char *line, size_t length, bool is_too_long)
{
    (void)is_too_long; /* then it is no JSON */
    LevelJob *job = context;
    cJSON *object = json_parse(line, length);
    Question question;
    Error error;
    if (question_read(object, &question, &error)) {
        LIST_ADD(&job->questions, question);
    } else {
        char *said = string_copy_part(line, length);
        if (!engine_read_failure(job->client->settings->game, said, &error))
            error_set(&error, STATUS_HOST,
                      "the engine program answered: %.600s. Build it anew with `make`", said);
        give_up(job->client, &error);
        question_free(&question);
        free(said);
    }
    cJSON_Delete(object);
}

static bool check_exit(const LevelJob *job, Error *error)
{
    const Game *game = job->client->settings->game;
    if (job->process_exit.kind == PROCESS_EXITED && job->process_exit.code == 0)
        return true;
    if (game->source)
        return rules_fail_stopped(game, &job->process_exit, error);
    return fail_host(error, "the engine program ended before it had finished. Check that there is "
                            "free memory, and run the same command again");
}

static void start_next(ExamClient *client);

/* Its exit and the end of its output come in either order. */
static void finish_if_done(LevelJob *job)
{
    ExamClient *client = job->client;
    if (!job->has_ended || !job->is_read)
        return;
    Error error;
    if (!check_exit(job, &error))
        give_up(client, &error);
    client->is_over |= ++client->finished == client->job_count;
    start_next(client);
}

static void on_ended(void *owner, const ProcessExit *process_exit)
{
    LevelJob *job = owner;
    job->has_ended = true;
    job->process_exit = *process_exit;
    finish_if_done(job);
}

static void on_allocate(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer)
{
    (void)suggested;
    LevelJob *job = handle->data;
    *buffer = uv_buf_init(job->chunk, sizeof job->chunk);
}

static void on_read(uv_stream_t *stream, ssize_t count, const uv_buf_t *buffer)
{
    LevelJob *job = stream->data;
    if (count >= 0) {
        line_splitter_feed(&job->lines, buffer->base, (size_t)count, take_line, job);
        return;
    }
    uv_read_stop(stream);
    job->is_read = true;
    finish_if_done(job);
}

static bool make_program(const LevelJob *job, Program *program, Error *error)
{
    const Settings *settings = job->client->settings;
    const Game *game = settings->game;
    if (!engine_program(game, true, program, error))
        return false;
    Strings *argv = &program->argv;
    strings_add(argv, "exam");
    strings_add_owned(argv, string_format("--depth=%d", job->level));
    strings_add_owned(&program->environment,
                      string_format(EXAM_SEED_VARIABLE "=%lld", (long long)settings->seed));
    strings_add_owned(argv, string_format("--count=%d", job->client->count));
    for (int i = 0; i < game->option_count; i++)
        strings_add_owned(
            argv, string_format("--set=%s=%d", game->options[i].name, settings->options.values[i]));
    return true;
}

static bool launch(LevelJob *job, const Program *program, Error *error)
{
    static const WardenEvents events = {.on_ended = on_ended};
    uv_loop_t *loop = &job->client->loop.uv;
    int sockets[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) != 0)
        return fail_host(error, "cannot make a socket for the engine program: %m");
    job->warden = warden_open(loop, &events, job);
    uv_pipe_init(loop, &job->socket, 0);
    job->socket.data = job;
    uv_pipe_open(&job->socket, sockets[0]);
    uv_read_start((uv_stream_t *)&job->socket, on_allocate, on_read);
    Launch order = rules_launch(job->client->settings->game, program, sockets[1], ANY_CORE);
    bool is_launched = warden_launch(job->warden, &order, error);
    close(sockets[1]);
    return is_launched;
}

/* From the end of the list, since the deepest level takes longest. */
static void start_next(ExamClient *client)
{
    if (client->is_over || client->started == client->job_count)
        return;
    LevelJob *job = &client->jobs[client->job_count - ++client->started];
    Program program;
    Error error;
    if (!make_program(job, &program, &error) || !launch(job, &program, &error))
        give_up(client, &error);
    program_free(&program);
}

static void on_note_due(uv_timer_t *timer)
{
    const ExamClient *client = timer->data;
    size_t found = 0;
    for (size_t i = 0; i < client->job_count; i++)
        found += client->jobs[i].questions.count;
    client->notifier->note("Drawing the exam's positions: %zu of %zu so far.", found,
                           client->job_count * (size_t)client->count);
}

static bool run_jobs(ExamClient *client, Error *error)
{
    if (!event_loop_open(&client->loop, error))
        return false;
    event_loop_catch_signals(&client->loop);
    uv_timer_init(&client->loop.uv, &client->note_timer);
    client->note_timer.data = client;
    uv_timer_start(&client->note_timer, on_note_due, FIRST_NOTE_MS, MS_BETWEEN_NOTES);
    for (int cores = host_usable_cores(); cores > 0; cores--)
        start_next(client);
    bool has_run = event_loop_wait(&client->loop, &client->is_over, error);

    for (LevelJob *job = client->jobs; job < client->jobs + client->job_count; job++) {
        if (job->warden) {
            warden_close(job->warden);
            uv_close((uv_handle_t *)&job->socket, NULL);
        }
    }
    uv_close((uv_handle_t *)&client->note_timer, NULL);
    event_loop_close(&client->loop);
    if (!has_run || !client->has_failed)
        return has_run;
    *error = client->failure;
    return fail_within(error, "cannot draw the exam");
}

bool exam_client_draw(const Settings *settings, const int *levels, size_t level_count, int count,
                      const Notifier *notifier, Questions *questions, Error *error)
{
    if (level_count == 0 || count == 0)
        return true;
    ExamClient client = {
        .settings = settings,
        .notifier = notifier,
        .count = count,
        .jobs = allocate(level_count, sizeof(LevelJob)),
        .job_count = level_count,
    };
    for (size_t i = 0; i < level_count; i++)
        client.jobs[i] =
            (LevelJob){.client = &client, .level = levels[i], .lines.limit = LONGEST_QUESTION};
    bool is_drawn = run_jobs(&client, error);

    for (LevelJob *job = client.jobs; job < client.jobs + level_count; job++) {
        for (size_t i = 0; is_drawn && i < job->questions.count; i++) {
            LIST_ADD(questions, job->questions.items[i]);
            job->questions.items[i] = (Question){0};
        }
        questions_free(&job->questions);
        line_splitter_free(&job->lines);
    }
    free(client.jobs);
    return is_drawn;
}
