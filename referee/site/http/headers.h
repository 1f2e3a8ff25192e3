/* The values of headers that hold a student's text. */
#pragma once

/* The token of "Bearer TOKEN", for the caller to free. NULL for any other value, and for NULL. */
char *header_read_bearer(const char *authorization);

/* A Content-Disposition that is safe whatever bytes the name has. Free it. */
char *header_for_attachment(const char *file_name);
