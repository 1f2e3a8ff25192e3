/* The marks that course systems and browsers add to a name that they have seen before. */
#pragma once

/* `Main.java` for `Main-1.java` or `Main (1).java`; NULL when it has no such mark. */
char *file_name_before_reupload(const char *name);
