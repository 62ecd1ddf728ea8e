#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/error.h"
#include "wire/protocol.h"

/*
 * Finds where a message ends by walking its headers. msgpack-c allocates whatever a header
 * claims, so only messages that have passed here may reach it. All zeros is a fresh scanner.
 */
struct scanner {
    size_t offset; /* of the next header; may lie beyond the bytes that have come */
    uint64_t values;
    int depth;
    uint64_t missing[LIMIT_MESSAGE_DEPTH]; /* values still to come in each open container */
};

enum scan { SCAN_INCOMPLETE, SCAN_COMPLETE, SCAN_REFUSED };

/*
 * `bytes` starts at the message, and may have grown since the last call. On SCAN_COMPLETE the
 * message is `offset` bytes long; zero the scanner before the next one.
 */
enum scan scanner_scan(struct scanner *scanner, const char *bytes, size_t length,
                       struct error *error);
