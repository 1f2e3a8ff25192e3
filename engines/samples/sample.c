/* Answers `start`, to show that C works on this machine. */
#include <stdio.h>

int main(void)
{
    if (getchar() != EOF)
        puts("{\"ready\":true}");
    return 0;
}
