/* The least that any referee must do: start the engines, and make the pipe round trips. It sends
 * the same three messages over and over, and neither reads the replies' text nor keeps a record.
 * Usage: floor kept|fresh ENGINE GAMES PLIES_IN_ALL */
#include <err.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static const char start[] =
    "{\"type\":\"start\",\"protocol\":1,\"game\":\"link4\",\"options\":{\"width\":6,\"height\":6},"
    "\"player\":1,\"seed\":1234567890,\"time_ms\":1000,\"startup_ms\":10000,\"memory_mb\":512}\n";
static const char turn[] =
    "{\"type\":\"turn\",\"game\":\"link4\",\"options\":{\"width\":6,\"height\":6},\"player\":1,"
    "\"ply\":19,\"state\":{\"board\":[\"......\",\"......\",\"......\",\"121212\",\"212121\","
    "\"212121\"],\"to_move\":1},\"legal\":[1,2,3,4,5,6],"
    "\"history\":[2,1,4,3,6,5,2,1,4,3,6,5,1,2,3,4,5,6],\"time_ms\":1000}\n";
static const char end[] =
    "{\"type\":\"end\",\"result\":\"draw\",\"reason\":\"rules\",\"history\":[2,1,4,3,6,5,2,1,4,3,6,"
    "5,1,2,3,4,5,6,1,2,3,4,5,6,2,1,4,3,6,5,2,1,4,3,6,5]}\n";

typedef struct {
    pid_t pid;
    int input, output;
} Engine;

static Engine launch(char *path)
{
    int input[2];
    int output[2];
    if (pipe2(input, O_CLOEXEC) != 0 || pipe2(output, O_CLOEXEC) != 0)
        err(1, "pipe");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output[1], STDOUT_FILENO);
    Engine engine = {.input = input[1], .output = output[0]};
    if (posix_spawn(&engine.pid, path, &actions, NULL, (char *[]){path, NULL}, environ) != 0)
        errx(1, "cannot start %s", path);
    posix_spawn_file_actions_destroy(&actions);
    close(input[0]);
    close(output[1]);
    return engine;
}

static void stop(const Engine *engine)
{
    close(engine->input);
    close(engine->output);
    waitpid(engine->pid, NULL, 0);
}

static void tell(const Engine *engine, const char *message)
{
    if (write(engine->input, message, strlen(message)) < 0)
        err(1, "write");
}

static void ask(const Engine *engine, const char *message)
{
    char reply[256];
    tell(engine, message);
    ssize_t length = read(engine->output, reply, sizeof reply);
    if (length <= 0 || reply[length - 1] != '\n')
        errx(1, "the engine did not answer");
}

int main(int argc, char **argv)
{
    if (argc != 5)
        errx(2, "usage: floor kept|fresh ENGINE GAMES PLIES_IN_ALL");
    bool fresh = strcmp(argv[1], "fresh") == 0;
    long games = strtol(argv[3], NULL, 10);
    long plies = strtol(argv[4], NULL, 10);
    Engine engines[2];
    long ply = 0;
    for (long game = 1; game <= games; game++) {
        for (int seat = 0; seat < 2 && (fresh || game == 1); seat++)
            engines[seat] = launch(argv[2]);
        for (int seat = 0; seat < 2; seat++)
            ask(&engines[seat], start);
        for (; ply < plies * game / games; ply++)
            ask(&engines[ply % 2], turn);
        for (int seat = 0; seat < 2; seat++)
            tell(&engines[seat], end);
        for (int seat = 0; seat < 2 && (fresh || game == games); seat++)
            stop(&engines[seat]);
    }
    return 0;
}
