#include "views/text/json.h"

#include <stdio.h>

void json_print_line(const json_t *value)
{
    json_dumpf(value, stdout, JSON_ENCODE_ANY | JSON_REAL_PRECISION(12));
    putchar('\n');
    fflush(stdout);
}
