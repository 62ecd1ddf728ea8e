#include "puzzle/labels.h"

#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/text.h"

static bool add_name(struct labels *labels, int peg, const char *name, size_t length,
                     struct error *error)
{
    for (; length > 0 && name[0] == ' '; length--)
        name++;
    while (length > 0 && name[length - 1] == ' ')
        length--;
    if (length == 0 || length >= LABEL_SIZE)
        return error_set(error, ERROR_USAGE, "each label must be 1 to %d bytes long",
                         LABEL_SIZE - 1);
    text_clean(labels->names[peg], LABEL_SIZE, name, length);
    for (int other = 0; other < peg; other++)
        if (strcasecmp(labels->names[other], labels->names[peg]) == 0)
            return error_set(error, ERROR_USAGE, "two pegs have the label '%s'",
                             labels->names[peg]);
    return true;
}

bool labels_parse(struct labels *labels, const char *list, int pegs, struct error *error)
{
    *labels = (struct labels){0};
    if (!list)
        return true;
    int count = 1;
    for (const char *at = list; *at; at++)
        count += *at == ',';
    if (count != pegs)
        return error_set(error, ERROR_USAGE, "the labels '%s' name %d peg%s, but the puzzle has %d",
                         list, count, text_plural((uint64_t)count), pegs);
    for (int peg = 0; peg < pegs; peg++) {
        size_t length = strcspn(list, ",");
        if (!add_name(labels, peg, list, length, error))
            return false;
        list += length + 1;
    }
    return true;
}

const char *labels_name(const struct labels *labels, int peg)
{
    static const char letters[][2] = {"A", "B", "C", "D", "E", "F", "G", "H", "I",
                                      "J", "K", "L", "M", "N", "O", "P", "Q", "R",
                                      "S", "T", "U", "V", "W", "X", "Y", "Z"};
    if (labels && peg < MAX_PEGS && labels->names[peg][0])
        return labels->names[peg];
    return (size_t)peg < LENGTH_OF(letters) ? letters[peg] : "?";
}
