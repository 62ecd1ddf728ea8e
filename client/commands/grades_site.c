#include "commands/grades_site.h"

#include "gradebook/gradebook.h"
#include "system/io.h"
#include "system/output_file.h"

json_t *grades_site_fill(struct invocation *invocation, const char *path,
                         const struct grade_list *list)
{
    struct buffer csv = {0}, filled = {0};
    struct error *error = &invocation->error;
    json_auto_t *filling = NULL;
    if (io_read_file(path, &csv, GRADEBOOK_LIMIT_BYTES, error)) {
        filling = gradebook_fill(csv.data, csv.length, list, invocation_value(invocation, "column"),
                                 &filled, error);
        if (!filling)
            error_prefix(error, "%s", path);
    }
    bool written =
        filling && output_file_write(path, &output_file_edited, filled.data, filled.length, error);
    buffer_deinit(&csv);
    buffer_deinit(&filled);
    return written ? json_incref(filling) : NULL;
}
