/* On a made-up machine in a temporary folder. */
#include <md5.h>
#include <sys/stat.h>
#include <unistd.h>

#include "os/files.h"
#include "support/testing.h"
#include "warden/package_files.h"

static const char AS_INSTALLED[] = "colour = red\n";

typedef struct {
    char *root;
    Text status, ucf, list;
} Machine;

static void put(const Machine *machine, const char *name, const char *contents)
{
    Error error;
    char *path = string_format("%s%s", machine->root, name);
    char *folder = path_folder(path);
    assert_true(directory_make(folder, &error));
    assert_true(file_write(path, contents, strlen(contents), &error));
    assert_int_equal(chmod(path, 0644), 0);
    free(folder);
    free(path);
}

static void install(Machine *machine, const char *name, bool is_by_ucf)
{
    char digest[MD5_DIGEST_STRING_LENGTH];
    MD5Data((const uint8_t *)AS_INSTALLED, strlen(AS_INSTALLED), digest);
    put(machine, name, AS_INSTALLED);
    if (is_by_ucf)
        text_format(&machine->ucf, "%s  %s\n", digest, name);
    else if (string_starts_with(name, "/etc/"))
        text_format(&machine->status, "Conffiles:\n %s %s\nDescription: see /etc/\n", name, digest);
    text_format(&machine->list, "/.\n%s\n", name);
}

static int set_up(void **state)
{
    Error error;
    umask(022);
    Machine *machine = allocate(1, sizeof *machine);
    machine->root = directory_make_temporary(&error);
    *state = machine;
    return chdir(machine->root);
}

static int tear_down(void **state)
{
    Machine *machine = *state;
    tree_remove(machine->root);
    free(machine->root);
    text_free(&machine->status);
    text_free(&machine->ucf);
    text_free(&machine->list);
    free(machine);
    return 0;
}

static void expect_open(const Machine *machine, const char *expected)
{
    put(machine, "/var/lib/dpkg/status", text_string(&machine->status));
    put(machine, "/var/lib/ucf/hashfile", text_string(&machine->ucf));
    put(machine, "/var/lib/dpkg/info/some.list", text_string(&machine->list));
    Strings paths = {0};
    package_files_list(machine->root, &paths);
    strings_sort(&paths);
    Text found = {0};
    for (size_t i = 0; i < paths.count; i++)
        text_format(&found, "%s%s", i ? " " : "", paths.items[i] + strlen(machine->root));
    assert_string_equal(text_string(&found), expected);
    text_free(&found);
    strings_free(&paths);
}

TEST(what_packages_installed_is_open_by_few_rules)
{
    Machine *machine = *state;
    install(machine, "/etc/plotrc", false);
    install(machine, "/etc/scheme/config", false);
    install(machine, "/etc/scheme/more/environment", true);
    assert_int_equal(symlink("../token", "etc/scheme/link"), 0);
    install(machine, "/var/lib/compiler/packages/base.conf", false);
    put(machine, "/var/lib/compiler/packages/index", "worked out");
    expect_open(machine, "/etc/plotrc /etc/scheme /var/lib/compiler");
}

TEST(what_a_person_wrote_or_edited_stays_closed_though_all_may_read_it)
{
    Machine *machine = *state;
    install(machine, "/etc/tool/plain", false);
    install(machine, "/etc/tool/edited", false);
    put(machine, "/etc/tool/edited", "password = stand-in\n");
    install(machine, "/etc/other/plain", false);
    put(machine, "/etc/other/added", "password = stand-in\n");
    put(machine, "/etc/token", "stand-in");
    text_add(&machine->list, "/.\n/var/lib/service\n");
    put(machine, "/var/lib/service/token", "stand-in");
    expect_open(machine, "/etc/other/plain /etc/tool/plain");
}

TEST(what_is_locked_stays_closed_though_a_package_installed_it)
{
    Machine *machine = *state;
    install(machine, "/etc/tool/plain", false);
    install(machine, "/etc/tool/key", false);
    install(machine, "/etc/locked/plain", false);
    install(machine, "/var/lib/tool/plain", false);
    put(machine, "/var/lib/tool/key", "stand-in");
    assert_int_equal(chmod("etc/tool/key", 0640) | chmod("etc/locked", 0750) |
                         chmod("var/lib/tool/key", 0600),
                     0);
    expect_open(machine, "/etc/tool/plain /var/lib/tool/plain");
}

TEST(a_class_or_results_folder_stays_closed_even_while_it_is_empty)
{
    Machine *machine = *state;
    put(machine, "/var/lib/course/class/engine.py", "stand-in");
    install(machine, "/var/lib/tool/plain", false);
    assert_int_equal(mkdir("var/lib/tool/results", 0755), 0);
    expect_open(machine, "/var/lib/tool/plain");
}

TEST(with_no_records_nothing_is_open)
{
    put(*state, "/etc/plotrc", AS_INSTALLED);
    expect_open(*state, "");
}

#define ON_A_MACHINE(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_A_MACHINE(what_packages_installed_is_open_by_few_rules),
        ON_A_MACHINE(what_a_person_wrote_or_edited_stays_closed_though_all_may_read_it),
        ON_A_MACHINE(what_is_locked_stays_closed_though_a_package_installed_it),
        ON_A_MACHINE(a_class_or_results_folder_stays_closed_even_while_it_is_empty),
        ON_A_MACHINE(with_no_records_nothing_is_open),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
