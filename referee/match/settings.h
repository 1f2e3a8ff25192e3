/* The conditions of play. Games under other settings belong to another tournament. */
#pragma once

#include "base/memory.h"
#include "base/units.h"
#include "rules/game.h"

/* Each member after `options` has a row in `all_settings`. */
typedef struct {
    const Game *game;
    Options options;
    Nanos time;    /* for one move; 0 when the bank is the only limit */
    Nanos margin;  /* grace on top of it, which the engine is not told */
    Nanos startup; /* for answering `start` */
    int64_t memory;
    int64_t seed;
    bool sandbox;
    bool reuse;
    Nanos bank;      /* for a player's whole game; 0 for none */
    Nanos increment; /* what each move adds to it */
} Settings;

#define MAX_SEED (((int64_t)1 << 53) - 1) /* JSON holds no larger integer exactly */

typedef enum {
    SETTING_DURATION,
    SETTING_SIZE,
    SETTING_NUMBER,
    SETTING_FLAG,
    SETTING_BANK
} SettingKind;

/* A new setting leaves stored folders and ids as they are, so it cannot be ID_ALWAYS. Those are the
 * ones that every folder has. */
typedef enum { ID_UNLESS_PRESET, ID_ALWAYS, ID_NEVER } IdPart;

typedef struct {
    /* Without its dashes. A flag's option turns it from its preset. NULL when the option of the row
     * before sets this one too. */
    const char *option;
    const char *key; /* in tournament.json, and in a game's id */
    size_t offset;   /* in Settings */
    SettingKind kind;
    int64_t preset, least;
    bool is_limit; /* so `check` and `play` take it too */
    IdPart in_id;
    const char *help;
} Setting;

enum { SETTING_COUNT = 9 };
extern const Setting all_settings[];
#define END_OF_SETTINGS (all_settings + SETTING_COUNT)

int64_t setting_get(const Setting *setting, const Settings *settings);
void setting_set(const Setting *setting, Settings *settings, int64_t value);
bool setting_is_in_id(const Setting *setting, const Settings *settings);
/* One that is left out reads back as its preset, and an earlier release sees nothing new. */
bool setting_is_stored(const Setting *setting, const Settings *settings);
/* What its key counts in: milliseconds, megabytes, or ones. */
int64_t setting_unit(const Setting *setting);

Settings settings_preset(const Game *game);
/* For another version of a rules file: the limits stay, as does each option that it still has. */
void settings_move_to_game(Settings *settings, const Game *game);
bool settings_check(const Settings *settings, Error *error);

/* Adds the first difference, as "--time 1s, not 2s". False when there is none. */
bool settings_differ(const Settings *stored, const Settings *wanted, Text *difference);

/* What a course supplies to every submission, as --with and --allow-read name it. */
typedef struct {
    const char *with;
    Words allow_read;
} CourseOptions;

/* The settings that a user gave. All zeros is none of them. */
typedef struct {
    bool is_given[SETTING_COUNT];
    int64_t values[SETTING_COUNT];
    const char *assignments[16]; /* to the game's options: "width=7" */
    size_t assignment_count;
    CourseOptions course;
} GivenSettings;

/* Reads the argument of that setting's option. A flag has none. */
bool given_settings_parse(GivenSettings *given, const Setting *setting, const char *text,
                          Error *error);
void given_settings_free(GivenSettings *given);
/* Whether --no-sandbox is among them. */
bool given_settings_drop_sandbox(const GivenSettings *given);
bool given_settings_have_seed(const GivenSettings *given);

/* Changes what was given, and checks the result. */
bool settings_apply(const GivenSettings *given, Settings *settings, Error *error);
