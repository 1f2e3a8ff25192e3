/* A tiny engine in each language, from engines/samples. It is known to be right, so when it does
 * not build or start, the fault is the host's. */
#pragma once

#include "builder/invocation.h"
#include "match/settings.h"
#include "submission/bundle.h"

/* Those with a sample that building and running the recipe rely on. */
LanguageSet sample_languages_of(const Recipe *recipe);

/* It is named after the language. Its fingerprint names its build, and no submission has it. */
Entry sample_entry(const Language *language);
Files sample_files(const Language *language);
/* At least the default limits: a runtime that does not fit the instructor's is not broken. */
Settings sample_settings(const Settings *settings);

/* Makes the sample's fault the host's error. Blocks. */
void sample_explain(const Language *language, const Fault *fault, bool is_built,
                    Toolchain *toolchain, Error *error);
/* A tool that meets a limit may complain of something else, so this adds any that is low. */
void sample_mention_limit(const char *work, Error *error);
