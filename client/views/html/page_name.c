/*
 * A name that no file system can confuse with another is used as it is. Any other gets a hash of
 * the whole name after a '~', and that alone tells it apart. So a student's file is called the same
 * whoever else is in the class, and writing the folder again never gives it to someone else.
 */
#include "views/html/page_name.h"

#include <ctype.h>
#include <string.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "base/text.h"

enum { LONGEST_STEM = 100 };

/* Windows takes these for devices, whatever follows the first dot. */
static bool is_device(const char *name)
{
    static const char *const devices[] = {"con", "prn", "aux", "nul", "com", "lpt"};
    size_t length = strcspn(name, ".");
    for (size_t i = 0; i < LENGTH_OF(devices); i++)
        if (strncmp(name, devices[i], 3) == 0)
            return length == 3 || (length == 4 && isdigit((unsigned char)name[3]));
    return false;
}

static bool is_plain(const char *name)
{
    size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789._-");
    return !name[length] && length <= LONGEST_STEM && isalnum((unsigned char)name[0]) &&
           !is_device(name);
}

static void add_stem(struct buffer *out, const char *name)
{
    while (*name && out->length < LONGEST_STEM) {
        uint32_t code = 0;
        size_t size = text_decode(name, strlen(name), &code);
        if (size > 1 ? !text_drives_terminal(code) : isalnum((int)code))
            buffer_append(out, name, size);
        else
            buffer_append_string(out, "_");
        name += size ? size : 1;
    }
}

static bool take(json_t *taken, const char *key)
{
    return !json_object_get(taken, key) && json_object_set_new(taken, key, json_true()) == 0;
}

char *page_name_choose(const char *user, json_t *taken)
{
    if (is_plain(user) && take(taken, user))
        return memory_printf("%s.html", user);
    char mark[16];
    uint32_t hash = text_hash(user);
    while (!take(taken, text_format(mark, sizeof mark, "~%08x", hash)))
        hash++;
    struct buffer name = {0};
    add_stem(&name, user);
    buffer_printf(&name, "%s.html", mark);
    return buffer_string(&name);
}
