#include "support/testing.h"

#include "base/decoder.h"
#include "base/memory.h"
#include "base/random.h"
#include "base/unicode.h"
#include "base/units.h"

TEST(durations_need_a_unit)
{
    const struct {
        const char *text;
        Nanos value;
    } good[] = {{"250ms", 250 * MILLISECOND},
                {"1.5s", 1500 * MILLISECOND},
                {"2m", 2 * MINUTE},
                {" 0.007 S ", 7 * MILLISECOND},
                {"0ms", 0},
                {"24h", 24 * HOUR}};
    const char *const bad[] = {"",      "1",    "s",   "-1s", "1e3s", "infs",
                               "0x10s", "1,5s", "1s2", "25h", "1..2s"};
    Nanos value = 0;
    Error error;
    for (size_t i = 0; i < COUNT_OF(good); i++) {
        assert_true(parse_duration(good[i].text, &value, &error));
        assert_int_equal(value, good[i].value);
        assert_true(parse_duration(duration_label(value).text, &value, &error));
        assert_int_equal(value, good[i].value);
    }
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_false(parse_duration(bad[i], &value, &error));
}

TEST(sizes_need_a_unit)
{
    int64_t bytes = 0;
    Error error;
    assert_true(parse_size("1.5G", &bytes, &error));
    assert_string_equal(size_label(bytes).text, "1536M");
    assert_true(parse_size("64mb", &bytes, &error));
    assert_int_equal(bytes, 64 * MIB);
    assert_false(parse_size("512", &bytes, &error));
    assert_false(parse_size("99999999999G", &bytes, &error));
}

#define assert_becomes(add, bytes, expected)                                                       \
    do {                                                                                           \
        Text text = {0};                                                                           \
        add(&text, bytes, sizeof(bytes) - 1);                                                      \
        assert_string_equal(text_string(&text), expected);                                         \
        text_free(&text);                                                                          \
    } while (0)

TEST(cleaning_leaves_nothing_that_steers_a_terminal)
{
    assert_becomes(text_add_clean, "é\033[2J\r\n\t\0\xff\xc2\x9b",
                   "é\uFFFD[2J\n\t\uFFFD\uFFFD\uFFFD");
    assert_becomes(text_add_clean_line, "a\nb\xc0\xaf", "a b\uFFFD\uFFFD");
}

TEST(clean_text_stays_as_it_is_when_cleaned_again)
{
    Random random = {2};
    for (int round = 0; round < 2000; round++) {
        uint64_t bytes[] = {random_next(&random), random_next(&random) | 0x8080808080808080U};
        Text once = {0};
        Text twice = {0};
        text_add_clean(&once, (const char *)bytes, sizeof bytes);
        text_add_clean(&twice, text_string(&once), once.length);
        assert_string_equal(text_string(&once), text_string(&twice));
        assert_int_equal(strlen(text_string(&once)), once.length);
        text_free(&once);
        text_free(&twice);
    }
}

TEST(files_read_the_same_however_they_were_saved)
{
    assert_becomes(text_add_decoded, "\xEF\xBB\xBFné\r\n", "né\n");
    assert_becomes(text_add_decoded, "n\xe9\r", "né\n");
    assert_becomes(text_add_decoded, "\xFF\xFEn\0\xe9\0\r\0\n\0", "né\n");
    assert_becomes(text_add_decoded, "\xFE\xFF\0n\0\xe9\0\n", "né\n");
    assert_becomes(text_add_decoded, "n\0\xe9\0\n\0", "né\n");
}

TEST(text_is_measured_and_cut_by_characters)
{
    assert_int_equal(utf8_width("aé漢"), 4);
    assert_int_equal(utf8_fit("a漢b", 5, 3), 1);
    assert_int_equal(utf8_fit("a漢b", 5, 4), 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(durations_need_a_unit),
        cmocka_unit_test(sizes_need_a_unit),
        cmocka_unit_test(cleaning_leaves_nothing_that_steers_a_terminal),
        cmocka_unit_test(clean_text_stays_as_it_is_when_cleaned_again),
        cmocka_unit_test(files_read_the_same_however_they_were_saved),
        cmocka_unit_test(text_is_measured_and_cut_by_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
