#include "host/log.h"

#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/text.h"
#include "host/clock.h"

enum { LOG_RESTART_BYTES = 1 << 20 };

void log_line(const char *format, ...)
{
    char clean[1024], stamp[32] = "";
    va_list arguments;
    va_start(arguments, format);
    text_vformat(clean, sizeof clean, format, arguments);
    va_end(arguments);

    struct tm now;
    if (!getenv("JOURNAL_STREAM")) /* the journal adds its own */
        strftime(stamp, sizeof stamp, "%FT%TZ ", gmtime_r(&(time_t){clock_now()}, &now));
    fprintf(stderr, "%s%s\n", stamp, clean);
}

bool log_redirect(const char *path, struct error *error)
{
    struct stat old;
    bool long_enough = stat(path, &old) == 0 && old.st_size > LOG_RESTART_BYTES;
    int fd = open(path, O_WRONLY | O_CREAT | O_APPEND | (long_enough ? O_TRUNC : 0), 0600);
    if (fd < 0)
        return error_from_errno(error, "cannot open the log %s", path);
    dup2(fd, STDERR_FILENO);
    close(fd);
    return true;
}
