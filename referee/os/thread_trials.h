/* What the machine lets threads do, found by trying. */
#pragma once

/* How many of `count` could run at once. They are gone when it returns. */
int threads_try_starting(int count);

/* The percentage of `core`, or of ANY_CORE, that a computing thread gets. It takes 0.2 s. */
int thread_try_computing(int core);
