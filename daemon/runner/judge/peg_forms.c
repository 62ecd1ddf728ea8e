#include "judge/peg_forms.h"

#include <ctype.h>
#include <string.h>

#include "base/memory.h"
#include "judge/parameter.h"
#include "languages/regexp.h"

/* Students name pegs so in their own calls, and mean the first to be the source. */
static const char *const peg_rows[] = {"ABC", "XYZ", "123", "012"};

/* The one letter or digit that an argument such as 'A' or 2 is, or 0. */
static char letter_of(const char *text)
{
    struct argument literal;
    bool is_letter = text && signature_parse_literal(&literal, text) &&
                     isalnum((unsigned char)literal.text[0]) && !literal.text[1];
    return is_letter ? (char)toupper((unsigned char)literal.text[0]) : '\0';
}

static bool read_own_call(struct own_call *own, const struct call *call,
                          const struct string_list *given, const char *row)
{
    *own = (struct own_call){row, MAX_ARGUMENTS, MAX_ARGUMENTS, false};
    for (size_t i = 0; i < call->signature.count; i++) {
        if (!signature_is_peg(call->signature.arguments[i].role))
            continue;
        const char *text =
            i < given->count ? given->items[i] : call->function->parameters[i].preset;
        char letter = letter_of(text);
        if (!letter || !strchr(row, letter))
            return false;
        own->is_quoted = !isdigit((unsigned char)text[0]);
        own->source = letter == row[0] ? i : own->source;
        own->target = letter == row[2] ? i : own->target;
    }
    return own->source < MAX_ARGUMENTS;
}

struct own_call peg_forms_find_own_call(const struct outline *outline, struct call *call)
{
    SCOPED(string_list) calls = outline_find_calls(outline, call->function);
    call->is_used = calls.count > 0;
    string_list_add(&calls, ""); /* a call with nothing but defaults */
    for (size_t i = 0; i < calls.count; i++) {
        SCOPED(string_list) given = outline_split(calls.items[i]);
        struct own_call own;
        for (size_t row = 0; row < LENGTH_OF(peg_rows); row++)
            if (read_own_call(&own, call, &given, peg_rows[row]))
                return own;
    }
    return (struct own_call){0};
}

static void add_form(struct peg_forms *forms, const struct plan *plan, enum peg_form form)
{
    for (size_t i = 0; i < forms->count; i++)
        if (forms->items[i] == form)
            return;
    if (forms->count < MAX_FORMS && (signature_has_disks(form) || plan->place != ANSWER_STACKS))
        forms->items[forms->count++] = form;
}

static void add_number_forms(struct peg_forms *forms, const struct plan *plan,
                             const struct call *call, const struct own_call *own)
{
    if (own->row ? own->row[0] == '0' : regexp_find("\\b3\\s*-", call->function->body) >= 0)
        add_form(forms, plan, FORM_FROM_ZERO);
    add_form(forms, plan, FORM_FROM_ONE);
    add_form(forms, plan, FORM_FROM_ZERO);
}

static void add_forms_for(struct peg_forms *forms, const struct plan *plan, const struct call *call,
                          enum parameter_type type, const struct own_call *own)
{
    if (type == TYPE_NUMBER && own->row && own->is_quoted)
        add_form(forms, plan, FORM_CHARACTER);
    if (type == TYPE_NUMBER || (type == TYPE_UNKNOWN && own->row && !own->is_quoted))
        add_number_forms(forms, plan, call, own);
    if (type == TYPE_OBJECT)
        add_form(forms, plan, FORM_TOWER);
    if (type != TYPE_NUMBER && type != TYPE_LIST)
        add_form(forms, plan, FORM_TEXT);
    if (type != TYPE_TEXT && type != TYPE_LIST)
        add_number_forms(forms, plan, call, own);
    if (type == TYPE_NUMBER)
        add_form(forms, plan, FORM_CHARACTER);
    if (type == TYPE_LIST || type == TYPE_UNKNOWN)
        add_form(forms, plan, FORM_STACK);
    if (type == TYPE_UNKNOWN)
        add_form(forms, plan, FORM_TOWER);
    /* A teacher who writes the call means the usual order. */
    if ((type == TYPE_LIST || type == TYPE_UNKNOWN) && plan->call_mode != CALL_SIGNATURE)
        add_form(forms, plan, FORM_TOP_FIRST);
}

void peg_forms_list(struct peg_forms *forms, const struct call *call, const struct outline *outline,
                    const struct plan *plan, const struct own_call *own)
{
    const struct parameter *peg = NULL;
    for (size_t i = call->signature.count; i-- > 0;)
        if (signature_is_peg(call->signature.arguments[i].role))
            peg = &call->function->parameters[i];
    if (peg && !call->signature.on_source) {
        enum parameter_type type = parameter_type_of(outline, peg);
        if (type == TYPE_UNKNOWN && !signature_count(&call->signature, ARGUMENT_DISKS))
            add_form(forms, plan, FORM_STACK);
        add_forms_for(forms, plan, call, type, own);
    }
    if (!forms->count)
        forms->items[forms->count++] = call->signature.on_source ? FORM_TOWER : FORM_STACK;
}
