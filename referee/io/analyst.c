#include "io/analyst.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/memory.h"
#include "io/files.h"

enum { LOWEST_PRIORITY = 19, LONGEST_ANSWER = 256 };

/* The position before one move of one game. */
typedef struct {
    Analysis *analysis;
    int ply;
} Question;

struct Analyst {
    AnalystJob job;
    LIST_OF(Question) questions;
    size_t answered;
    Text unread;
    char chunk[4096];

    uv_process_t engine;
    uv_pipe_t answers;
    uv_timer_t deadline;
    int open_handles;
    bool is_running, is_finished, has_failed;
    Error failure;
};

static void on_closed(uv_handle_t *handle)
{
    Analyst *analyst = handle->data;
    if (--analyst->open_handles > 0)
        return;
    analyst->job.done(analyst->job.context, analyst->has_failed ? &analyst->failure : NULL);
    free(analyst->questions.items);
    text_free(&analyst->unread);
    free(analyst);
}

void analyst_stop(Analyst *analyst)
{
    if (analyst->is_finished)
        return;
    analyst->is_finished = true;
    if (analyst->is_running)
        uv_process_kill(&analyst->engine, SIGKILL);
    uv_close((uv_handle_t *)&analyst->answers, on_closed);
    uv_close((uv_handle_t *)&analyst->deadline, on_closed);
}

static void give_up(Analyst *analyst, const char *what, const char *cause)
{
    error_set(&analyst->failure, STATUS_HOST, "cannot analyze: the engine program %s%.600s", what,
              cause);
    analyst->has_failed = true;
    analyst_stop(analyst);
}

static void on_deadline(uv_timer_t *timer)
{
    analyst_stop(timer->data);
}

static void on_engine_exit(uv_process_t *engine, int64_t status, int signal)
{
    (void)status, (void)signal; /* the answers tell how it went */
    Analyst *analyst = engine->data;
    analyst->is_running = false;
    uv_close((uv_handle_t *)engine, on_closed);
}

static void take_answers(Analyst *analyst)
{
    Text *unread = &analyst->unread;
    for (char *end; !analyst->is_finished && (end = memchr(unread->data, '\n', unread->length));) {
        *end = '\0';
        Question question = analyst->questions.items[analyst->answered++];
        if (!analysis_take_answer(question.analysis, question.ply, unread->data))
            give_up(analyst, "answered: ", unread->data);
        else if (analyst->answered == analyst->questions.count)
            analyst_stop(analyst);
        text_drop_front(unread, (size_t)(end - unread->data) + 1);
    }
    if (!analyst->is_finished && unread->length > LONGEST_ANSWER)
        give_up(analyst, "answered: ", unread->data);
}

static void on_allocate(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer)
{
    (void)suggested;
    Analyst *analyst = handle->data;
    *buffer = uv_buf_init(analyst->chunk, sizeof analyst->chunk);
}

static void on_read(uv_stream_t *stream, ssize_t count, const uv_buf_t *buffer)
{
    Analyst *analyst = stream->data;
    if (count < 0) {
        give_up(analyst, "ended before it had answered. Check that there is free memory", "");
    } else if (count > 0) {
        text_add_bytes(&analyst->unread, buffer->base, (size_t)count);
        take_answers(analyst);
    }
}

/* Late positions are quick, and leave results in the engine's table that help with earlier ones. */
static void list_questions(Analyst *analyst, Text *input)
{
    const AnalystJob *job = &analyst->job;
    for (int ply = MAX_PLIES; ply >= 1; ply--) {
        for (size_t game = 0; game < job->count; game++) {
            if (ply > job->lines[game].length)
                continue;
            LIST_ADD(&analyst->questions, (Question){&job->analyses[game], ply});
            for (int i = 0; i < ply - 1; i++)
                text_add_char(input, (char)('0' + job->lines[game].moves[i]));
            text_add_char(input, '\n');
        }
    }
}

/* A file in memory holds all the questions, so that no write can block or meet a closed pipe. */
static int open_questions(const Text *input)
{
    int descriptor = memfd_create("questions", MFD_CLOEXEC);
    if (descriptor < 0)
        return uv_translate_sys_error(errno);
    if (write_fully(descriptor, input->data, input->length) && lseek(descriptor, 0, SEEK_SET) == 0)
        return descriptor;
    int status = uv_translate_sys_error(errno);
    close(descriptor);
    return status;
}

