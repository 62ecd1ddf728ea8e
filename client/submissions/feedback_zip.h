#pragma once

#include <jansson.h>

#include "base/error.h"
#include "submissions/site_names.h"

/*
 * A zip for a site's bulk upload of feedback. A site knows whom a file is for by the numbers in
 * its name, which only its own download has: Moodle's are a student's or a group's, and Canvas
 * wants that of a file which the student handed in.
 */

/*
 * Reads the names in a download, and returns [{name, site_id, entry}], or NULL. `entry` is what
 * that student's feedback must be called: a .txt for Canvas, which hands it out under the name of
 * the student's own file, and else a web page.
 */
json_t *feedback_zip_list_entries(const char *download, enum site *site, struct error *error);

/* `files` has the text of each entry. Replaces only a zip that this wrote. */
bool feedback_zip_write(const char *path, const json_t *files, struct error *error);
