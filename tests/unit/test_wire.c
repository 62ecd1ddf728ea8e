#include "base/memory.h"
#include "base/random.h"
#include "unit.h"
#include "wire/framing.h"
#include "wire/message.h"

START_TEST(a_message_is_complete_at_its_last_byte)
{
    json_auto_t *params = json_pack(
        "{s[i i I f b n] s{ss} s[] ss%}", "list", -1, 70000, (json_int_t)1 << 40, 0.5, true, "map",
        "key", "a string of more than thirty-one bytes", "empty", "data", "\0\1", (size_t)2);
    struct buffer out = {0};
    message_write_request(&out, 7, "method", params);
    struct framing framing = {0};
    struct error error;
    for (size_t length = 0; length < out.length; length++)
        require(framing_scan(&framing, out.data, length, &error) == FRAMING_INCOMPLETE, "at %zu",
                length);
    ck_assert_int_eq(framing_scan(&framing, out.data, out.length, &error), FRAMING_COMPLETE);
    ck_assert_uint_eq(framing.offset, out.length);

    struct message message;
    msgpack_zone *zone = msgpack_zone_new(MSGPACK_ZONE_CHUNK_SIZE);
    ck_assert(message_decode(&message, zone, out.data, out.length, &error));
    json_auto_t *read = value_unpack(&message.params);
    ck_assert(json_equal(json_array_get(read, 0), params));
    msgpack_zone_free(zone);
    buffer_deinit(&out);
}
END_TEST

static const struct {
    const char *bytes;
    size_t length;
    const char *code;
} refusals[] = {
    {"\xDD\xFF\xFF\xFF\xFF", 5, "too-large"},
    {"\xDF\x7F\xFF\xFF\xFF", 5, "too-large"},
    {"\xDB\x00\x20\x00\x00", 5, "too-large"},
    {"\x91\x91\x91\x91\x91\x91\x91\x91\x90", 9, "too-deep"},
    {"\x92\x00\xC1", 3, "malformed"},
};

START_TEST(a_bad_claim_is_refused_from_its_header)
{
    struct framing framing = {0};
    struct error error;
    ck_assert_int_eq(framing_scan(&framing, refusals[_i].bytes, refusals[_i].length, &error),
                     FRAMING_REFUSED);
    ck_assert_str_eq(error.code, refusals[_i].code);
}
END_TEST

START_TEST(the_framing_ends_messages_where_the_library_does)
{
    int complete = 0;
    for (uint64_t trial = 0, seed = 4; trial < 200000; trial++) {
        char bytes[64];
        for (size_t i = 0; i < sizeof bytes; i++)
            bytes[i] = (char)(random_below(&seed, 2) ? 0 : random_below(&seed, 256));
        struct framing framing = {0};
        struct error error;
        if (framing_scan(&framing, bytes, sizeof bytes, &error) != FRAMING_COMPLETE)
            continue;
        msgpack_unpacked unpacked;
        msgpack_unpacked_init(&unpacked);
        size_t offset = 0;
        require(msgpack_unpack_next(&unpacked, bytes, sizeof bytes, &offset) > 0 &&
                    offset == framing.offset,
                "trial %d", (int)trial);
        msgpack_unpacked_destroy(&unpacked);
        complete++;
    }
    ck_assert_int_gt(complete, 100000);
}
END_TEST

void unit_add_tests(TCase *tests)
{
    tcase_add_test(tests, a_message_is_complete_at_its_last_byte);
    tcase_add_loop_test(tests, a_bad_claim_is_refused_from_its_header, 0, LENGTH_OF(refusals));
    tcase_add_test(tests, the_framing_ends_messages_where_the_library_does);
}
