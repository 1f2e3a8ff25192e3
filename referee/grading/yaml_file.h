/* A YAML file that a person typed, with errors that name the line and the fix. */
#pragma once

#include <yaml.h>

#include "base/error.h"

/* Call yaml_document_delete unless it fails. The document has a root. */
bool yaml_file_load(const char *bytes, size_t length, yaml_document_t *document, Error *error);

/* "" for a node that is a list or a mapping. */
const char *node_text(const yaml_node_t *node);

#define fail_at(node, error, ...)                                                                  \
    (error_set(error, STATUS_USAGE, __VA_ARGS__),                                                  \
     fail_within(error, "line %zu", (node)->start_mark.line + 1))
