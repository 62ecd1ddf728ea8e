/* What the parts of console.o share: console.c, input.c and locale.c. */
#pragma once

/* A program that defines a function of the same name keeps its own. */
#define WEAK __attribute__((weak))
#define SAME_AS(function) __attribute__((weak, alias(#function)))

/* Under this name a program's own backtrace() cannot take its place. */
int __backtrace(void **frames, int most);

static inline int is_in_program(const void *address)
{
    extern char __executable_start, __etext;
    return (const char *)address >= &__executable_start && (const char *)address < &__etext;
}
