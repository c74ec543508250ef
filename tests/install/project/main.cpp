#include "solver/saxpy.hpp"

int main(int argc, char** argv) { return saxpy(argc, argv) ? 0 : 1; }
