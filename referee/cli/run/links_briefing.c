#include "cli/run/links_briefing.h"

#include "cli/console.h"
#include "os/now.h"
#include "tournament/folder_paths.h"
#include "uploads/deadline.h"
#include "uploads/links_file.h"

static void print_counts(const Uploads *uploads)
{
    int students = 0;
    int handed_in = 0;
    int without_address = 0;
    for (size_t i = 0; i < uploads->links.count; i++) {
        const Link *link = &uploads->links.items[i];
        if (!link->is_on_roster)
            continue;
        students++;
        handed_in += uploads->entries.items[link->entry].versions.count > 0;
        without_address += !link_email(link);
    }
    console_note("The links of %d student%s are in %s/" LINKS_CSV_FILE
                 ". Send each their own, and keep the file private.",
                 students, plural(students), uploads->folder);
    if (without_address > 0)
        console_note("The roster has no e-mail address for %d of them.", without_address);
    if (handed_in > 0)
        console_note("%d of them have handed in.", handed_in);
}

static void print_deadline(const Uploads *uploads)
{
    Nanos now = time_of_day();
    if (!uploads->deadline)
        console_note("There is no deadline. --deadline sets one.");
    else if (uploads_are_closed(uploads, now))
        console_warn("the deadline was %s, so uploads are refused. A later --deadline opens them "
                     "again.",
                     local_moment_label(uploads->deadline).text);
    else
        console_note("The deadline is %s, in %s.", local_moment_label(uploads->deadline).text,
                     rough_duration_label(uploads->deadline - now).text);
}

static void print_reach(const Address *address)
{
    if (address->is_loopback && !address->public_origin)
        console_note("The links work only on this machine. For students, put it behind a proxy "
                     "and add --public-url, or use --listen.");
    else if (!string_starts_with(address->visitors_url, "https://"))
        console_warn("links and uploads travel in the clear to %s, so whoever watches the network "
                     "can hand in as a student. Put the server behind a proxy with TLS, and give "
                     "its https address as --public-url.",
                     address->visitors_url);
}

void links_briefing_print(const HandIn *hand_in, const char *folder, const Address *address)
{
    if (!hand_in && links_exist_in(folder))
        console_warn("the students' links in %s work only with --submit.", folder);
    if (!hand_in)
        return;
    print_counts(hand_in_uploads(hand_in));
    print_deadline(hand_in_uploads(hand_in));
    print_reach(address);
}
