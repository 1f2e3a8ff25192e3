/* Where the server listens, and by which names it may be reached. */
#pragma once

#include "base/memory.h"

typedef struct {
    int socket; /* listening; -1 once it is closed or handed on */
    char *url;
    char *visitors_url; /* that others would type, with its last slash */
    bool is_loopback;
    Strings hosts;       /* that a Host header may name */
    char *public_origin; /* "https://example.edu", or NULL */
    char *prefix;        /* "/cs101" with no last slash, or NULL */
} Address;

/* Call address_close whether it fails or not. `public_url` may be NULL. */
bool address_open(Address *address, const char *listen_on, const char *public_url, Error *error);
void address_close(Address *address);

/* Guards a server on loopback from a page whose own name has been pointed at 127.0.0.1. */
bool address_accepts_host(const Address *address, const char *host);
bool address_accepts_origin(const Address *address, const char *origin, const char *host);
