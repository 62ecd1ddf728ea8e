#include "program/types.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "languages/regexp.h"
#include "program/code.h"
#include "wire/value.h"

/* Aliases of aliases could otherwise grow without end. */
enum { MAX_TYPES = 256, MAX_MEMBERS = 32, MAX_TEXT = 512 };

void types_deinit(struct types *types)
{
    for (size_t i = 0; i < types->count; i++) {
        free(types->types[i].name);
        free(types->types[i].alias);
        free(types->types[i].same_as);
        string_list_deinit(&types->types[i].members);
    }
    free(types->types);
    string_list_deinit(&types->globals);
    *types = (struct types){0};
}

static struct named_type *find(const struct types *types, const char *name)
{
    for (size_t i = 0; i < types->count; i++)
        if (strcmp(types->types[i].name, name) == 0)
            return &types->types[i];
    return NULL;
}

/* Of a name such as "game::Move", only the last part is kept. NULL if it is no name. */
static struct named_type *find_or_add(struct types *types, const char *qualified)
{
    char *name = regexp_first_capture("\\w+$", qualified);
    struct named_type *type = name ? find(types, name) : NULL;
    if (type || !name || types->count == MAX_TYPES) {
        free(name);
        return type;
    }
    types->types = memory_resize(types->types, types->count + 1, sizeof *types->types);
    types->types[types->count] = (struct named_type){.name = name};
    return &types->types[types->count++];
}

static void add_alias(struct named_type *type, const char *reference)
{
    if (!type || type->alias || type->same_as)
        return;
    if (text_skip_prefix(&reference, "typename:"))
        type->alias = memory_strdup(reference);
    else
        type->same_as = regexp_first_capture("\\w+$", reference);
}

static void add_member(struct named_type *type, const char *name, bool is_constant)
{
    if (!type || type->members.count == MAX_MEMBERS || string_list_has(&type->members, name))
        return;
    type->is_enum = is_constant;
    string_list_add(&type->members, name);
}

static void add_global(struct types *types, const char *name)
{
    if (types->globals.count < MAX_MEMBERS && !string_list_has(&types->globals, name))
        string_list_add(&types->globals, name);
}

void types_add_tag(struct types *types, const json_t *tag)
{
    const char *kind = value_text(tag, "kind"), *name = value_text(tag, "name");
    bool is_constant = strcmp(kind, "enumerator") == 0;
    if (is_constant || strcmp(kind, "member") == 0)
        add_member(find_or_add(types, value_text(tag, "scope")), name, is_constant);
    else if (code_has_word("typedef type talias", kind) && value_text(tag, "typeref")[0])
        add_alias(find_or_add(types, name), value_text(tag, "typeref"));
    else if (code_has_word("variable var", kind) && !value_text(tag, "scope")[0])
        add_global(types, name);
}

/* An alias can use only earlier ones, so one pass from the last replaces them all. */
static void replace_aliases(const struct types *types, struct buffer *text)
{
    for (size_t i = types->count; i-- > 0 && text->length < MAX_TEXT;) {
        const struct named_type *type = &types->types[i];
        if (!type->alias || !code_has_word(buffer_string(text), type->name))
            continue;
        char *word = memory_printf("\\b%s\\b", type->name);
        regexp_replace(text, word, type->alias);
        free(word);
    }
}

static const struct named_type *find_named(const struct types *types, const char *text)
{
    for (size_t i = 0; i < types->count; i++) {
        const struct named_type *type = &types->types[i];
        if (!code_has_word(text, type->name))
            continue;
        type = type->same_as ? find(types, type->same_as) : type;
        if (type && type->members.count)
            return type;
    }
    return NULL;
}

void types_expand(const struct types *types, char **text)
{
    struct buffer out = {0};
    buffer_append_string(&out, *text);
    replace_aliases(types, &out);
    const struct named_type *type = find_named(types, buffer_string(&out));
    if (type) {
        buffer_printf(&out, " = %s {", type->is_enum ? "enum" : "struct");
        for (size_t i = 0; i < type->members.count; i++)
            buffer_printf(&out, "%s%s", i ? ", " : "", type->members.items[i]);
        buffer_append_string(&out, "}");
    }
    free(*text);
    *text = buffer_string(&out);
}

size_t types_plain_length(const char *text)
{
    const char *members = strstr(text, " = ");
    return members ? (size_t)(members - text) : strlen(text);
}
