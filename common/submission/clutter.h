#pragma once

#include <stdbool.h>

/* Files and folders that a system or a tool left in a submission, such as __MACOSX. */

enum clutter_kind {
    CLUTTER_NOT_SENT = 1,  /* the client leaves it out of a folder or an archive */
    CLUTTER_NOT_BUILT = 2, /* if it is sent it is stored, but the runner does not use it */
    CLUTTER_PACKAGES = 4,  /* others' code: sent if it is small, but never the main file */
};

/* The first part of a path that is clutter of that kind; or NULL. */
const char *clutter_find(const char *path, enum clutter_kind kind);

/* Whether a file of this name shows that a tool made its folder, whatever that is called. */
bool clutter_marks_folder(const char *name);
