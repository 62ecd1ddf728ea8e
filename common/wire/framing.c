#include "wire/framing.h"

/* What follows a type byte: a count of `count_bytes` bytes, then `fixed` more bytes. */
struct shape {
    uint8_t count_bytes;
    uint8_t fixed;
    uint8_t values_each; /* the count is of entries with this many values; 0 for bytes */
};

enum { FIRST_TAGGED = 0xC0, NEVER_USED = 0xC1, FIRST_NEGATIVE = 0xE0 };

static const struct shape tagged[FIRST_NEGATIVE - FIRST_TAGGED] = {
    {0, 0, 0}, {0, 0, 0}, {0, 0, 0}, {0, 0, 0},             /* nil, unused, false, true */
    {1, 0, 0}, {2, 0, 0}, {4, 0, 0},                        /* bin */
    {1, 1, 0}, {2, 1, 0}, {4, 1, 0},                        /* ext */
    {0, 4, 0}, {0, 8, 0},                                   /* float */
    {0, 1, 0}, {0, 2, 0}, {0, 4, 0}, {0, 8, 0},             /* uint */
    {0, 1, 0}, {0, 2, 0}, {0, 4, 0}, {0, 8, 0},             /* int */
    {0, 2, 0}, {0, 3, 0}, {0, 5, 0}, {0, 9, 0}, {0, 17, 0}, /* fixext */
    {1, 0, 0}, {2, 0, 0}, {4, 0, 0},                        /* str */
    {2, 0, 1}, {4, 0, 1},                                   /* array */
    {2, 0, 2}, {4, 0, 2},                                   /* map */
};

struct header {
    uint64_t size; /* with the payload, but without any values inside */
    uint64_t values;
    bool container;
};

/* False if the header is not all there yet. */
static bool read_header(const uint8_t *at, size_t available, struct header *header)
{
    uint8_t type = at[0];
    *header = (struct header){.size = 1};
    if (type >= 0x80 && type <= 0x9F) {
        header->container = true;
        header->values = (type & 0x0FU) * (type <= 0x8F ? 2 : 1);
    } else if (type >= 0xA0 && type < FIRST_TAGGED) {
        header->size += type & 0x1F;
    } else if (type >= FIRST_TAGGED && type < FIRST_NEGATIVE) {
        struct shape shape = tagged[type - FIRST_TAGGED];
        if (available <= shape.count_bytes)
            return false;
        uint64_t count = 0;
        for (int i = 1; i <= shape.count_bytes; i++)
            count = count << 8 | at[i];
        header->container = shape.values_each > 0;
        header->values = count * shape.values_each;
        header->size += shape.count_bytes + shape.fixed + (header->container ? 0 : count);
    }
    return true;
}

static bool take(struct framing *framing, const struct header *header, struct error *error)
{
    framing->offset += header->size;
    framing->values += header->values;
    if (framing->offset > LIMIT_MESSAGE_BYTES)
        return error_set(error, "too-large", "a message may be at most %d bytes",
                         LIMIT_MESSAGE_BYTES);
    if (framing->values > LIMIT_MESSAGE_VALUES)
        return error_set(error, "too-large", "a message may hold at most %d values",
                         LIMIT_MESSAGE_VALUES);
    if (header->container && framing->depth == LIMIT_MESSAGE_DEPTH)
        return error_set(error, "too-deep", "a message may nest at most %d deep",
                         LIMIT_MESSAGE_DEPTH);
    if (header->values > 0) {
        framing->missing[framing->depth++] = header->values;
        return true;
    }
    while (framing->depth > 0 && --framing->missing[framing->depth - 1] == 0)
        framing->depth--;
    return true;
}

enum framing_status framing_scan(struct framing *framing, const char *bytes, size_t length,
                                 struct error *error)
{
    while (framing->offset == 0 || framing->depth > 0) {
        struct header header;
        if (framing->offset >= length)
            return FRAMING_INCOMPLETE;
        const uint8_t *at = (const uint8_t *)bytes + framing->offset;
        if (*at == NEVER_USED) {
            error_set(error, "malformed", "the stream is not MessagePack");
            return FRAMING_REFUSED;
        }
        if (!read_header(at, length - framing->offset, &header))
            return FRAMING_INCOMPLETE;
        if (!take(framing, &header, error))
            return FRAMING_REFUSED;
    }
    return framing->offset <= length ? FRAMING_COMPLETE : FRAMING_INCOMPLETE;
}
