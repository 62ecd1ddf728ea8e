#pragma once

#include "base/string_list.h"
#include "submission/filename.h"
#include "submissions/collect.h"

/* A class that no site has named: a folder, an archive or a file for each student. */

/* Whether it is a file that staff keep beside the students' work, such as a README. */
bool plain_class_is_teacher_file(const char *name);

/* Whether it is what a project would call one of its own files or folders, such as "src". */
bool plain_class_is_project_name(const char *name);

/* The folder in which the students' names start, as the first `length` bytes of its `path`. */
struct shared_folder plain_class_find_top(const struct collect *collected);

enum plain_class_evidence {
    PLAIN_CLASS_UNLIKELY,
    PLAIN_CLASS_MANY_FILES, /* many sources side by side, as a large program has too */
    PLAIN_CLASS_POSSIBLE,   /* all sources are in folders side by side, not named as a project's */
    PLAIN_CLASS_LIKELY,     /* such folders repeat the name of a source, or are archives */
};

/* Whether the files at some paths are several people's. If they may be, `names` gets a few. */
enum plain_class_evidence plain_class_weigh(const struct string_list *paths, struct buffer *names);
