#include "fixes/literal.h"

#include "program/code.h"

static bool is_in_word(const struct student_code *code, size_t at)
{
    return code->masked[at] == '"' && code_is_word_part(code->plain[at]) &&
           !strchr("%\\", code->plain[at - 1]);
}

bool literal_next_word(const struct student_code *code, struct range statement, struct range *word)
{
    size_t at = word->end > statement.start ? word->end : statement.start;
    while (at < statement.end && !is_in_word(code, at))
        at++;
    for (word->start = word->end = at; word->end < statement.end && is_in_word(code, word->end);)
        word->end++;
    return !range_is_empty(*word);
}

/* From its opening quote mark to its closing one. */
static struct range find_string(const struct student_code *code, struct range statement, size_t at)
{
    size_t open = at;
    while (open > statement.start &&
           !(code->masked[open] == code->text[open] && strchr("\"'`", code->text[open])))
        open--;
    const char *close = memchr(code->text + at, code->text[open], statement.end - at);
    return (struct range){open, close ? (size_t)(close - code->text) : statement.end - 1};
}

static void replace_by_conversion(struct draft *draft, struct range statement, struct range word,
                                  struct range name, const char *conversion)
{
    const struct student_code *code = draft->code;
    struct range string = find_string(code, statement, word.start);
    bool is_first = !memchr(code->text + string.start, '%', word.start - string.start);
    size_t at = is_first ? string.end + 1
                         : student_code_find(code, (struct range){string.end, statement.end}, ")");
    draft_replace(draft, word, "%s", conversion);
    draft_replace(draft, (struct range){at, at}, ", %.*s", STUDENT_CODE_TEXT(code, name));
}

static void replace_by_joining(struct draft *draft, struct range string, struct range word,
                               struct range name)
{
    const struct student_code *code = draft->code;
    const char *sign = code->dialect->joiner;
    char quote = code->text[string.start];
    if (word.end == string.end)
        draft_replace(draft, (struct range){word.start, word.end + 1}, "%c %s %.*s", quote, sign,
                      STUDENT_CODE_TEXT(code, name));
    else
        draft_replace(draft, word, "%c %s %.*s %s %c", quote, sign, STUDENT_CODE_TEXT(code, name),
                      sign, quote);
}

void literal_replace(struct draft *draft, struct range statement, const struct range *words,
                     const struct range *names, int count, const char *conversion)
{
    const struct student_code *code = draft->code;
    struct range string = find_string(code, statement, words[0].start);
    bool is_format = student_code_has(code, statement, "printf Printf");
    bool is_template = code->text[string.start] == '`';
    for (int i = 0; i < count; i++) {
        if (is_format)
            replace_by_conversion(draft, statement, words[i], names[i], conversion);
        else if (code->dialect->joiner && !is_template)
            replace_by_joining(draft, string, words[i], names[i]);
        else
            draft_replace(draft, words[i], "%s{%.*s}", is_template ? "$" : "",
                          STUDENT_CODE_TEXT(code, names[i]));
    }
    const char *prefix = code->dialect->string_prefix;
    if (prefix && range_is_empty(student_code_word_before(code, string.start)))
        draft_replace(draft, (struct range){string.start, string.start}, "%s", prefix);
}
