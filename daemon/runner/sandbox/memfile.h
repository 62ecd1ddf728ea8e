#pragma once

#include "base/buffer.h"

/* Files in memory, which vanish with their last descriptor. These give -1 with errno. */

int memfile_new(void);

/* A file of these bytes that nobody can change, to be read from its start. */
int memfile_sealed(const struct buffer *bytes);

/* Closes a descriptor unless it is -1, and keeps errno. */
void memfile_close(int fd);
