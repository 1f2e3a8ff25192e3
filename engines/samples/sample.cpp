// Answers `start`, to show that C++ works on this machine.
#include <cstdio>
#include <exception>

int main()
{
    // This needs the C++ library as <iostream> would, and compiles much sooner.
    try {
        throw std::exception();
    } catch (const std::exception &) {
        if (std::getchar() != EOF)
            std::puts("{\"ready\":true}");
    }
}
