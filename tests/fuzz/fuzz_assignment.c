/* The input is an assignment file. It is refused clearly, or all its groups can be run. */
#include "assignment/assignment_file.h"
#include "assignment/warnings.h"
#include "base/memory.h"
#include "exercise/plan.h"
#include "fuzz.h"
#include "wire/value.h"

static void check_group(const struct assignment_group *group)
{
    struct plan plan;
    struct error error;
    insist(plan_init(&plan, group->settings, &error));
    json_auto_t *tests = assignment_group_describe_tests(group);
    insist(plan.test_count > 0 && json_array_size(tests) == (size_t)plan.test_count);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct error error;
    struct assignment_file file = {.name = "hw.ini", .bytes = (const char *)data, .length = size};
    SCOPED(assignment) assignment = {0};
    if (!assignment_file_read(&assignment, &file, &error)) {
        insist(error_is(&error, ERROR_USAGE) && fuzz_is_clear(&error));
        return 0;
    }
    json_auto_t *warnings = warnings_find(&assignment, 0);
    insist(fuzz_is_all_printable(warnings));
    insist(fuzz_is_printable(assignment.name));

    insist(assignment.group_count > 0 && assignment_possible(&assignment, true) >= 0);
    for (size_t i = 0; i < assignment.group_count; i++)
        check_group(&assignment.groups[i]);

    SCOPED(assignment) decoded = {0};
    json_auto_t *encoded = assignment_encode(&assignment);
    insist(assignment_decode(&decoded, encoded, &error));
    json_auto_t *again = assignment_encode(&decoded);
    insist(json_equal(encoded, again));
    return 0;
}