static Strings engine_command(const AnalystJob *job)
{
    const Game *game = job->lines[0].game;
    Strings command = {0};
    strings_add_owned(&command, string_format("%s/%s-engine", programs_directory(), game->name));
    strings_add(&command, "solve");
    strings_add(&command, "--all");
    strings_add_owned(&command, string_format("--time=%s", duration_label(job->budget).text));
    for (int i = 0; i < game->option_count; i++)
        strings_add_owned(&command, string_format("--set=%s=%d", game->options[i].name,
                                                  job->lines[0].options.values[i]));
    return command;
}

static int spawn_engine(Analyst *analyst, uv_loop_t *loop, const Strings *command, int questions)
{
    uv_stdio_container_t streams[] = {
        {UV_INHERIT_FD, {.fd = questions}},
        {UV_CREATE_PIPE | UV_WRITABLE_PIPE, {.stream = (uv_stream_t *)&analyst->answers}},
        {UV_IGNORE, {0}},
    };
    uv_process_options_t options = {.file = command->items[0],
                                    .args = command->items,
                                    .exit_cb = on_engine_exit,
                                    .stdio = streams,
                                    .stdio_count = COUNT_OF(streams)};
    int status = uv_spawn(loop, &analyst->engine, &options);
    analyst->engine.data = analyst;
    analyst->open_handles++;
    if (status < 0) {
        uv_close((uv_handle_t *)&analyst->engine, on_closed);
        return status;
    }
    analyst->is_running = true;
    if (analyst->job.in_background)
        setpriority(PRIO_PROCESS, (id_t)analyst->engine.pid, LOWEST_PRIORITY);
    return uv_read_start((uv_stream_t *)&analyst->answers, on_allocate, on_read);
}

static void ask(Analyst *analyst, uv_loop_t *loop, const Text *input)
{
    Strings command = engine_command(&analyst->job);
    int questions = open_questions(input);
    int status = questions < 0 ? questions : spawn_engine(analyst, loop, &command, questions);
    if (questions >= 0)
        close(questions);
    if (status < 0) {
        char *cause = string_format("%s: %s", command.items[0], uv_strerror(status));
        give_up(analyst, "did not start: ", cause);
        free(cause);
    } else {
        uv_update_time(loop);
        uv_timer_start(&analyst->deadline, on_deadline,
                       (uint64_t)(analyst->job.budget / MILLISECOND), 0);
    }
    strings_free(&command);
}

Analyst *analyst_start(uv_loop_t *loop, const AnalystJob *job)
{
    Analyst *analyst = allocate(1, sizeof *analyst);
    analyst->job = *job;
    uv_pipe_init(loop, &analyst->answers, 0);
    uv_timer_init(loop, &analyst->deadline);
    analyst->answers.data = analyst->deadline.data = analyst;
    analyst->open_handles = 2;
    for (size_t i = 0; i < job->count; i++)
        job->analyses[i] = analysis_make(&job->lines[i]);

    Text input = {0};
    list_questions(analyst, &input);
    if (analyst->questions.count > 0 && job->budget > 0)
        ask(analyst, loop, &input);
    else
        analyst_stop(analyst);
    text_free(&input);
    return analyst;
}

static void keep_failure(void *context, const Error *failure)
{
    if (failure)
        *(Error *)context = *failure;
}

bool analyst_run(const AnalystJob *job, Error *error)
{
    uv_loop_t loop;
    int status = uv_loop_init(&loop);
    if (status < 0) {
        for (size_t i = 0; i < job->count; i++)
            job->analyses[i] = analysis_make(&job->lines[i]);
        return fail_host(error, "cannot analyze: %s", uv_strerror(status));
    }
    AnalystJob own = *job;
    own.done = keep_failure;
    own.context = error;
    error->status = STATUS_DONE;
    analyst_start(&loop, &own);
    uv_run(&loop, UV_RUN_DEFAULT);
    uv_loop_close(&loop);
    return error->status == STATUS_DONE;
}
