/* What a language's sample has shown so far in this run, and what that means for a build. */
#pragma once

#include "builder/build.h"

/* All zeros is an untried one. */
typedef struct {
    bool has_started;
    bool has_built;  /* in this run: a sample from the cache says nothing about the compiler */
    bool has_failed; /* with none of the three, it lacked a tool */
    Error failure;
    size_t last_entry; /* the number of the newest entry, when it ended */
} LanguageTrial;

/* When the sample's build has ended. */
void language_trial_note(LanguageTrial *trial, const Build *sample, bool has_passed);

typedef enum { LANGUAGE_UNTRIED, LANGUAGE_CLEARED, LANGUAGE_FAILED } LanguageVerdict;

/* For the build of the entry with that number. Entries count from 1, in the order that they came.
 */
LanguageVerdict language_verdict(const LanguageTrial *trial, const Build *build, size_t entry);
