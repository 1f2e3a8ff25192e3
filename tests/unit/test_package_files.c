/* On a made-up machine in a temporary folder. */
#include <md5.h>
#include <sys/stat.h>
#include <unistd.h>

#include "os/files.h"
#include "support/testing.h"
#include "warden/language_settings.h"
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

static void expect_listed(const Machine *machine, void (*list)(const char *, Strings *),
                          const char *expected)
{
    put(machine, "/var/lib/dpkg/status", text_string(&machine->status));
    put(machine, "/var/lib/ucf/hashfile", text_string(&machine->ucf));
    put(machine, "/var/lib/dpkg/info/some.list", text_string(&machine->list));
    Strings paths = {0};
    list(machine->root, &paths);
    strings_sort(&paths);
    Text found = {0};
    for (size_t i = 0; i < paths.count; i++)
        text_format(&found, "%s%s", i ? " " : "", paths.items[i] + strlen(machine->root));
    assert_string_equal(text_string(&found), expected);
    text_free(&found);
    strings_free(&paths);
}

static void expect_open(const Machine *machine, const char *expected)
{
    expect_listed(machine, package_files_list, expected);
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

TEST(what_services_keep_in_the_folder_that_they_share_stays_closed)
{
    install(*state, "/var/lib/misc/Makefile", false);
    put(*state, "/var/lib/misc/passwd.db", "stand-in");
    expect_open(*state, "");
}

TEST(of_the_sources_only_a_packages_are_open)
{
    Machine *machine = *state;
    text_add(&machine->list, "/.\n/usr/src\n/usr/src/library\n");
    install(machine, "/usr/src/library/library.c", false);
    put(machine, "/usr/src/solution/engine.c", "stand-in");
    expect_open(machine, "/usr/src/library");
}

TEST(a_language_keeps_its_edited_settings_but_not_what_was_locked_or_added)
{
    Machine *machine = *state;
    install(machine, "/etc/java-17/security/edited", false);
    put(machine, "/etc/java-17/security/edited", "colour = blue\n");
    install(machine, "/etc/java-17/management/plain", false);
    install(machine, "/etc/java-17/management/locked", false);
    assert_int_equal(chmod("etc/java-17/management/locked", 0600), 0);
    put(machine, "/etc/java-17/management/added", "password = stand-in\n");
    expect_listed(machine, language_settings_list,
                  "/etc/java-17/management/plain /etc/java-17/security");
}

TEST(with_no_records_a_language_keeps_what_is_not_locked)
{
    Machine *machine = *state;
    put(machine, "/etc/mono/config", AS_INSTALLED);
    put(machine, "/etc/mono/key", "stand-in");
    put(machine, "/etc/sbclrc", "stand-in");
    put(machine, "/usr/local/etc/racket/config", AS_INSTALLED);
    put(machine, "/usr/local/etc/npmrc", "stand-in");
    assert_int_equal(chmod("etc/mono/key", 0640) | chmod("etc/sbclrc", 0600), 0);
    expect_listed(machine, language_settings_list, "/etc/mono/config /usr/local/etc/racket");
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
        ON_A_MACHINE(what_services_keep_in_the_folder_that_they_share_stays_closed),
        ON_A_MACHINE(of_the_sources_only_a_packages_are_open),
        ON_A_MACHINE(a_language_keeps_its_edited_settings_but_not_what_was_locked_or_added),
        ON_A_MACHINE(with_no_records_a_language_keeps_what_is_not_locked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
