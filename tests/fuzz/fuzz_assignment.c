/* The input is an assignment file. It is refused clearly, or all its groups can be run. */
#include "assignment/assignment.h"
#include "exercise/plan.h"
#include "fuzz.h"
#include "wire/value.h"

static void check_group(const json_t *group)
{
    struct plan plan;
    struct error error;
    insist(plan_init(&plan, json_object_get(group, "settings"), &error));
    json_auto_t *tests = assignment_describe_tests(group);
    insist(plan.test_count > 0 && json_array_size(tests) == (size_t)plan.test_count);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct error error;
    struct assignment_file file = {.name = "hw.ini", .bytes = (const char *)data, .length = size};
    json_auto_t *assignment = assignment_read(&file, &error);
    if (!assignment) {
        insist(error_is(&error, ERROR_USAGE) && fuzz_is_clear(&error));
        return 0;
    }
    json_auto_t *warnings = assignment_warnings(assignment, 0);
    insist(fuzz_is_all_printable(warnings));
    insist(fuzz_is_printable(value_string(assignment, "name")));

    size_t index;
    json_t *groups = json_object_get(assignment, "groups"), *group;
    insist(json_array_size(groups) > 0 && assignment_possible(groups, true) >= 0);
    json_array_foreach (groups, index, group)
        check_group(group);
    return 0;
}
