#include "tools/registry.h"

int main(int argc, char** argv) { return minir::runMinir(minir::builtinRegistry(), argc, argv); }
