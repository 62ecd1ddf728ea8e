/*
 * The input is the text of a --call. It is refused clearly, or what we write of it reads back as
 * the same call, since `called.call` may be given to --call again.
 */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "exercise/signature.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = memory_string((const char *)data, size);
    struct signature signature, again;
    struct error error;
    if (signature_parse(&signature, text, &error)) {
        SCOPED(buffer) first = {0};
        SCOPED(buffer) second = {0};
        signature_format(&signature, &first);
        insist(signature_parse(&again, buffer_string(&first), &error));
        insist(again.count == signature.count && strcmp(again.name, signature.name) == 0);
        signature_format(&again, &second);
        insist(strcmp(buffer_string(&first), buffer_string(&second)) == 0);
    } else {
        insist(fuzz_is_clear(&error));
    }
    free(text);
    return 0;
}
