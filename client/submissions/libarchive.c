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

static bool refuse(struct error *error)
{
    return error_set(error, "no-libarchive",
                     "reading an archive needs libarchive 3.4 or later; install the package "
                     "libarchive13, or unpack it yourself (%s)",
                     dlerror());
}

bool libarchive_load(struct libarchive *library, struct error *error)
{
    void *handle = dlopen("libarchive.so.13", RTLD_LAZY);
    if (!handle)
        return refuse(error);
    for (size_t i = 0; i < LENGTH_OF(functions); i++) {
        void *function = dlsym(handle, functions[i].name);
        if (!function)
            return refuse(error);
        memcpy((char *)library + functions[i].offset, &function, sizeof function);
    }
    return true;
}
