#include "notation/template.h"

#include <string.h>

#include "base/memory.h"

static const char *const slot_names[] = {
    [SLOT_NONE] = "",           [SLOT_FROM] = "{from}", [SLOT_TO] = "{to}",
    [SLOT_DISK] = "{disk}",     [SLOT_STEP] = "{step}", [SLOT_SPARE] = "{spare}",
    [SLOT_NUMBER] = "{number}", [SLOT_TEXT] = "{text}", [SLOT_STATE] = "{state}",
};

const char *template_slot_name(enum slot slot)
{
    return slot_names[slot];
}

bool template_has(const struct template *template, enum slot slot)
{
    for (int i = 0; i < template->count; i++)
        if (template->pieces[i].slot == slot)
            return true;
    return false;
}

/* The length of a word in braces at the start of `text`, or 0. */
static size_t braced_length(const char *text)
{
    size_t letters = text[0] == '{' ? strspn(text + 1, "abcdefghijklmnopqrstuvwxyz") : 0;
    return letters && text[letters + 1] == '}' ? letters + 2 : 0;
}

static enum slot slot_named(const char *name, size_t length)
{
    for (size_t slot = SLOT_FROM; slot < LENGTH_OF(slot_names); slot++)
        if (strncmp(name, slot_names[slot], length) == 0)
            return (enum slot)slot;
    return SLOT_NONE;
}

static bool split(struct template *template, struct error *error)
{
    unsigned short used = 0;
    for (const char *at = template->source; *at;) {
        size_t braced = braced_length(at);
        enum slot slot = braced ? slot_named(at, braced) : SLOT_NONE;
        if (braced && !slot)
            return error_set(error, ERROR_USAGE,
                             "unknown slot %.*s; a notation has {from}, {to}, {disk} and {step}",
                             (int)braced, at);
        if (slot || !template->count || template->pieces[template->count - 1].slot) {
            if (template->count == TEMPLATE_PIECES)
                return error_set(error, ERROR_USAGE, "the notation has too many slots");
            template->pieces[template->count++] = (struct template_piece){slot, used, 0};
        }
        if (slot) {
            at += braced;
            continue;
        }
        bool line_feed = at[0] == '\\' && at[1] == 'n';
        template->plain[used++] = line_feed ? '\n' : *at;
        template->pieces[template->count - 1].length++;
        at += 1 + line_feed;
    }
    return true;
}

bool template_parse(struct template *template, const char *text, size_t length, struct error *error)
{
    *template = (struct template){0};
    if (length >= TEMPLATE_SIZE)
        return error_set(error, ERROR_USAGE, "a template may be %d bytes long at most",
                         TEMPLATE_SIZE - 1);
    memcpy(template->source, text, length);
    if (!split(template, error))
        return false;
    if (!template_has(template, SLOT_FROM) || !template_has(template, SLOT_TO))
        return error_set(error, ERROR_USAGE,
                         "the notation '%s' must be a name such as pairs, arrows, sentences or "
                         "json, or a template with {from} and {to}",
                         template->source);
    for (int i = 1; i + 1 < template->count; i++)
        if (template->pieces[i].slot == SLOT_TEXT)
            return error_set(error, ERROR_USAGE, "{text} may only start or end a template");
    for (int i = 0; i + 1 < template->count; i++)
        if (template->pieces[i].slot == SLOT_STATE)
            return error_set(error, ERROR_USAGE, "{state} may only end a template");
    return true;
}
