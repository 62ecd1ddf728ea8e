#pragma once

#include "methods/call.h"

/* Reads an argument that names one of this connection's uploads. An absent one gives 0. */
bool upload_read_argument(struct call *call, const char *name, int64_t *upload);
