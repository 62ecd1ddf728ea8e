#include "puzzle/count.h"

const char *count_format(count_t count, char text[COUNT_TEXT_SIZE])
{
    char *at = text + COUNT_TEXT_SIZE;
    *--at = '\0';
    do {
        *--at = (char)('0' + (int)(count % 10));
        count /= 10;
    } while (count > 0);
    return at;
}

bool count_parse(const char *text, count_t *count)
{
    *count = 0;
    for (const char *at = text; *at; at++) {
        if (*at < '0' || *at > '9' || *count >= COUNT_UNKNOWN / 10)
            return false;
        *count = *count * 10 + (count_t)(*at - '0');
    }
    return *text != '\0';
}
