#include "cli/run/run_arguments.h"

#include <stdlib.h>

#include "cli/arguments.h"
#include "cli/console.h"
#include "cli/engine_settings.h"
#include "rules_process/games.h"
#include "tournament/formats/format.h"
#include "uploads/deadline.h"

enum { MAX_JOBS = 1024 };

enum { KEY_OUT = 0x2000, KEY_GAMES, KEY_CMD, KEY_AGAINST, KEY_JOBS, KEY_SHARD, KEY_TOP };
enum { KEY_FORMAT = 0x2100, KEY_STAGES, KEY_DEADLINE };

static const struct argp_option tournament_options[] = {
    {"class", STORED_IN(RunOptions, classes), "DIR_OR_ZIP", 0,
     "Every submission in it is an entry. Repeatable; the later wins", 0},
    {"roster", STORED_IN(RunOptions, roster), "CSV", 0,
     "The course's list of students, for names and ids", 0},
    {"teams", STORED_IN(RunOptions, teams), "CSV", 0,
     "Who is in which team, where the roster and the download do not say", 0},
    {"from", STORED_IN(RunOptions, from), "DIR", 0,
     "Take the entries of another tournament folder, seeded by its standings", 0},
    {"top", KEY_TOP, "N", 0, "With --from: only its best N", 0},
    {"cmd", KEY_CMD, "NAME=COMMAND", 0, "A trusted entry, run by sh -c in this folder", 0},
    {"against", KEY_AGAINST, "ENTRY", 0, "The other entries play only these. Repeatable", 0},
    {"drop", STORED_IN(RunOptions, drops), "NAME", 0, "Take an entry out of the tournament", 0},
    {"out", KEY_OUT, "DIR", 0, "The tournament folder (default results/GAME)", 0},
    {"games", KEY_GAMES, "N", 0, "Games for each pair, an even number (default 2)", 0},
    {"openings", STORED_IN(RunOptions, openings), "FILE", 0,
     "Lines of play to start the rounds from, one to a line", 0},
    {0},
};

static const struct argp_option format_options[] = {
    {"format", KEY_FORMAT, "F", 0, "round-robin (the default), swiss or knockout", 0},
    {"stages", KEY_STAGES, "N", 0,
     "How many opponents each entry meets in a Swiss (default: 8 for 200 entries, 4 for 16)", 0},
    {0},
};

static const struct argp_option playing_options[] = {
    {"jobs", KEY_JOBS, "N", 0, "Games at once (default: one for each core)", 0},
    {"shard", KEY_SHARD, "I/N", 0, "Play only part I of N; 1/1 is the whole again", 0},
    {"match", STORED_IN(RunOptions, matches), "ENTRY=STUDENT", 0,
     "Whose an entry is: an id, login or address in the roster, or nothing for nobody. Repeatable",
     0},
    {"dry-run", STORED_IN(RunOptions, dry_run), NULL, 0,
     "Say what would be played, and change nothing", 0},
    {"no-play", STORED_IN(RunOptions, no_play), NULL, 0,
     "Store and build the entries, and leave the games for `resume`", 0},
    {0},
};

typedef struct {
    RunOptions run;
    ServerOptions server;
} ServeArguments;

static const struct argp_option site_options[] = {
    {"listen", STORED_IN(ServeArguments, server.listen), "HOST:PORT", 0,
     "Where the site is (default 127.0.0.1:8080)", 0},
    {"public-url", STORED_IN(ServeArguments, server.public_url), "URL", 0,
     "Its address behind a reverse proxy", 0},
    {"anonymous", STORED_IN(ServeArguments, server.privacy.anonymous), NULL, 0,
     "Show pseudonyms in place of names", 0},
    {"show-evidence", STORED_IN(ServeArguments, server.privacy.show_evidence), NULL, 0,
     "Show what engines and compilers wrote", 0},
    {"submit", STORED_IN(ServeArguments, run.submit), NULL, 0,
     "Let the students of --roster hand in, each by a private link in DIR/links.csv", 0},
    {"deadline", KEY_DEADLINE, "TIME", 0,
     "Refuse uploads after it: 2027-03-15T23:59, local unless it has an offset; or none", 0},
    {0},
};

static const struct argp_option grade_options[] = {
    {"rubric", STORED_IN(GradeArguments, rubric), "FILE", 0,
     "How a grade is made up. `referee starter GAME rubric` prints the default", 0},
    {"column", STORED_IN(GradeArguments, column), "HEADING", 0,
     "The column to fill, where --roster is the gradebook's export", 0},
    {"json", STORED_IN(GradeArguments, run.json), NULL, 0, "Print the grades as one JSON object",
     0},
    {0},
};

