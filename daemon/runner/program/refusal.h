#pragma once

#include "diagnosis/mistake.h"

/* Why none of a submission's tests can be run. */
struct refusal {
    enum verdict verdict;
    enum mistake mistake; /* if the message is its sentence */
    bool not_installed;   /* the language's compiler or runtime */
    char message[REPORT_TEXT_SIZE];
    char file[REPORT_TEXT_SIZE]; /* with `line`, where the student's source does not compile */
    int line;
};

/* These return false, as error_set() does, and clean the message in the same way. */
bool refusal_set(struct refusal *refusal, enum verdict verdict, const char *format, ...)
    PRINTF_LIKE(3);
bool refusal_no_main(struct refusal *refusal);

/* Our own failure to call a function, which leaves it unjudged. The reason is its first line. */
bool refusal_not_called(struct refusal *refusal, const char *function, const char *reason);
