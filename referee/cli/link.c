/* referee link: prints a student's link, or replaces it. A running daemon follows at once. */
#include <stdlib.h>
#include <unistd.h>

#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "intake/roster/typed_list.h"
#include "tournament/folder_paths.h"
#include "uploads/links_file.h"

typedef struct {
    const char *folder, *student;
    bool replace;
} LinkArguments;

// NOLINTNEXTLINE(readability-non-const-parameter): argp fixes the signature
static error_t parse_argument(int key, char *text, struct argp_state *state)
{
    LinkArguments *arguments = state->input;
    if (key == ARGP_KEY_ARG && state->arg_num < 2)
        *(state->arg_num == 0 ? &arguments->folder : &arguments->student) = text;
    else if (key == ARGP_KEY_ARG || (key == ARGP_KEY_END && !arguments->student))
        argp_error(state, "name a folder and one student, with quotes around a name that has a "
                          "space: referee link results/link4 'Late Uploader'");
    else
        return arguments_store(key, text, state);
    return 0;
}

static const struct argp_option options[] = {
    {"replace", STORED_IN(LinkArguments, replace), NULL, 0,
     "Draw a new link. The old one stops working at once, and their versions stay", 0},
    {0},
};

static const struct argp argp = {
    .options = options,
    .parser = parse_argument,
    .args_doc = "DIR STUDENT",
    .doc = "Prints the link by which a student hands in to `referee serve --submit`. STUDENT is "
           "an id, login, address or name from the roster.\v"
           "Example:\n  referee link results/link4 late1@example.edu --replace",
};

static Person person_of(const Link *link)
{
    Person person = {student_copy(&link->student), .team = NOBODY};
    for (IdKind kind = 0; kind < ID_KINDS; kind++)
        strings_add_all(&person.ids[kind], &link->ids[kind]);
    return person;
}

/* As --match finds them. */
static Link *find_link(const Uploads *uploads, const char *student, Error *error)
{
    Roster roster = {.is_whole_class = true};
    size_t *link_of = allocate(uploads->links.count + 1, sizeof *link_of);
    for (size_t i = 0; i < uploads->links.count; i++)
        if (uploads->links.items[i].is_on_roster)
            link_of[roster_add(&roster, person_of(&uploads->links.items[i]))] = i;
    Places found = {0};
    bool is_one = typed_list_find(&roster, student, &found, error) &&
                  (found.count == 1 || fail_usage(error, "name one student, by id or address"));
    Link *link = is_one ? &uploads->links.items[link_of[found.items[0]]] : NULL;
    free(found.items);
    free(link_of);
    roster_free(&roster);
    return link;
}

static void print_link(const Uploads *uploads, const Link *link, bool is_new)
{
    Text student = {0};
    student_describe(&link->student, &student);
    if (is_new)
        console_note("Send %s this link. The old one no longer works, and %s/" LINKS_CSV_FILE
                     " has the new one.",
                     student.data, uploads->folder);
    char *address = link_address(uploads, link);
    puts(address);
    free(address);
    text_free(&student);
}

static bool show_link(const LinkArguments *arguments, Uploads *uploads, Error *error)
{
    if (!links_load(arguments->folder, uploads, error))
        return false;
    Link *link = find_link(uploads, arguments->student, error);
    if (!link ||
        (arguments->replace && !(link_draw_token(link, error) && links_store(uploads, error))))
        return false;
    print_link(uploads, link, arguments->replace);
    return true;
}

Status command_link(int argc, char **argv)
{
    LinkArguments arguments = {0};
    arguments_parse(&argp, argc, argv, &arguments);
    Error error;
    if (!links_exist_in(arguments.folder)) {
        error_set(&error, STATUS_USAGE,
                  "%s has no links that you may read. Name the --out folder of `referee serve "
                  "--submit`, as the user who runs that",
                  arguments.folder);
        return console_fail(&error);
    }
    int lock = links_lock(arguments.folder, &error);
    if (lock < 0)
        return console_fail(&error);
    Uploads uploads;
    bool is_done = show_link(&arguments, &uploads, &error);
    uploads_free(&uploads);
    close(lock);
    return is_done ? STATUS_DONE : console_fail(&error);
}
