#pragma once

#include "assignment/grade.h"
#include "cli/invocation.h"

json_t *grades_site_fill(struct invocation *invocation, const char *path,
                         const struct grade_list *list);
