/*
 * The recursion probe for Java: an agent that sets a breakpoint on each of the student's methods.
 * The JVM Tool Interface fixes the number of each function and event for good. The few that we use
 * are declared here, so that the judge can be built without a JDK.
 */
#define _GNU_SOURCE
#include <stdint.h>

#include "counts.h"

enum { GET_ENV = 7, JVMTI_VERSION = 0x30010000 };

enum {
    SET_EVENT_NOTIFICATION_MODE = 2,
    GET_LOCAL_INT = 22,
    SET_LOCAL_INT = 27,
    SET_BREAKPOINT = 38,
    CLEAR_BREAKPOINT = 39,
    GET_SOURCE_FILE_NAME = 50,
    GET_CLASS_SIGNATURE = 48,
    GET_CLASS_METHODS = 52,
    GET_CLASS_LOADER = 57,
    GET_ARGUMENTS_SIZE = 69,
    GET_STACK_TRACE = 104,
    SET_EVENT_CALLBACKS = 122,
    ADD_CAPABILITIES = 142,
};

enum { FIRST_EVENT = 50, EVENT_CLASS_PREPARE = 56, EVENT_BREAKPOINT = 62 };

struct capabilities {
    unsigned : 11, can_get_source_file_name : 1, : 2, can_access_local_variables : 1;
    unsigned : 4, can_generate_breakpoint_events : 1, : 12;
    unsigned others[3];
};

struct frame {
    void *method;
    int64_t location;
};

/* An interface points to its table of functions, which count from 1 and return 0 for success. */
typedef void **const *interface;
#define CALL(object, number, types, ...) \
    (((int(*) types)(*(object))[(number)-1])(object, __VA_ARGS__) == 0)

static struct function *find_function(const void *method)
{
    for (size_t i = 0; i < function_count; i++)
        if (functions[i].id == method)
            return &functions[i];
    return NULL;
}

static void cut_arguments(interface tools, void *thread, void *method)
{
    int32_t slots = 0, value;
    CALL(tools, GET_ARGUMENTS_SIZE, (interface, void *, int32_t *), method, &slots);
    for (int32_t slot = 0; slot < slots; slot++)
        if (CALL(tools, GET_LOCAL_INT, (interface, void *, int32_t, int32_t, int32_t *), thread, 0,
                 slot, &value) &&
            count_cut((unsigned long long)value))
            CALL(tools, SET_LOCAL_INT, (interface, void *, int32_t, int32_t, int32_t), thread, 0,
                 slot, 1);
}

static void on_breakpoint(interface tools, void *java, void *thread, void *method)
{
    (void)java;
    struct frame frames[MOST_FRAMES];
    struct function *callers[MOST_FRAMES], *called = find_function(method);
    int32_t depth = 0;
    size_t count = 0;
    CALL(tools, GET_STACK_TRACE, (interface, void *, int32_t, int32_t, struct frame *, int32_t *),
         thread, 0, MOST_FRAMES, frames, &depth);
    for (int32_t i = 1; i < depth; i++)
        if ((callers[count] = find_function(frames[i].method)))
            count++;
    if (count_call(called, callers, count))
        cut_arguments(tools, thread, method);
    if (!is_watched(called))
        CALL(tools, CLEAR_BREAKPOINT, (interface, void *, int64_t), method, 0);
}

/* A class knows the name of its file, but not the folder. */
static bool is_same_file(const char *name, const char *path)
{
    return strcmp(name, basename(path)) == 0;
}

/* The library's classes have no loader. */
static bool is_students(interface tools, void *class)
{
    void *loader;
    char *file, *name;
    return CALL(tools, GET_CLASS_LOADER, (interface, void *, void **), class, &loader) && loader &&
           CALL(tools, GET_CLASS_SIGNATURE, (interface, void *, char **, char **), class, &name,
                NULL) &&
           !strstr(name, "hanoi_aids/") &&
           CALL(tools, GET_SOURCE_FILE_NAME, (interface, void *, char **), class, &file) &&
           !is_teachers(file, is_same_file);
}

static void on_class(interface tools, void *java, void *thread, void *class)
{
    (void)java, (void)thread;
    int32_t count;
    void **methods;
    if (!is_students(tools, class) ||
        !CALL(tools, GET_CLASS_METHODS, (interface, void *, int32_t *, void ***), class, &count,
              &methods))
        return;
    for (int32_t i = 0; i < count; i++) {
        if (function_count == MOST_FUNCTIONS)
            _exit(EXIT_FAILURE);
        functions[function_count++].id = methods[i];
        if (CALL(tools, SET_BREAKPOINT, (interface, void *, int64_t), methods[i], 0))
            report();
    }
}

static bool listen_for(interface tools, int event)
{
    return CALL(tools, SET_EVENT_NOTIFICATION_MODE, (interface, int, int, void *, ...), true, event,
                NULL);
}

int32_t Agent_OnLoad(interface machine, char *options, void *reserved)
{
    (void)options, (void)reserved;
    interface tools;
    struct capabilities wanted = {.can_get_source_file_name = 1,
                                  .can_access_local_variables = 1,
                                  .can_generate_breakpoint_events = 1};
    void *callbacks[] = {[EVENT_CLASS_PREPARE - FIRST_EVENT] = on_class,
                         [EVENT_BREAKPOINT - FIRST_EVENT] = on_breakpoint};
    return !(read_settings() &&
             CALL(machine, GET_ENV, (interface, interface *, int32_t), &tools, JVMTI_VERSION) &&
             CALL(tools, ADD_CAPABILITIES, (interface, struct capabilities *), &wanted) &&
             CALL(tools, SET_EVENT_CALLBACKS, (interface, void **, int32_t), callbacks,
                  sizeof callbacks) &&
             listen_for(tools, EVENT_CLASS_PREPARE) && listen_for(tools, EVENT_BREAKPOINT));
}