static int64_t number_for(const struct argp_state *state, const char *option, const char *text,
                          int64_t least, int64_t most)
{
    int64_t number = 0;
    Error error;
    if (!parse_integer(text, least, most, &number, &error))
        arguments_reject(state, option, &error);
    return number;
}

static int rounds_for(const struct argp_state *state, const char *text)
{
    int games = (int)number_for(state, "--games", text, 1, (int64_t)2 * MAX_ROUNDS);
    if (games % 2 != 0)
        argp_error(state,
                   "--games must be even, since each opening is played from both seats. "
                   "Try %d",
                   games + 1);
    return games / 2;
}

static Shard shard_for(const struct argp_state *state, const char *text)
{
    Shard shard = {0};
    Error error;
    if (!shard_parse(text, &shard, &error))
        arguments_reject(state, "--shard", &error);
    return shard;
}

static void add_named(RunOptions *options, const char *argument, NamedAs as)
{
    LIST_ADD(&options->named, (NamedEntry){argument, as});
}

static error_t parse_tournament(int key, char *text, struct argp_state *state)
{
    RunOptions *options = state->input;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = state->child_inputs[1] = &options->settings;
        state->child_inputs[2] = options;
        return 0;
    case ARGP_KEY_ARG:
        if (options->game_word)
            add_named(options, text, NAMED_PLAIN);
        else
            options->game_word = text;
        return 0;
    case ARGP_KEY_NO_ARGS:
        argp_error(state, "name a game and its entries, as in: link4 @random my_engine.py");
        return 0;
    case KEY_CMD:
    case KEY_AGAINST:
        add_named(options, text, key == KEY_CMD ? NAMED_COMMAND : NAMED_OPPONENT);
        return 0;
    case KEY_OUT:
        if (!*text)
            argp_error(state, "--out needs the name of a folder");
        string_replace(&options->out, text);
        return 0;
    case KEY_TOP:
        options->top = (int)number_for(state, "--top", text, 1, MAX_ENTRIES);
        return 0;
    case KEY_GAMES:
        options->rounds = rounds_for(state, text);
        return 0;
    default:
        return arguments_store(key, text, state);
    }
}

static error_t parse_format(int key, char *text, struct argp_state *state)
{
    RunOptions *options = state->input;
    Error error;
    if (key == KEY_STAGES)
        options->stages = (int)number_for(state, "--stages", text, 1, MAX_STAGES);
    else if (key != KEY_FORMAT)
        return ARGP_ERR_UNKNOWN;
    else if (!(options->format = format_parse(text, &error)))
        arguments_reject(state, "--format", &error);
    return 0;
}

static error_t parse_playing(int key, char *text, struct argp_state *state)
{
    RunOptions *options = state->input;
    if (key == KEY_JOBS)
        options->jobs = (int)number_for(state, "--jobs", text, 1, MAX_JOBS);
    else if (key == KEY_SHARD)
        options->shard = shard_for(state, text);
    else
        return arguments_store(key, text, state);
    return 0;
}

static error_t parse_resume(int key, char *text, struct argp_state *state)
{
    RunOptions *options = state->input;
    if (key == ARGP_KEY_ARG && !options->out)
        options->out = string_copy(text);
    else if (key == ARGP_KEY_ARG)
        argp_error(state, "give one folder only. To add entries, use `referee run` with --out");
    else if (key == ARGP_KEY_END)
        arguments_need_folder(state, options->out);
    else
        return parse_playing(key, text, state);
    return 0;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): argp fixes the signature */
static error_t parse_around_run(int key, char *text, struct argp_state *state)
{
    if (key != ARGP_KEY_INIT)
        return arguments_store(key, text, state);
    state->child_inputs[0] = state->input; /* its first member is the RunOptions */
    return 0;
}

static error_t parse_serve(int key, char *text, struct argp_state *state)
{
    RunOptions *options = &((ServeArguments *)state->input)->run;
    Error error;
    if (key != KEY_DEADLINE)
        return parse_around_run(key, text, state);
    options->has_deadline = true;
    if (!deadline_parse(text, &options->deadline, &error))
        arguments_reject(state, "--deadline", &error);
    return 0;
}

static error_t parse_with_format(int key, char *text, struct argp_state *state)
{
    if (key == ARGP_KEY_INIT)
        state->child_inputs[3] = state->input;
    return parse_tournament(key, text, state);
}

static const struct argp format_argp = {.options = format_options, .parser = parse_format};

static const struct argp playing_argp = {.options = playing_options, .parser = parse_playing};

#define TOURNAMENT_CHILDREN                                                                        \
    {&tournament_settings_argp, 0, NULL, 0}, {&limits_argp, 0, "Limits:", 2},                      \
    {                                                                                              \
        &playing_argp, 0, "Playing:", 3                                                            \
    }

