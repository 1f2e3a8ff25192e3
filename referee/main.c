/* Picks the command. */
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/version.h"
#include "cli/commands.h"
#include "cli/console.h"

typedef struct {
    const char *name;
    Status (*run)(int argc, char **argv);
    const char *summary;
} Command;

static const Command commands[] = {
    {"run", command_run, "play a round robin, or continue one"},
    {"resume", command_resume, "play the games that a tournament still lacks"},
    {"serve", command_serve, "run, stay up for new submissions, and show a live site"},
    {"link", command_link, "print a student's link for handing in, or replace one that leaked"},
    {"grade", command_grade, "grade a class: fill the gradebook, and write each entry's feedback"},
    {"standings", command_standings, "print the table, or JSON or CSV"},
    {"replay", command_replay, "list the games, show one, or verify them all"},
    {"report", command_report, "write a site that opens from disk"},
    {"void", command_void, "have games played again"},
    {"merge", command_merge, "join the folders of shards"},
    {"starter", command_starter, "print an engine for a student to start from, or a rubric"},
    {"check", command_check, "test one engine, and say how to fix it"},
    {"play", command_play, "play against an engine yourself"},
    {"rules", command_rules, "print a game's rules file, or test your own"},
    {"engine", command_engine, "run our engine for any game: solve, count, or show its search"},
    {"doctor", command_doctor, "try what this machine can confine, time and build"},
    {NULL, NULL, NULL},
};

static void print_help(FILE *stream)
{
    fputs("Usage: referee COMMAND [ARGUMENT...]\n"
          "Holds a tournament between game-playing programs. The game is link4, croquet,\n"
          "othello, kalah, or your own, from one Python file.\n\n",
          stream);
    for (const Command *command = commands; command->name; command++)
        fprintf(stream, "  %-10s %s\n", command->name, command->summary);
    fputs("\nExample:\n"
          "  referee run link4 @random @depth4 my_engine.py\n\n"
          "`referee COMMAND --help` says more. `referee --version` prints the version.\n",
          stream);
}

static Status dispatch(int argc, char **argv)
{
    if (argc < 2) {
        print_help(stderr);
        return STATUS_USAGE;
    }
    const char *word = argv[1];
    if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 || strcmp(word, "help") == 0) {
        print_help(stdout);
        return STATUS_DONE;
    }
    if (strcmp(word, "--version") == 0 || strcmp(word, "-V") == 0) {
        puts("referee " REFEREE_VERSION);
        return STATUS_DONE;
    }
    for (const Command *command = commands; command->name; command++)
        if (strcmp(command->name, word) == 0)
            return command->run(argc - 1, argv + 1);
    console_note("referee: there is no command '%.60s'. `referee --help` lists them.", word);
    return STATUS_USAGE;
}

/* Were one of them closed, the log could get its number, and our messages with it. */
static void fill_standard_streams(void)
{
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0)
            open("/dev/null", O_RDWR);
}

int main(int argc, char **argv)
{
    fill_standard_streams();
    /* Past a limit on file size, a write should fail as it does on a full disk. */
    signal(SIGXFSZ, SIG_IGN);
    Status status = dispatch(argc, argv);
    if ((fflush(stdout) != 0 || ferror(stdout)) && status == STATUS_DONE) {
        console_note("referee: cannot write the output. Check that its disk has room.");
        return STATUS_HOST;
    }
    return (int)status;
}
