/*
 * Gathers each list from all languages into one string, at compile time, so that one search finds
 * a word in any of them. WORDS(TO, "...") is its text while KEEP_TO is defined, and else nothing.
 */
#include "notation/scan/lexicon.h"

#include "notation/scan/words_by_language.h"

#define SECOND(first, second, ...) second
#define SECOND_OF(...) SECOND(__VA_ARGS__)
#define WORDS(list, text) SECOND_OF(KEEP_##list(text), "", "")
#define KEEP(text) "", text

#define KEEP_FROM KEEP
const char lexicon_from[] = LANGUAGES;
#undef KEEP_FROM

#define KEEP_FROM_AFTER KEEP
const char lexicon_from_after[] = LANGUAGES;
#undef KEEP_FROM_AFTER

#define KEEP_TO KEEP
const char lexicon_to[] = LANGUAGES;
#undef KEEP_TO

#define KEEP_RIGHT_ARROWS KEEP
const char lexicon_right_arrows[] = LANGUAGES;
#undef KEEP_RIGHT_ARROWS

#define KEEP_LEFT_ARROWS KEEP
const char lexicon_left_arrows[] = LANGUAGES;
#undef KEEP_LEFT_ARROWS

#define KEEP_DISK KEEP
const char lexicon_disk[] = LANGUAGES;
#undef KEEP_DISK

#define KEEP_NUMBER KEEP
const char lexicon_number[] = LANGUAGES;
#undef KEEP_NUMBER

#define KEEP_STEP KEEP
const char lexicon_step[] = LANGUAGES;
#undef KEEP_STEP

#define KEEP_ENDINGS KEEP
const char lexicon_endings[] = LANGUAGES;
#undef KEEP_ENDINGS

#define KEEP_PROMPT KEEP
const char lexicon_prompt[] = LANGUAGES;
#undef KEEP_PROMPT

#define KEEP_DISKS KEEP
const char lexicon_disks[] = LANGUAGES;
#define KEEP_SUMMARY KEEP
const char lexicon_summary[] = LANGUAGES;
#undef KEEP_SUMMARY
#define KEEP_NOT_MOVES KEEP
const char lexicon_not_moves[] = LANGUAGES;
#undef KEEP_NOT_MOVES
#undef KEEP_DISKS

#define KEEP_TITLE KEEP
const char lexicon_title[] = LANGUAGES;
#undef KEEP_TITLE

#define KEEP_BANNER KEEP
const char lexicon_banner[] = LANGUAGES;
#undef KEEP_BANNER

#define KEEP_ANSWER KEEP
const char lexicon_answer[] = LANGUAGES;
#undef KEEP_ANSWER

#define KEEP_CORRECTION KEEP
const char lexicon_correction[] = LANGUAGES;
#undef KEEP_CORRECTION

#define KEEP_CHECK KEEP
const char lexicon_check[] = LANGUAGES;
#undef KEEP_CHECK

#define KEEP_PART KEEP
const char lexicon_part[] = LANGUAGES;
#undef KEEP_PART

#define KEEP_MOVES KEEP
const char lexicon_moves[] = LANGUAGES;
#define KEEP_TOTAL KEEP
const char lexicon_total[] = LANGUAGES;
#undef KEEP_TOTAL
#undef KEEP_MOVES

#define KEEP_POLES KEEP
const char lexicon_poles[] = LANGUAGES;
#undef KEEP_POLES

#define KEEP_NOTHING KEEP
const char lexicon_nothing[] = LANGUAGES;
#undef KEEP_NOTHING

#define KEEP_SOURCE_KEY KEEP
const char lexicon_source_key[] = LANGUAGES;
#undef KEEP_SOURCE_KEY

#define KEEP_TARGET_KEY KEEP
const char lexicon_target_key[] = LANGUAGES;
#undef KEEP_TARGET_KEY

#define KEEP_POP KEEP
const char lexicon_pop[] = LANGUAGES;
#undef KEEP_POP

#define KEEP_PUSH KEEP
const char lexicon_push[] = LANGUAGES;
#undef KEEP_PUSH

#define KEEP_MOVE KEEP
const char lexicon_move[] = LANGUAGES;
#undef KEEP_MOVE

#define KEEP_ORDINAL KEEP
const char lexicon_ordinal[] = LANGUAGES;
#undef KEEP_ORDINAL

#define KEEP_OF KEEP
const char lexicon_of[] = LANGUAGES;
#undef KEEP_OF

#define KEEP_MEASURE KEEP
const char lexicon_measure[] = LANGUAGES;
#undef KEEP_MEASURE

#define KEEP_UNIT KEEP
const char lexicon_unit[] = LANGUAGES;
#undef KEEP_UNIT

#define KEEP_NO_NUMBER KEEP
const char lexicon_no_number[] = LANGUAGES;
#undef KEEP_NO_NUMBER

#define KEEP_START KEEP
static const char start[] = LANGUAGES;
#undef KEEP_START

#define KEEP_SPARE KEEP
static const char spare[] = LANGUAGES;
#undef KEEP_SPARE

#define KEEP_GOAL KEEP
static const char goal[] = LANGUAGES;
#undef KEEP_GOAL

#define KEEP_WEAK_START KEEP
static const char weak_start[] = LANGUAGES;
#undef KEEP_WEAK_START

#define KEEP_WEAK_SPARE KEEP
static const char weak_spare[] = LANGUAGES;
#undef KEEP_WEAK_SPARE

#define KEEP_WEAK_GOAL KEEP
static const char weak_goal[] = LANGUAGES;
#undef KEEP_WEAK_GOAL

#define KEEP_LEFT KEEP
static const char left[] = LANGUAGES;
#undef KEEP_LEFT

#define KEEP_MIDDLE KEEP
static const char middle[] = LANGUAGES;
#undef KEEP_MIDDLE

#define KEEP_RIGHT KEEP
static const char right[] = LANGUAGES;
#undef KEEP_RIGHT

#define KEEP_WEAK_LEFT KEEP
static const char weak_left[] = LANGUAGES;
#undef KEEP_WEAK_LEFT

#define KEEP_WEAK_MIDDLE KEEP
static const char weak_middle[] = LANGUAGES;
#undef KEEP_WEAK_MIDDLE

#define KEEP_WEAK_RIGHT KEEP
static const char weak_right[] = LANGUAGES;
#undef KEEP_WEAK_RIGHT

const struct lexicon_trio lexicon_roles = {{start, spare, goal},
                                           {weak_start, weak_spare, weak_goal}};
const struct lexicon_trio lexicon_places = {{left, middle, right},
                                            {weak_left, weak_middle, weak_right}};

const char lexicon_numerals[] =
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty ";
