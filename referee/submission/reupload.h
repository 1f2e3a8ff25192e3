/* The marks that course systems and browsers add to a name that they have seen before. */
#pragma once

#include "submission/bundle.h"

/* It and a number end the stem of a file whose name a later upload has taken. */
#define EARLIER_MARK "_earlier"

/* `Main.java` for `Main-1.java`, `Main (1).java` or `Main-<uuid>.java`; NULL without such a mark.
 */
char *file_name_before_reupload(const char *name);
/* The same, and for EARLIER_MARK too. */
char *file_name_without_marks(const char *name);

/* Takes the marks off the files at the top, which come oldest first. A mark stays where another
 * file asks for it, or where two files would get one name. Afterwards no two have the same. */
void restore_reuploaded_names(Files *files);
