/*
 * Most byte strings are valid in several legacy encodings, so validity alone cannot choose. The
 * right one is the one that yields the characters that people use to describe this puzzle.
 */
#include "text/encoding.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "notation/scan/glyph.h"
#include "text/decoder.h"

enum { SAMPLE_BYTES = 8192, WIDE_POINTS = 4 };

static const char chinese[] =
    "→←：，。！？—＞─的第个個号號盘盤子从從移动動到至柱塔把将將由步次请請输輸入数數层層圆圓"
    "汉漢诺諾河内內共需要上搬放片杆座针碟环環一二三甲乙丙左中右起始目标標";
static const char japanese[] =
    "→←：、。のをからへにはでますしたてい円盤枚目番移動軸棒柱塔回手数入力";
static const char korean[] = "→←원반판을를에서로으이동옮기긴다번둥개수입력하세요탑총횟막대";
static const char cyrillic[] = "абвгдежзийклмнопрстуцчшыьюяі";
static const char western[] = "áàâãäåçéèêíîïñóôõöøúùüßýþðÉÜº°¿¡";

/* On a tie the first wins. Turkish and central European pages differ only in letters. */
static const struct candidate {
    const char *name;
    const char *common;
} candidates[] = {
    {"GB18030", chinese}, {"BIG5", chinese},    {"CP932", japanese}, {"CP949", korean},
    {"CP1252", western},  {"CP1251", cyrillic}, {"CP866", cyrillic}, {"EUC-JP", japanese},
};

static const char *detect_utf16(const uint8_t *bytes, size_t length)
{
    if (length >= 2 && bytes[0] + bytes[1] == 0xFF + 0xFE)
        return "UTF-16";
    size_t zeros[2] = {0, 0};
    for (size_t i = 0; i < length; i++)
        zeros[i % 2] += bytes[i] == 0;
    if (zeros[1] > length / 3 && zeros[0] < length / 16 + 1)
        return "UTF-16LE";
    return zeros[0] > length / 3 && zeros[1] < length / 16 + 1 ? "UTF-16BE" : NULL;
}

/* A few bad bytes, such as a character cut short, do not outweigh good ones. */
static bool is_mostly_utf8(const char *bytes, size_t length)
{
    size_t good = 0, bad = 0;
    for (size_t at = 0; at < length;) {
        uint32_t code;
        size_t size = text_decode(bytes + at, length - at, &code);
        good += size > 1 ? size - 1 : 0;
        bad += size == 0 && at + 3 < length;
        at += size ? size : 1;
    }
    return good >= 3 * bad;
}

/* An accented letter belongs beside a plain one, and a Cyrillic letter beside its own kind. */
static long points_for(const struct candidate *candidate, uint32_t before, uint32_t code)
{
    char character[5] = "";
    glyph_encode(code, character);
    if (code == TEXT_REPLACEMENT)
        return -WIDE_POINTS;
    if (code < 0x80 || !strstr(candidate->common, character))
        return 0;
    if (candidate->common == western)
        return before < 0x80 ? 2 : 0;
    if (candidate->common == cyrillic)
        return before >= 0x400 && before < 0x460;
    return WIDE_POINTS;
}

static bool score(const struct candidate *candidate, const char *bytes, size_t length, long *points)
{
    struct error error;
    struct decoder *decoder = decoder_new(candidate->name, &error);
    if (!decoder)
        return false;
    const char *text = decoder_convert(decoder, bytes, &length);
    uint32_t before = ' ', code = 0;
    for (size_t at = 0, size; at < length; at += size ? size : 1, before = code) {
        size = text_decode(text + at, length - at, &code);
        *points += points_for(candidate, before, code);
    }
    decoder_free(decoder);
    return true;
}

const char *encoding_detect(const char *bytes, size_t length)
{
    const char *best = detect_utf16((const uint8_t *)bytes, length);
    if (best || is_mostly_utf8(bytes, length))
        return best ? best : "UTF-8";
    long best_points = 0;
    for (size_t i = 0; i < LENGTH_OF(candidates); i++) {
        long points = 0;
        if (score(&candidates[i], bytes, length < SAMPLE_BYTES ? length : SAMPLE_BYTES, &points) &&
            (!best || points > best_points)) {
            best = candidates[i].name;
            best_points = points;
        }
    }
    return best ? best : "UTF-8";
}
