/* How near one heading is to another, whatever their case, spacing and punctuation. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Smaller is nearer. A heading that contains the other comes before any that does not. */
size_t heading_distance(const char *typed, const char *heading);
/* Whether one may have been typed for the other. "Homework 3" is no slip for "Homework 2". */
bool heading_may_be_meant(const char *typed, const char *heading);
