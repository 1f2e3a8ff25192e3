#include "croquet/engine.h"

int main(int argc, char **argv)
{
    return engine_main(&croquet_engine, argc, argv);
}
