/* Names for entries, from whatever a download or a path says. They appear on the public site. */
#pragma once

/* A valid entry name: `words`, cleaned and cut to leave room for `ending`, then that. */
char *entry_name_from(const char *words, const char *ending);

/* A copy with only the first part of each e-mail address. */
char *without_mail_domains(const char *words);
