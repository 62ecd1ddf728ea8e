#include "views/html/document.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "system/embedded.h"
#include "system/io.h"
#include "views/html/markup.h"
#include "views/html/policy.h"

#define DOCTYPE "<!doctype html>"

extern const struct embedded_file document_files[];

void document_begin(struct buffer *out, const char *title)
{
    markup_add(out,
               DOCTYPE "\n<html lang='en'>\n<meta charset='utf-8'>\n"
                       "<meta http-equiv='Content-Security-Policy' content=\"" POLICY "\">\n"
                       "<meta name='viewport' content='width=device-width, initial-scale=1'>\n"
                       "<title>%s</title>\n",
               title);
    buffer_printf(out, "<style>%s</style>\n<script>%s</script>\n<main>\n",
                  embedded_find(document_files, "page.css")->bytes,
                  embedded_find(document_files, "page.js")->bytes);
}

static bool starts_as_page(const char *path)
{
    char start[sizeof DOCTYPE - 1];
    FILE *file = fopen(path, "re");
    if (!file)
        return false;
    bool page =
        fread(start, sizeof start, 1, file) == 1 && memcmp(start, DOCTYPE, sizeof start) == 0;
    fclose(file);
    return page;
}

/* With the page's name forgotten, `--html *.c` would otherwise replace a student's program. */
static bool check_replaceable(const char *path, struct error *error)
{
    const char *ending = strrchr(path, '.');
    struct stat old;
    if (ending && (strcasecmp(ending, ".html") == 0 || strcasecmp(ending, ".htm") == 0))
        return true;
    if (stat(path, &old) != 0 || !S_ISREG(old.st_mode) || old.st_size == 0 || starts_as_page(path))
        return true;
    return error_set(error, ERROR_USAGE,
                     "%s is not a page, so it was not replaced; give a name that ends in .html",
                     path);
}

bool document_finish(struct buffer *out, const char *path, struct error *error)
{
    markup_add(out, "</main>\n<footer>Judged by hanoi %s</footer>\n</html>\n", HANOI_VERSION);
    bool written =
        check_replaceable(path, error) && io_write_file(path, out->data, out->length, error);
    buffer_deinit(out);
    return written;
}
