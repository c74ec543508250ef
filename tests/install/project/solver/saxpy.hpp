#pragma once

/// Prints the default execution space and a dot product. False if a value is wrong.
bool saxpy(int argc, char** argv);
