#pragma once

#include "run/setup.h"

/* Once a folder of grades is played as far as it can be: writes the grades, the gradebook and the
 * feedback, and prints the summary. */
Status grades_publish(const Setup *setup);
