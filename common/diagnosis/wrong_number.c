#include "diagnosis/wrong_number.h"

#include <stdlib.h>
#include <string.h>

/* A float holds every whole number up to this, and is printed with as few as six digits. */
#define FLOAT_EXACT 0x1p24L
#define FLOAT_ERROR 1e-5L

struct number {
    long double size;
    uint64_t bits; /* its lowest, in two's complement */
};

static bool parse(const char *text, struct number *number)
{
    const char *digits = text + (text[0] == '-');
    *number = (struct number){.size = strtold(text, NULL)};
    for (const char *at = digits; *at; at++)
        number->bits = number->bits * 10 + (uint64_t)(*at - '0');
    if (digits != text)
        number->bits = -number->bits;
    return digits[0] && !digits[strspn(digits, "0123456789")];
}

static bool is_close(struct number a, struct number b)
{
    long double gap = a.size > b.size ? a.size - b.size : b.size - a.size;
    return gap <= 1 || gap <= a.size * FLOAT_ERROR;
}

int wrong_number_is_off_by(const char *expected, const char *found)
{
    struct number right, wrong;
    if (!parse(expected, &right) || !parse(found, &wrong) || !is_close(right, wrong))
        return 0;
    return (wrong.bits == right.bits + 1) - (wrong.bits + 1 == right.bits);
}

/* 1 << n takes n modulo the width, on most processors. */
static bool is_wrapped_shift(struct number right, struct number wrong, int width)
{
    bool is_all_ones = (right.bits & (right.bits + 1)) == 0;
    int disks = __builtin_popcountll(right.bits);
    return is_all_ones && (wrong.bits == 0 || wrong.bits == (UINT64_C(1) << disks % width) - 1);
}

/* Sums wrap around, and a float that is made an integer stops at the largest or the smallest. */
static bool overflows(struct number right, struct number wrong, int width)
{
    uint64_t half = UINT64_C(1) << (width - 1), mask = half - 1 + half, bits = wrong.bits & mask;
    if (right.size < half || wrong.size > mask || wrong.size < -(long double)half)
        return false;
    return bits == (right.bits & mask) || (bits >= half - 2 && bits <= half) ||
           (right.size > mask && bits >= mask - 1) || is_wrapped_shift(right, wrong, width);
}

enum mistake wrong_number_find_limit(const char *expected, const char *found)
{
    struct number right, wrong;
    if (!parse(expected, &right) || !parse(found, &wrong))
        return MISTAKE_NONE;
    if (is_close(right, wrong) &&
        (right.size > FLOAT_EXACT || !wrong_number_is_off_by(expected, found)))
        return MISTAKE_ROUNDED;
    if (overflows(right, wrong, 32))
        return MISTAKE_OVERFLOW_32;
    return overflows(right, wrong, 64) ? MISTAKE_OVERFLOW_64 : MISTAKE_NONE;
}
