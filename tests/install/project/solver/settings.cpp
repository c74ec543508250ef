// Whichever compiler gets this file, the project's standard and its CMAKE_CXX_FLAGS must come with it.
static_assert(__cplusplus >= 202002L);
static_assert(sizeof GREETING == sizeof "good day");
static_assert(FROM_A_LIST == 1);
#ifndef __CHAR_UNSIGNED__
#error "-funsigned-char was lost."
#endif
