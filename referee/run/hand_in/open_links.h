/* Brings a folder's links up to date with the roster and the options, as `serve --submit` starts.
 */
#pragma once

#include "run/setup.h"
#include "uploads/uploads.h"

/* Loads the versions too. Call uploads_free whether it fails or not. */
bool open_links(const Setup *setup, const char *url, Uploads *uploads, Error *error);
