/* A class that is an archive. It is read twice: for its names, and then for the members that are
 * wanted. */
#pragma once

#include "intake/import.h"

bool import_archive(Import *import, int descriptor);

/* Whether an archive is a course system's download, and not one student's work. */
bool archive_is_download(int descriptor);
/* Forgets the listing, and imports the download instead. */
bool import_inner_download(Import *import, int descriptor);
