/* The benchmarks' engine for 6x6 link4. It answers at once with a seeded random move. A submission
 * gets no arguments, so -D options choose any other behaviour. */
#include <pthread.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#ifndef LONG_GAMES
#define LONG_GAMES 0 /* win only when every move wins */
#endif
#ifndef THINK_MS
#define THINK_MS 0 /* CPU time for each move */
#endif
#ifndef CHILDREN
#define CHILDREN 0 /* that share the thinking, one after another */
#endif
#ifndef THREADS
#define THREADS 0 /* the same */
#endif
#ifndef SLEEP_MS
#define SLEEP_MS 0
#endif
#ifndef FLOOD
#define FLOOD 0 /* a descriptor to write to without end, in place of a move */
#endif

enum { SIDE = 6, ROW_PITCH = SIDE + 3 }; /* a row, two quotes and a comma */

static char cell(const char *board, int row, int column)
{
    if (row < 0 || row >= SIDE || column < 0 || column >= SIDE)
        return '#';
    return board[row * ROW_PITCH + column];
}

static bool wins(const char *board, int column, char mark)
{
    static const int ways[][2] = {{0, 1}, {1, 0}, {1, 1}, {1, -1}};
    int row = SIDE - 1;
    while (row > 0 && cell(board, row, column) != '.')
        row--;
    for (int way = 0; way < 4; way++) {
        int run = 1;
        for (int sign = -1; sign <= 1; sign += 2)
            for (int i = sign;
                 cell(board, row + i * ways[way][0], column + i * ways[way][1]) == mark; i += sign)
                run++;
        if (run >= 4)
            return true;
    }
    return false;
}

static const char *after(const char *line, const char *key)
{
    const char *found = strstr(line, key);
    if (!found)
        exit(1);
    return found + strlen(key);
}

static char choose(const char *turn, unsigned *seed)
{
    const char *legal = after(turn, "\"legal\":[");
    const char *board = after(turn, "\"board\":[\"");
    char mark = *after(board, "\"to_move\":");
    size_t count = (strcspn(legal, "]") + 1) / 2;
    if (count == 0)
        exit(1);
    size_t choice = (size_t)rand_r(seed) % count;
    for (size_t tries = LONG_GAMES ? count : 0;
         tries > 0 && wins(board, legal[2 * choice] - '1', mark); tries--)
        choice = (choice + 1) % count;
    return legal[2 * choice];
}

static double cpu_ms(void)
{
    struct timespec time;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

static void say(int descriptor, const char *bytes, size_t length)
{
    if (write(descriptor, bytes, length) < 0)
        exit(1);
}

static void *think(void *result)
{
    int parts = CHILDREN + THREADS;
    double until = cpu_ms() + (double)THINK_MS / (parts ? parts : 1);
    while (cpu_ms() < until)
        continue;
    return result;
}

static void take_time(void)
{
    for (int i = 0; i < CHILDREN; i++) {
        if (fork() == 0) {
            think(NULL);
            _exit(0);
        }
        wait(NULL);
    }
    for (int i = 0; i < THREADS; i++) {
        pthread_t thread;
        pthread_create(&thread, NULL, think, NULL);
        pthread_join(thread, NULL);
    }
    if (THINK_MS && CHILDREN + THREADS == 0)
        think(NULL);
    if (SLEEP_MS)
        usleep(SLEEP_MS * 1000);
    while (FLOOD) {
        static char noise[65536];
        memset(noise, 'x', sizeof noise);
        for (size_t i = 0; i < sizeof noise; i += 64)
            noise[i] = '\n';
        say(FLOOD, noise, sizeof noise);
    }
}

int main(void)
{
    static const char ready[] = "{\"ready\":true}\n";
    char reply[] = "{\"move\":0}\n";
    char line[4096];
    unsigned seed = 0;
    while (fgets(line, sizeof line, stdin)) {
        const char *type = after(line, "\"type\":\"");
        if (*type == 's') {
            seed = (unsigned)strtol(after(line, "\"seed\":"), NULL, 10);
            say(STDOUT_FILENO, ready, sizeof ready - 1);
        } else if (*type == 't') {
            take_time();
            reply[8] = choose(line, &seed);
            say(STDOUT_FILENO, reply, sizeof reply - 1);
        }
    }
    return 0;
}
