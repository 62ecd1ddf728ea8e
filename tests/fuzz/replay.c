/* Stands in for libFuzzer in an ordinary build: it gives the target what is on stdin. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "fuzz.h"

int main(void)
{
    struct buffer input = {0};
    for (size_t got; (got = fread(buffer_reserve(&input, BUFSIZ), 1, BUFSIZ, stdin)) > 0;)
        input.length += got;
    /* With no room to spare, so that a sanitizer sees any read past the end. */
    uint8_t *exact = memcpy(memory_new(input.length, 1), input.data, input.length);
    LLVMFuzzerTestOneInput(exact, input.length);
    free(exact);
    buffer_deinit(&input);
    return EXIT_SUCCESS;
}
