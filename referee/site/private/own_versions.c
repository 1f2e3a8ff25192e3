#include "site/private/own_versions.h"

#include "base/json_write.h"
#include "uploads/deadline.h"

/* These count from 1, so 0 is none. */
static void write_ordinal(Text *out, const char *key, int64_t number)
{
    if (number)
        json_int(out, key, number);
    else
        json_null(out, key);
}

static void write_result(const CheckResult *result, Text *out)
{
    json_string(out, "detail", result->detail);
    json_string(out, "evidence", result->evidence);
    json_string(out, "program", result->program);
    json_string(out, "language", result->language);
    json_string(out, "cause", result->cause);
    check_result_write_steps(result, "checks", out);
    json_string(out, "exchange", result->exchange);
    json_string(out, "position", result->position);
    json_strings(out, "figures", &result->figures);
    json_strings(out, "notes", &result->notes);
}

static void write_version(const PrivateView *view, const Version *version, Text *out)
{
    size_t place = hand_in_place_in_queue(view->hand_in, view->link->entry, version);
    json_open_object(out, NULL);
    json_int(out, "number", version->number);
    json_string(out, "received", moment_label(version->received).text);
    json_string(out, "status", version_status(version));
    json_string(out, "filename", version->file_name);
    json_int(out, "size", version->size);
    json_string(out, "by", view->uploads->links.items[version->sender].student.display_name);
    write_ordinal(out, "copy_of", version->copy_of);
    write_ordinal(out, "place", (int64_t)place);
    json_bool(out, "is_being_checked", version->is_being_checked);
    json_string(out, "waits_for", version->waits_for);
    write_result(&version->result, out);
    json_close_object(out);
}

static void write_names(const PrivateView *view, Text *out)
{
    json_string(out, "name", view->own->name);
    json_string(out, "public_name",
                view->entry ? site_public_name(view->site, view->entry->name) : NULL);
    json_string(out, "student", view->link->student.display_name);
    json_open_array(out, "members");
    for (size_t i = 0; i < view->uploads->links.count; i++) {
        const Link *link = &view->uploads->links.items[i];
        if (link_is_member(link, view->link->entry))
            json_string(out, NULL, link->student.display_name);
    }
    json_close_array(out);
}

void own_versions_write(const PrivateView *view, Nanos now, Text *out)
{
    const Versions *versions = &view->own->versions;
    const Version *playing = versions_playing(versions);
    Nanos deadline = view->uploads->deadline;
    json_open_object(out, NULL);
    write_names(view, out);
    write_ordinal(out, "playing", playing ? playing->number : 0);
    json_string(out, "deadline", deadline ? moment_label(deadline).text : NULL);
    json_string(out, "now", moment_label(now).text);
    json_bool(out, "is_open", !uploads_are_closed(view->uploads, now));
    json_open_array(out, "versions");
    for (size_t i = 0; i < versions->count; i++)
        write_version(view, versions->items[i], out);
    json_close_array(out);
    json_close_object(out);
}
