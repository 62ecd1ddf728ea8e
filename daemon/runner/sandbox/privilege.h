#pragma once

#include <stdbool.h>

/* Turns root, whom no limit binds, into nobody, and leaves other users be. False with errno. */
bool privilege_drop(void);
