#include "fixes/fix.h"

#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "program/code.h"

void fix_deinit(struct fix *fix)
{
    for (size_t i = 0; i < fix->edit_count; i++)
        free(fix->edits[i].after);
    fix->edit_count = 0;
}

static int compare(const struct edit *edit, const char *file, int line)
{
    int by_file = strcmp(edit->file, file);
    return by_file ? by_file : edit->line - line;
}

static const struct edit *find_edit(const struct fix *fix, const char *file, int line)
{
    for (size_t i = 0; i < fix->edit_count; i++)
        if (compare(&fix->edits[i], file, line) == 0)
            return &fix->edits[i];
    return NULL;
}

bool fix_add_edit(struct fix *fix, const char *file, int line, const char *after)
{
    if (fix->edit_count == FIX_MAX_EDITS || find_edit(fix, file, line))
        return false;
    size_t at = fix->edit_count++;
    for (; at > 0 && compare(&fix->edits[at - 1], file, line) > 0; at--)
        fix->edits[at] = fix->edits[at - 1];
    fix->edits[at] = (struct edit){file, line, memory_strdup(after)};
    return true;
}

char *fix_apply(const struct fix *fix, const struct student_file *file)
{
    struct buffer edited = {0};
    int line = 1;
    for (const char *at = file->text, *next; *at; at = next) {
        next = code_find_line(at, 2);
        const struct edit *edit = find_edit(fix, file->name, line++);
        if (!edit)
            buffer_append(&edited, at, (size_t)(next - at));
        else if (edit->after[0])
            buffer_printf(&edited, "%s\n", edit->after);
    }
    return buffer_string(&edited);
}

char *fix_line_before(const struct edit *edit, const struct student_file *file)
{
    const char *at = code_find_line(file->text, (uint64_t)edit->line);
    return memory_string(at, strcspn(at, "\n"));
}
