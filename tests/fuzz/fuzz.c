#include "fuzz.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

int input_choose(struct input *input, int bound)
{
    if (input->length == 0)
        return 0;
    input->length--;
    return (uint8_t)*input->bytes++ % bound;
}

char *input_line(struct input *input)
{
    const char *feed = memchr(input->bytes, '\n', input->length);
    size_t length = feed ? (size_t)(feed - input->bytes) + 1 : input->length;
    char *line = strndup(input->bytes, feed ? length - 1 : length);
    input->bytes += length;
    input->length -= length;
    return line;
}

void fuzz_fail(const char *claim, const char *file, int line)
{
    fprintf(stderr, "%s:%d: it is not true that %s\n", file, line, claim);
    abort();
}

bool fuzz_is_printable(const char *text)
{
    for (const char *end = text + strlen(text); text < end;) {
        uint32_t code;
        size_t length = text_decode(text, (size_t)(end - text), &code);
        if (length == 0 || text_drives_terminal(code))
            return false;
        text += length;
    }
    return true;
}

bool fuzz_is_all_printable(const json_t *value)
{
    bool printable = !json_is_string(value) || fuzz_is_printable(json_string_value(value));
    size_t index;
    const char *key;
    json_t *part;
    json_array_foreach (value, index, part)
        printable &= fuzz_is_all_printable(part);
    json_object_foreach ((json_t *)value, key, part)
        printable &= fuzz_is_all_printable(part);
    return printable;
}

bool fuzz_is_clear(const struct error *error)
{
    return error->code[0] && error->message[0] && fuzz_is_printable(error->message);
}