/* Grades have no format. */
static const struct argp_child graded_children[] = {TOURNAMENT_CHILDREN, {0}};
static const struct argp_child tournament_children[] = {
    TOURNAMENT_CHILDREN, {&format_argp, 0, "Format:", 1}, {0}};

static const struct argp graded_argp = {
    .options = tournament_options, .parser = parse_tournament, .children = graded_children};
static const struct argp tournament_argp = {
    .options = tournament_options, .parser = parse_with_format, .children = tournament_children};

#define ENTRY_HELP                                                                                 \
    GAME_HELP " An ENTRY is [NAME=]PATH, for an executable, a source file or a folder; or "        \
              "[NAME=]@random, "                                                                   \
              "@depthN or @best, for our own engine."

/* Exits if the game does not open. */
static RunOptions completed(RunOptions options, const char *out_suffix)
{
    Error error;
    if (options.game_word &&
        !(options.game = game_open_as_given(options.game_word, &options.settings, &error))) {
        if (!names_rules_file(options.game_word))
            error_prefix(&error, "GAME comes first");
        exit((int)console_fail(&error));
    }
    if (!options.out)
        options.out = string_format("results/%s%s", options.game->name, out_suffix);
    options.notifier = &console_notifier;
    return options;
}

static RunOptions parse_with(const struct argp *argp, int argc, char **argv)
{
    RunOptions options = {0};
    arguments_parse(argp, argc, argv, &options);
    return completed(options, "");
}

RunOptions run_options_parse(int argc, char **argv)
{
    static const struct argp argp = {
        .options = tournament_options,
        .parser = parse_with_format,
        .args_doc = "GAME [ENTRY...]",
        .doc =
            "Plays a tournament, or continues the one in --out: only the games that it lacks are "
            "played, and new entries join a round robin. " ENTRY_HELP "\vExamples:\n"
            "  referee run link4 @random @depth4 my_engine.py\n"
            "  referee run croquet --class download.zip --against @depth2 --time 500ms\n"
            "  referee run link4 --format knockout --from results/link4 --top 16 --out final",
        .children = tournament_children,
    };
    return parse_with(&argp, argc, argv);
}

RunOptions resume_options_parse(int argc, char **argv)
{
    static const struct argp argp = {
        .options = playing_options,
        .parser = parse_resume,
        .args_doc = "DIR",
        .doc = "Plays the games that a stored tournament still lacks. In a folder of grades, it "
               "then writes those again.\vExample:\n"
               "  referee resume results/link4",
    };
    return parse_with(&argp, argc, argv);
}

RunOptions serve_options_parse(int argc, char **argv, ServerOptions *server)
{
    static const struct argp_child children[] = {{&tournament_argp, 0, "The tournament:", 1}, {0}};
    static const struct argp argp = {
        .options = site_options,
        .parser = parse_serve,
        .args_doc = "GAME [ENTRY...]",
        .doc = "Does what `referee run` does, and stays up: it shows a live site, and plays each "
               "submission that arrives in --class, or that a student hands in. " ENTRY_HELP
               "\vExamples:\n"
               "  referee serve link4 --class submissions @depth4\n"
               "  referee serve link4 --submit --roster students.csv --against @depth2",
        .children = children,
    };
    ServeArguments arguments = {.server.listen = "127.0.0.1:8080"};
    arguments_parse(&argp, argc, argv, &arguments);
    arguments.run.stays_up = !arguments.run.dry_run && !arguments.run.no_play;
    *server = arguments.server;
    return completed(arguments.run, "");
}

GradeArguments grade_arguments_parse(int argc, char **argv)
{
    static const struct argp_child children[] = {
        {&graded_argp, 0,
         "As for `run`, but --out is results/GAME-grades, --seed is drawn in secret, and the "
         "rubric gives the opponents and the number of games:",
         1},
        {0}};
    static const struct argp argp = {
        .options = grade_options,
        .parser = parse_around_run,
        .args_doc = "GAME [ENTRY...]",
        .doc =
            "Grades each entry by an exam of how far it looks ahead, and by games from secret "
            "openings. It writes the grades, the gradebook to upload, and each entry's feedback. "
            "Run it again to go on: it plays only what is lacking. " ENTRY_HELP "\vExamples:\n"
            "  referee grade link4 --class download.zip --roster gradebook.csv --column HW3\n"
            "  referee grade link4 my_engine.py @depth2 --rubric rubric.yaml",
        .children = children,
    };
    GradeArguments arguments = {0};
    arguments_parse(&argp, argc, argv, &arguments);
    arguments.run = completed(arguments.run, "-grades");
    return arguments;
}

void run_options_free(RunOptions *options)
{
    free(options->out);
    free(options->named.items);
    free(options->classes.items);
    free(options->drops.items);
    free(options->matches.items);
    given_settings_free(&options->settings);
}
