#include "link4/engine.h"

int main(int argc, char **argv)
{
    return engine_main(&link4_engine, argc, argv);
}
