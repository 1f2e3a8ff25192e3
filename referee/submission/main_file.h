/* Which of several files is the program. */
#pragma once

#include "submission/candidate.h"

/* Tests, the tester that was handed out, and what package managers and build systems keep. */
bool part_is_aside(const Part *part);

/* Whether running it would do more than define things. */
bool part_can_start(const Part *part);
/* Whether it has the protocol's first reply in it. */
bool part_speaks_protocol(const Part *part);

/* Narrows the candidates to the likeliest. More than one left means that it is ambiguous. */
void pick_main(Parts *candidates);
/* The same among the parts of one kind. The caller frees the items. */
Parts pick_among(const Parts *parts, PartKind kind, bool with_aside);
