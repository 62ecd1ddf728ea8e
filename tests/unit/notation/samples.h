#pragma once

#include <string.h>

#include "notation/scan/sample.h"

/* Release with sample_deinit(). */
static inline struct sample sample_for(const char *text)
{
    struct sample sample;
    sample_init(&sample, text, strlen(text), true);
    return sample;
}
