#pragma once

#include <stdint.h>

#include "base/error.h"

enum { USER_NAME_SIZE = 256 };

/* The login name, or the number in decimal where the system has none. Returns `name`. */
char *users_name(uint32_t uid, char name[USER_NAME_SIZE]);

/* The reverse. Fails with "no-such-user". */
bool users_find(const char *name, uint32_t *uid, struct error *error);
