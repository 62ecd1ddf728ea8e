#pragma once

#include "program/program.h"

/* These return false, as error_set() does, and clean the message in the same way. */
bool fault_set(struct program_fault *fault, enum verdict verdict, const char *format, ...)
    PRINTF_LIKE(3);
bool fault_no_main(struct program_fault *fault);
