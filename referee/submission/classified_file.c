#include "submission/classified_file.h"

#include <elf.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "os/files.h"
#include "submission/archive_reader.h"
#include "submission/file_name.h"
#include "submission/language.h"
#include "submission/source_scan.h"

/* The linker's name for our own ELF header. */
extern const ElfW(Ehdr) our_header __asm__("__ehdr_start");

static bool starts_with(const Text *bytes, const char *magic)
{
    return string_starts_with(text_string(bytes), magic);
}

static FileRole role_of_elf(const File *file)
{
    ElfW(Ehdr) header = {0};
    memcpy(&header, file->bytes.data,
           file->bytes.length < sizeof header ? file->bytes.length : sizeof header);
    if (word_is_among(file_name_extension(file->path), "o so node") ||
        strstr(path_name(file->path), ".so.") || header.e_type == ET_REL ||
        header.e_type == ET_CORE)
        return ROLE_OTHER;
    return header.e_machine == our_header.e_machine ? ROLE_NATIVE : ROLE_FOR_OTHER_PROCESSOR;
}

static bool jar_is_runnable(const Text *bytes)
{
    ArchiveReader *reader = archive_reader_open_bytes(bytes);
    Text manifest = {0};
    for (File member; !manifest.length && archive_reader_next(reader, &member); file_free(&member))
        if (strcasecmp(member.path, "META-INF/MANIFEST.MF") == 0)
            archive_reader_read(reader, MIB, &manifest);
    bool is_runnable = strcasestr(text_string(&manifest), "Main-Class:") != NULL;
    text_free(&manifest);
    archive_reader_close(reader);
    return is_runnable;
}

/* 0 past the end. */
static size_t two_bytes_at(const Text *bytes, size_t place)
{
    const unsigned char *data = (const unsigned char *)bytes->data;
    return place + 2 <= bytes->length ? (size_t)data[place] << 8 | data[place + 1] : 0;
}

/* Sets where each constant's contents start, and returns where the pool ends, or 0. */
static size_t index_constants(const Text *bytes, size_t count, size_t *places)
{
    enum { POOL_START = 10, TAG_TEXT = 1, TAG_LONG = 5, TAG_DOUBLE = 6 };
    static const unsigned char size_by_tag[] = {0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4,
                                                4, 4, 0, 0, 3, 2, 4, 4, 2, 2};
    size_t place = POOL_START;
    for (size_t i = 1; i < count; i++) {
        unsigned char tag = place < bytes->length ? (unsigned char)bytes->data[place] : 0;
        if (tag >= sizeof size_by_tag || size_by_tag[tag] == 0)
            return 0;
        places[i] = ++place;
        place += size_by_tag[tag] + (tag == TAG_TEXT ? two_bytes_at(bytes, place) : 0);
        i += tag == TAG_LONG || tag == TAG_DOUBLE;
    }
    return place;
}

char *class_file_main_name(const Text *bytes)
{
    static const char method[] = "\1\0\4main";
    static const char signature[] = "([Ljava/lang/String;)V";
    if (!starts_with(bytes, "\xCA\xFE\xBA\xBE") ||
        !memmem(bytes->data, bytes->length, method, sizeof method - 1) ||
        !memmem(bytes->data, bytes->length, signature, sizeof signature - 1))
        return NULL;
    size_t count = two_bytes_at(bytes, 8);
    size_t *places = allocate(UINT16_MAX + 1, sizeof *places);
    size_t pool_end = index_constants(bytes, count, places);
    size_t class_place = places[two_bytes_at(bytes, pool_end + 2)];
    size_t name_place = places[two_bytes_at(bytes, class_place)];
    size_t length = two_bytes_at(bytes, name_place);
    free(places);
    if (!pool_end || !class_place || !name_place || name_place + 2 + length > bytes->length)
        return NULL;
    return string_copy_part(bytes->data + name_place + 2, length);
}

static FileRole role_of_binary(const File *file)
{
    const Text *bytes = &file->bytes;
    const char *extension = file_name_extension(file->path);
    if (starts_with(bytes, ELFMAG))
        return role_of_elf(file);
    if (word_is_among(extension, "jar"))
        return jar_is_runnable(bytes) ? ROLE_JAR : ROLE_OTHER;
    if (word_is_among(extension, "class")) {
        char *name = class_file_main_name(bytes);
        FileRole role = name ? ROLE_CLASS : ROLE_OTHER;
        free(name);
        return role;
    }
    if (starts_with(bytes, "MZ") && (!file_name_language(file->path)))
        return ROLE_FOR_WINDOWS;
    if (starts_with(bytes, "\xCF\xFA\xED\xFE") || starts_with(bytes, "\xCE\xFA\xED\xFE") ||
        starts_with(bytes, "\xCA\xFE\xBA\xBE"))
        return ROLE_FOR_MACOS;
    return ROLE_OTHER;
}

static const char *language_of_script(const Text *bytes)
{
    char *interpreter = source_interpreter(text_string(bytes));
    if (!interpreter)
        return NULL;
    const char *found = string_ends_with(interpreter, "sh") ? "shell" : "executable";
    if (string_starts_with(interpreter, "python"))
        interpreter[strlen("python")] = '\0'; /* without its version */
    for (const Language *language = all_languages; language->name; language++)
        if (language->runner != RUN_CLASS && word_is_among(interpreter, language->interpreters))
            found = language->name;
    free(interpreter);
    return strlen(bytes->data) < bytes->length ? "executable" : found;
}

ClassifiedFile classify_file(const File *file)
{
    FileRole role = role_of_binary(file);
    if (role != ROLE_OTHER)
        return (ClassifiedFile){file, role,
                                role == ROLE_JAR || role == ROLE_CLASS ? "java" : "executable"};
    const char *name = path_name(file->path);
    if (word_is_among(name, "Makefile GNUmakefile Makefile.txt"))
        return (ClassifiedFile){file, ROLE_MAKEFILE, "unknown"};
    if (string_equal(name, "CMakeLists.txt"))
        return (ClassifiedFile){file, ROLE_CMAKE, "unknown"};
    if (string_equal(name, "Cargo.toml"))
        return (ClassifiedFile){file, ROLE_CARGO, "rust"};
    const char *language = file_name_language(name);
    const char *declared = language_of_script(&file->bytes);
    if (!language || (declared && string_equal(language, "shell")))
        language = declared;
    if (!language && word_is_among(name, "run"))
        language = "shell";
    if (!language)
        return (ClassifiedFile){file, ROLE_OTHER, "unknown"};
    /* Students who learnt C++ first often name it `.c`, or `.C`. */
    if (string_equal(language, "c") && strstr(text_string(&file->bytes), "<iostream>"))
        language = "c++";
    return (ClassifiedFile){
        file, word_is_among(language, "shell executable") ? ROLE_SCRIPT : ROLE_SOURCE, language};
}

ClassifiedFiles classify_files(const Files *files)
{
    ClassifiedFiles all = {0};
    for (size_t i = 0; i < files->count; i++)
        LIST_ADD(&all, classify_file(&files->items[i]));
    return all;
}

const ClassifiedFile *classified_files_find(const ClassifiedFiles *all, const char *path)
{
    for (size_t i = 0; i < all->count; i++)
        if (string_equal(all->items[i].file->path, path))
            return &all->items[i];
    return NULL;
}
