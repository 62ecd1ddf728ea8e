#include "judge/call.h"

#include "base/memory.h"
#include "base/text.h"

static char *peg_word(const struct call *call, const struct puzzle *puzzle, int peg)
{
    struct labels labels;
    struct error unused;
    labels_parse(&labels, call->labels, puzzle->pegs, &unused);
    enum peg_form form = call->signature.form;
    if (form == FORM_TEXT)
        return memory_printf("text:%s", labels_name(&labels, peg));
    if (!signature_has_disks(form))
        return memory_printf("number:%ju", (uintmax_t)signature_peg_number(form, &labels, peg));
    struct buffer word = {0};
    buffer_printf(&word, "%s:%d:", form == FORM_TOWER ? "tower" : "stack", peg);
    signature_write_disks(form, puzzle, peg, ",", &word);
    buffer_printf(&word, ":%s", labels_name(&labels, peg));
    return buffer_string(&word);
}

static char *argument_word(const struct call *call, size_t index, const struct puzzle *puzzle)
{
    static const char *const kinds[] = {
        [ARGUMENT_LIST] = "list",       [ARGUMENT_NUMBER] = "number",   [ARGUMENT_TEXT] = "text",
        [ARGUMENT_LITERAL] = "literal", [ARGUMENT_DEFAULT] = "default",
    };
    const struct argument *argument = &call->signature.arguments[index];
    if (argument->role == ARGUMENT_DISKS)
        return memory_printf("number:%d", puzzle->disks);
    if (argument->role == ARGUMENT_STEP)
        return memory_printf("number:%ju", (uintmax_t)puzzle->step);
    if (signature_is_peg(argument->role))
        return peg_word(call, puzzle, signature_peg(&call->signature, index, puzzle));
    bool is_bare = argument->role == ARGUMENT_LIST || argument->role == ARGUMENT_DEFAULT;
    return memory_printf("%s:%s", kinds[argument->role], is_bare ? "" : argument->text);
}

void call_add_words(const struct call *call, const struct puzzle *puzzle, struct string_list *words)
{
    const struct function *function = call->function;
    string_list_add(words, plan_place_name(call->place));
    string_list_take(words, memory_printf("./%s", function->file));
    string_list_add(words, function->scope[0] ? function->scope : "-");
    string_list_add(words, function->name);
    string_list_take(words, call->signature.on_source
                                ? peg_word(call, puzzle, signature_source(puzzle))
                                : memory_printf("new:%d", puzzle->disks));
    for (size_t i = 0; i < call->signature.count; i++)
        string_list_take(words, argument_word(call, i, puzzle));
}

size_t call_count_passed(const struct call *call)
{
    return call->signature.count - signature_count(&call->signature, ARGUMENT_DEFAULT);
}

bool call_has_pegs(const struct call *call)
{
    bool found = call->signature.on_source;
    for (size_t i = 0; i < call->signature.count; i++)
        found |= signature_is_peg(call->signature.arguments[i].role);
    return found;
}

struct puzzle call_small_puzzle(const struct plan *plan, int disks)
{
    const struct puzzle *first = &plan->puzzles[0];
    struct puzzle small = puzzle_is_resizable(first) ? puzzle_resized(first, disks) : *first;
    small.step = first->step ? 1 : 0;
    return small;
}

struct call_description call_describe(const struct call *call, const struct puzzle *puzzle)
{
    struct call_description said = {
        .answer = plan_place_name(call->place > ANSWER_STACKS ? ANSWER_RETURNED : call->place),
        .is_used = call->is_used};
    SCOPED(buffer) general = {0}, example = {0};
    signature_format(&call->signature, &general);
    signature_write(&call->signature, puzzle, call->labels, &example);
    text_format(said.function, sizeof said.function, "%s", call->function->name);
    text_clean(said.call, sizeof said.call, general.data, general.length);
    text_clean(said.example, sizeof said.example, example.data, example.length);
    return said;
}
