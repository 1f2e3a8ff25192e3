#include "builder/language_trial.h"

void language_trial_note(LanguageTrial *trial, const Build *sample, bool has_passed)
{
    trial->has_started = has_passed;
    trial->has_built = has_passed && sample->is_fresh;
    if (!has_passed && !*sample->lacking_tool.message) {
        trial->has_failed = true;
        trial->failure = sample->error;
    }
}

LanguageVerdict language_verdict(const LanguageTrial *trial, const Build *build, size_t entry)
{
    /* A daemon runs for weeks, and in that time its host may be repaired, or break. */
    bool is_dated = entry > trial->last_entry;
    if (!trial->has_started && is_dated)
        return LANGUAGE_UNTRIED;
    /* An entry that came this far without the tool, such as a jar without javac, does not need it.
     */
    if (!trial->has_started)
        return trial->has_failed ? LANGUAGE_FAILED : LANGUAGE_CLEARED;
    bool is_in_doubt = !trial->has_built || (is_dated && build->recipe.broken.detail);
    return build->is_fresh && is_in_doubt ? LANGUAGE_UNTRIED : LANGUAGE_CLEARED;
}
