/* Times as course systems write them. A time of 0 is one that is unknown. */
#pragma once

#include <time.h>

/* For a date and a time of day with no zone, which are taken as this machine's. */
time_t time_from_local(struct tm parts);
/* For those that are `tm_gmtoff` seconds ahead of UTC. */
time_t time_from_zoned(struct tm parts);
/* For "2026-02-23T14:03:11.5Z" or "2026-02-23 06:03:11 -08:00". The zone may be missing. */
time_t time_from_iso(const char *text);

/* "2026-02-23T14:03:11Z", or NULL when it is unknown. */
char *time_in_utc(time_t time);
