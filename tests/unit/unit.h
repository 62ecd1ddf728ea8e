#pragma once

#include <check.h>

/* Each test program defines this, and main.c runs what it adds. */
void unit_add_tests(TCase *tests);

/* A passing ck_assert() costs a system call, so exhaustive loops use this instead. */
#define require(condition, ...)        \
    do {                               \
        if (!(condition))              \
            ck_abort_msg(__VA_ARGS__); \
    } while (0)
