#include "tournament/compatibility.h"

static bool has_settings_of(const Tournament *whole, const Tournament *part, Text *difference)
{
    Text setting = {0};
    if (!settings_differ(&whole->settings, &part->settings, &setting) &&
        !string_equal(whole->unknown_settings, part->unknown_settings))
        text_add(&setting, "another value for a setting of a later release");
    bool is_same = setting.length == 0;
    if (!is_same)
        text_format(difference, "has %s", setting.data);
    text_free(&setting);
    return is_same;
}

static bool has_rounds_of(const Tournament *whole, const Tournament *part, Text *difference)
{
    if (whole->rounds < part->rounds) {
        text_format(difference, "has --games %d, not %d", 2 * whole->rounds, 2 * part->rounds);
        return false;
    }
    for (int i = 0; i < part->rounds; i++) {
        if (!string_equal(whole->openings.items[i], part->openings.items[i])) {
            text_format(difference, "has another opening for round %d", i + 1);
            return false;
        }
    }
    return true;
}

static bool has_entry(const Tournament *whole, const Entry *wanted, Text *difference)
{
    const Entry *entry = entries_find(&whole->entries, wanted->name);
    if (!entry)
        text_format(difference, "has no entry '%s'", wanted->name);
    else if (!string_equal(entry->fingerprint, wanted->fingerprint))
        text_format(difference, "has another version of '%s'", wanted->name);
    else if (entry->is_opponent != wanted->is_opponent)
        text_format(difference, "%s '%s' as an --against opponent",
                    entry->is_opponent ? "has" : "does not have", wanted->name);
    else
        return true;
    return false;
}

static bool has_question(const Exam *exam, const Question *wanted)
{
    for (size_t i = 0; i < exam->questions.count; i++)
        if (exam->questions.items[i].level == wanted->level &&
            string_equal(exam->questions.items[i].line, wanted->line))
            return true;
    return false;
}

static bool has_exam_of(const Grading *whole, const Grading *part, Text *difference)
{
    if (whole->is_on != part->is_on) {
        text_add(difference, whole->is_on ? "is for grades" : "is not for grades");
        return false;
    }
    for (size_t i = 0; i < part->exam.questions.count; i++) {
        if (!has_question(&whole->exam, &part->exam.questions.items[i])) {
            text_add(difference, "has another exam");
            return false;
        }
    }
    return true;
}

bool tournament_includes(const Tournament *whole, const Tournament *part, Text *difference)
{
    if (!has_settings_of(whole, part, difference) ||
        !has_exam_of(&whole->grading, &part->grading, difference) ||
        !has_rounds_of(whole, part, difference))
        return false;
    for (size_t i = 0; i < part->entries.count; i++)
        if (!has_entry(whole, &part->entries.items[i], difference))
            return false;
    if (tournament_has_opponents(whole) == tournament_has_opponents(part))
        return true;
    text_add(difference, "has --against opponents, and is no round robin");
    return false;
}
