/* <user id>-<folder id> - First Last - Sep 24, 2026 926 PM, as a folder or before ` - <file>`. The
 * date is in the form and the language of whoever downloads it. */
#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

#include "intake/systems/parsers.h"
#include "intake/written_time.h"

#define SEPARATOR " - "

enum { MAX_NUMBERS = 6, MAX_NUMBER_DIGITS = 4 };

/* How they start in English, Dutch, French, German, Portuguese and Spanish. */
static const char *const month_names[12][4] = {
    {"jan", "ene"},
    {"feb", "fev", "fév"},
    {"mar", "maa", "mrt", "mär"},
    {"apr", "avr", "abr"},
    {"may", "mei", "mai"},
    {"jun", "juin"},
    {"jul", "juil"},
    {"aug", "ao", "ago"},
    {"sep", "set"},
    {"oct", "okt", "out"},
    {"nov"},
    {"dec", "déc", "dez", "dic"},
};

/* A date's numbers in their order, and what its words say. */
typedef struct {
    int numbers[MAX_NUMBERS];
    int count;
    int month; /* from 1 */
    char half; /* 'a' for AM, 'p' for PM */
} DatePieces;

static void read_word(const char *word, DatePieces *pieces)
{
    for (int month = 0; month < 12; month++)
        for (size_t i = 0; i < COUNT_OF(month_names[0]) && month_names[month][i]; i++)
            if (strncasecmp(word, month_names[month][i], strlen(month_names[month][i])) == 0)
                pieces->month = month + 1;
    if (strchr("aApP", word[0]) && tolower((unsigned char)word[1 + (word[1] == '.')]) == 'm')
        pieces->half = (char)tolower((unsigned char)word[0]);
}

static bool split_date(const char *date, const char *end, DatePieces *pieces)
{
    for (const char *place = date; place < end;) {
        size_t digits = strspn(place, "0123456789");
        if (digits > MAX_NUMBER_DIGITS || (digits > 0 && pieces->count == MAX_NUMBERS))
            return false;
        if (digits > 0)
            pieces->numbers[pieces->count++] = (int)strtol(place, NULL, 10);
        else if (place == date || !isalpha((unsigned char)place[-1]))
            read_word(place, pieces);
        place += digits > 0 ? digits : 1;
    }
    return true;
}

/* A month's name with the day and the year, or 2026-09-24. Then the time of day, whose colon has
 * mostly been taken out. A date such as 03-04-2026 could mean two days, and is not read. */
static bool read_date(const char *date, const char *end, struct tm *parts)
{
    DatePieces pieces = {0};
    if (!split_date(date, end, &pieces))
        return false;
    const int *numbers = pieces.numbers;
    int clock = pieces.month ? 2 : 3;
    if (pieces.count != clock + 1 && pieces.count != clock + 2)
        return false;
    bool has_colon = pieces.count == clock + 2;
    int hour = has_colon ? numbers[clock] : numbers[clock] / 100;
    *parts = (struct tm){
        .tm_year = numbers[pieces.month ? 1 : 0] - 1900,
        .tm_mon = (pieces.month ? pieces.month : numbers[1]) - 1,
        .tm_mday = numbers[pieces.month ? 0 : 2],
        .tm_hour = pieces.half ? hour % 12 + (pieces.half == 'p' ? 12 : 0) : hour,
        .tm_min = has_colon ? numbers[clock + 1] : numbers[clock] % 100,
    };
    return time_from_zoned(*parts) != 0;
}

/* What follows the two ids, or NULL. */
static const char *after_ids(const char *name)
{
    size_t digits = count_id_digits(name);
    const char *folder_id = digits > 0 && name[digits] == '-' ? name + digits + 1 : "";
    const char *rest = folder_id + count_id_digits(folder_id);
    return rest > folder_id && string_starts_with(rest, SEPARATOR) ? rest + strlen(SEPARATOR)
                                                                   : NULL;
}

bool parse_brightspace(const char *name, const char *below, NameParts *parsed)
{
    const char *person = after_ids(name);
    /* The name may hold a dash too, and some sites put no space before the date's. */
    for (const char *dash = person ? strstr(person, "- ") : NULL; dash;
         dash = strstr(dash + 1, "- ")) {
        const char *next = strstr(dash + 2, SEPARATOR);
        struct tm parts;
        if (dash == person || !read_date(dash + 2, next ? next : strchr(dash, '\0'), &parts))
            continue;
        parsed->owner = string_copy_part(name, (size_t)(person - name) - strlen(SEPARATOR));
        parsed->person = string_copy_part(person, (size_t)(dash - person) - (dash[-1] == ' '));
        parsed->account = string_copy_part(name, count_id_digits(name));
        parsed->attempt = time_from_zoned(parts);
        parsed->time = time_from_local(parts);
        parsed->file = path_in_submission(next ? next + strlen(SEPARATOR) : "", below);
        parsed->feedback_prefix =
            next ? string_copy_part(name, (size_t)(next - name) + strlen(SEPARATOR))
                 : string_format("%s/", name);
        return true;
    }
    return false;
}
