/* What a failed engine left behind: there is always a diagnosis, and `detail` never quotes the
 * engine. Four bytes pick the circumstances, and `|` parts the texts that follow. */
#include "fuzz.h"
#include "match/diagnosis/denied_path.h"
#include "match/diagnosis/diagnosis.h"

enum { CIRCUMSTANCES = 4, MOST_EVIDENCE_BYTES = 8192 };

/* `~` in the input stands for this, which our own words never hold. */
static const char engine_word[] = "Qzq";

static Symptoms symptoms_for(const uint8_t *choices, const Settings *settings,
                             const History *history)
{
    static const char *const languages[] = {"python", "lisp",  "java",       "javascript", "c",
                                            "c++",    "shell", "executable", "command"};
    Symptoms symptoms = {
        .failure = choices[0] % (FAILURE_ILLEGAL_MOVE + 1),
        .settings = settings,
        .language = languages[choices[1] % COUNT_OF(languages)],
        .process_exit = {.kind = choices[2] % PROCESS_HOST_FAILED, .code = choices[2] / 8},
        .only_defines = choices[1] & 16,
        .heap = choices[1] & 32 ? 256 * MIB : 0,
        .probed = {choices[0] / 8 % (MORE_INPUT_SWALLOWED + 1), .asked = 2,
                   .replies = choices[1] >> 6, .is_reply_late = choices[3] & 64,
                   .was_pushed_out = choices[3] & 128},
        .was_idle = choices[3] & 1,
        .left_input_unread = choices[3] & 2,
        .moves_made = choices[3] >> 2 & 1,
        .timing = {SECOND, SECOND, choices[3] & 8 ? SECOND : 0, 0},
    };
    if (choices[3] & 16 || symptoms.failure == FAILURE_ILLEGAL_MOVE)
        symptoms.history = history;
    return symptoms;
}

static const char *next_text(char **rest)
{
    return *rest ? strsep(rest, "|") : "";
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < CIRCUMSTANCES)
        return 0;
    Text raw = {0};
    Text clean = {0};
    for (size_t i = CIRCUMSTANCES; i < size; i++) {
        if (data[i] == '~')
            text_add(&raw, engine_word);
        else
            text_add_char(&raw, (char)data[i]);
    }
    text_add_clean(&clean, text_string(&raw), raw.length);

    Settings settings = settings_preset(compiled_games[data[3] >> 5 & 1]);
    History history = history_start(settings.game, &settings.options);
    Error error;
    MUST(history_parse(&history, data[3] & 32 ? "3171713" : "111111", &error));
    Symptoms symptoms = symptoms_for(data, &settings, &history);
    char *rest = clean.data;
    symptoms.errors = next_text(&rest);
    symptoms.chatter = next_text(&rest);
    symptoms.unfinished_line = next_text(&rest);
    symptoms.output_after_close = next_text(&rest);
    symptoms.move = next_text(&rest);

    Strings denied = denied_paths_find(symptoms.errors);
    for (size_t i = 0; i < denied.count; i++)
        MUST(denied.items[i][0] == '/' && strstr(symptoms.errors, denied.items[i]));
    symptoms.closed.printed = denied.count > 0 ? denied.items[0] : NULL;

    Fault fault = diagnose(&symptoms);
    MUST(fault.reason != REASON_RULES && fault.reason != REASON_UNKNOWN);
    MUST(symptoms.history || fault.reason == REASON_NO_START);
    MUST(fault.cause && *fault.cause && fault.detail && *fault.detail);
    MUST(is_harmless(fault.detail) && !strstr(fault.detail, engine_word));
    MUST(!fault.evidence ||
         (is_harmless(fault.evidence) && strlen(fault.evidence) < MOST_EVIDENCE_BYTES));
    fault_free(&fault);
    strings_free(&denied);
    text_free(&clean);
    text_free(&raw);
    return 0;
}
