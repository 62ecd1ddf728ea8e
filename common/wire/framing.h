#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/error.h"
#include "wire/protocol.h"

/*
 * Finds where a message ends by walking its headers. msgpack-c allocates whatever a header
 * claims, so only messages that have passed here may reach it. All zeros starts a message.
 */
struct framing {
    size_t offset; /* of the next header; may lie beyond the bytes that have come */
    uint64_t values;
    int depth;
    uint64_t missing[LIMIT_MESSAGE_DEPTH]; /* values still to come in each open container */
};

enum framing_status { FRAMING_INCOMPLETE, FRAMING_COMPLETE, FRAMING_REFUSED };

/*
 * `bytes` starts at the message, and may have grown since the last call. On FRAMING_COMPLETE the
 * message is `offset` bytes long; zero it before the next one.
 */
enum framing_status framing_scan(struct framing *framing, const char *bytes, size_t length,
                                 struct error *error);
