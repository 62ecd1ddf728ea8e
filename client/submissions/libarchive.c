#include "submissions/libarchive.h"

#include <dlfcn.h>
#include <stddef.h>
#include <string.h>

#include "base/memory.h"

static const struct {
    const char *name;
    size_t offset;
} functions[] = {
#define X(name) {"archive_" #name, offsetof(struct libarchive, name)},
    LIBARCHIVE_FUNCTIONS(X)
#undef X
};

bool libarchive_load(struct libarchive *library, struct error *error)
{
    void *handle = dlopen("libarchive.so.13", RTLD_LAZY);
    bool loaded = handle != NULL;
    for (size_t i = 0; loaded && i < LENGTH_OF(functions); i++) {
        void *function = dlsym(handle, functions[i].name);
        memcpy((char *)library + functions[i].offset, &function, sizeof function);
        loaded = function != NULL;
    }
    if (!loaded)
        error_set(error, "no-libarchive",
                  "an archive needs libarchive 3.4 or later; install the package "
                  "libarchive13, or unpack it yourself (%s)",
                  dlerror());
    return loaded;
}
