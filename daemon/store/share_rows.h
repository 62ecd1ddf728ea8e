#pragma once

#include <jansson.h>
#include <stdint.h>

#include "store/store.h"

/* What a user may do with a session. Each level includes those before it. These are stored. */
enum access { ACCESS_NONE = 0, ACCESS_WATCH = 1, ACCESS_PLAY = 2, ACCESS_OWN = 3 };

enum access share_rows_find(struct store *store, int64_t session, uint32_t user);
void share_rows_set(struct store *store, int64_t session, uint32_t user, enum access access);

/* [{user, access}], as numbers. */
json_t *share_rows_list(struct store *store, int64_t session);
