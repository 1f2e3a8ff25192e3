/* Last, First(login)/Submission attachment(s)/<file>, or the same with `_` for each `/`. A team has
 * `Title (group id)`, and anonymous grading `<submission id> anonymous`. All else in there is the
 * system's or the teacher's. */
#include <stdlib.h>
#include <utf8proc.h>

#include "base/decoder.h"
#include "intake/systems/parsers.h"
#include "intake/written_time.h"
#include "submission/file_name.h"

enum { UUID_LENGTH = 36, OLD_STAMP_DIGITS = 17 };

/* As Sakai translates it. The teacher's folder can be told from it by nothing else. */
static const char *const work_folders[] = {
    "Submission attachment(s)",
    "Fitxers adjunts a la presentació",
    "Einreichungsanhang", /* which goes on with a slash, and so with an outer folder */
    "Adjuntos del envío",
    "Bidaltzeko erantsia(k)",
    "Pièce(s) jointe(s) de la remise",
    "प्रस्तुत अनुलग्नक (ओं) (attachments)",
    "Allegati",
    "提出物の添付ファイル",
    "Даалгаварын хавсралт(ууд)",
    "Załącznik(i) przedłożenia",
    "Anexo(s) para submissão",
    "Anexo(s) à submissão",
    "Приложения к работе",
    "Inlämningens bilagor",
    "Gönderinin dosya ek(ler)i",
    "Trình file đính kèm (s)",
    "提交作业的附件",
};

/* Sakai takes the accents off a folder's name, unless folders are off. */
static char *without_accents(const char *text)
{
    utf8proc_uint8_t *plain = NULL;
    utf8proc_map((const utf8proc_uint8_t *)text, 0, &plain,
                 UTF8PROC_NULLTERM | UTF8PROC_DECOMPOSE | UTF8PROC_STRIPMARK);
    return plain ? (char *)plain : string_copy(text);
}

static bool is_work_folder(const char *name, size_t length)
{
    char *folder = string_copy_part(name, length);
    char *plain = without_accents(folder);
    bool is_known = false;
    for (size_t i = 0; !is_known && i < COUNT_OF(work_folders); i++) {
        char *known = without_accents(work_folders[i]);
        is_known = string_equal(plain, known);
        free(known);
    }
    free(plain);
    free(folder);
    return is_known;
}

/* Where the student ends in `name`, or NULL. */
static const char *end_of_owner(const char *name)
{
    size_t id = strspn(name, "0123456789abcdef-");
    if (id == UUID_LENGTH && name[id] == ' ')
        return strchrnul(name, '_');
    const char *open = strchr(name, '(');
    const char *close = open && open > name ? strstr(open, ")_") : NULL;
    if (close)
        return close + 1;
    return open && open > name && string_ends_with(name, ")") ? strchr(name, '\0') : NULL;
}

static void read_owner(const char *name, const char *end, NameParts *parsed)
{
    parsed->owner = string_copy_part(name, (size_t)(end - name));
    const char *open = end[-1] == ')' ? memrchr(name, '(', (size_t)(end - name)) : NULL;
    if (!open)
        return;
    size_t length = (size_t)(open - name);
    while (length > 0 && strchr(", ", name[length - 1]))
        length--;
    parsed->person = string_copy_part(name, length);
    parsed->account = string_copy_part(open + 1, (size_t)(end - open - 2));
}

/* In any language but English, only the teacher's folder itself shows what it is called. */
static char *feedback_prefix(const NameParts *parsed, const char *folder, size_t length)
{
    if (string_starts_with(folder, work_folders[0]))
        return string_format("%s/Feedback Attachment(s)/", parsed->owner);
    bool is_teachers =
        parsed->is_doubtful && length > 0 && !memchr(folder, '.', length) && !strchr(folder, '_');
    return is_teachers ? string_format("%s/%.*s/", parsed->owner, (int)length, folder) : NULL;
}

bool parse_sakai(const char *name, const char *below, NameParts *parsed)
{
    const char *end = end_of_owner(name);
    if (!end)
        return false;
    read_owner(name, end, parsed);
    bool has_folders = !*end;
    const char *inside = has_folders ? below : end + 1;
    size_t length = strcspn(inside, has_folders ? "/" : "_");
    const char *rest = inside + length + (inside[length] != '\0');
    parsed->is_doubtful = !is_work_folder(inside, length);
    parsed->feedback_prefix = feedback_prefix(parsed, inside, length);
    parsed->is_receipt = string_equal(inside, "timestamp.txt");
    if (!parsed->is_doubtful && *rest)
        parsed->file = has_folders ? string_copy(rest) : path_in_submission(rest, below);
    else if (has_folders && !*rest && (file_name_language(inside) || file_name_is_archive(inside)))
        parsed->file = string_copy(inside); /* Sakai puts no program there, so someone added it */
    return true;
}

/* "2026-02-23T14:03:11Z", or from older versions "20260223140311000", which is in UTC too. */
void read_sakai_receipt(const Text *bytes, NameParts *parsed)
{
    Text text = {0};
    text_add_decoded(&text, text_string(bytes), bytes->length);
    struct tm parts = {0};
    bool is_old = count_id_digits(text_string(&text)) == OLD_STAMP_DIGITS &&
                  strptime(text_string(&text), "%Y%m%d%H%M%S", &parts);
    parsed->time = is_old ? time_from_zoned(parts) : time_from_iso(text_string(&text));
    text_free(&text);
}
