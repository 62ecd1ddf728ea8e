/*
 * Linked into a C or C++ submission whose function is called: it reads the judge's words, and prints
 * the answer. It is compiled once, with the judge. docs/recipes.md describes the words.
 */
#define _GNU_SOURCE
#include "c/caller.h"

#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { ANSWER_WORD = 1, FIRST_ARGUMENT = 6, CANNOT_CALL = 97, ROOM = 64 << 20 };

static char **words;
static FILE *answer;

/* The array or text with the moves: the one that was returned, or else the one that was filled. */
static struct array {
    void *items;
    struct hanoi_call_item item; /* of no size, for one text */
} returned, collected;
static long *counter;

/* Before the constructors of the student's globals, which are not heard. */
__attribute__((constructor(101))) static void silence(void)
{
    answer = fdopen(dup(STDOUT_FILENO), "w");
    dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
}

void hanoi_call_begin(int count, char **all_words)
{
    words = all_words;
    if (count < FIRST_ARGUMENT)
        hanoi_call_refuse("the caller was given too few words");
}

void hanoi_call_listen(void)
{
    fflush(stdout);
    if (hanoi_call_wants("printed"))
        dup2(fileno(answer), STDOUT_FILENO);
}

void hanoi_call_refuse(const char *reason)
{
    fprintf(stderr, "\ncannot call: %s\n", reason);
    _exit(CANNOT_CALL);
}

int hanoi_call_wants(const char *place) { return strcmp(words[ANSWER_WORD], place) == 0; }

/* Arguments. */

int hanoi_call_is(int index, const char *kind)
{
    return strncmp(words[FIRST_ARGUMENT + index], kind, strlen(kind)) == 0;
}

int hanoi_call_is_peg(int index)
{
    return hanoi_call_is(index, "stack:") || hanoi_call_is(index, "tower:");
}

static char *after_colons(int index, int colons)
{
    char *at = words[FIRST_ARGUMENT + index];
    while (colons-- > 0)
        at = strchr(at, ':') + 1;
    return at;
}

long hanoi_call_number(int index)
{
    if (hanoi_call_is(index, "literal:"))
        return strcasecmp(after_colons(index, 1), "true") == 0;
    char *end;
    long number = (long)strtoul(after_colons(index, 1), &end, 10); /* a step may fill 64 bits */
    if (*end || end == after_colons(index, 1))
        hanoi_call_refuse("the function takes a number where the judge has none to give");
    return number;
}

long *hanoi_call_counter(int index)
{
    static int count;
    if (++count > 2)
        hanoi_call_refuse("the function's pegs are arrays, and the judge cannot tell their layout");
    counter = hanoi_call_room();
    *counter = hanoi_call_number(index);
    return counter;
}

void *hanoi_call_room(void)
{
    void *room = calloc(1, ROOM);
    if (!room)
        hanoi_call_refuse("there is no memory for an array of moves");
    return room;
}

static char *label_of(int index) { return after_colons(index, hanoi_call_is_peg(index) ? 3 : 1); }

char *hanoi_call_text(int index)
{
    if (hanoi_call_is(index, "list:"))
        return hanoi_call_collect(index, (struct hanoi_call_item){0});
    /* A parameter such as `char from[10]` may be copied whole. */
    return strcpy(calloc(1, strlen(label_of(index)) + BUFSIZ), label_of(index));
}

char hanoi_call_character(int index)
{
    return hanoi_call_is(index, "number:") ? (char)hanoi_call_number(index) : label_of(index)[0];
}

/*
 * An old definition, `hanoi(n, a, b, c)`, lists no types. A text is put at an address whose low byte
 * is its first character, so that one value serves both a char and a char *.
 */
void *hanoi_call_untyped(int index)
{
    if (hanoi_call_is(index, "number:"))
        return (void *)hanoi_call_number(index);
    if (!hanoi_call_is(index, "text:"))
        hanoi_call_refuse("the function's parameters have no types");
    const char *label = label_of(index);
    char *room = malloc(256 + strlen(label));
    return strcpy(room + (unsigned char)(label[0] - (uintptr_t)room), label);
}

void *hanoi_call_stream(void) { return stdout; }

int hanoi_call_peg(int index)
{
    if (!hanoi_call_is_peg(index))
        hanoi_call_refuse("the function takes a value of a type that the judge cannot make");
    return atoi(after_colons(index, 1));
}

void hanoi_call_read_stack(int index, struct hanoi_call_stack *stack)
{
    stack->height = 0;
    for (char *at = after_colons(index, 2); *at != ':'; at += *at == ',')
        stack->disks[stack->height++] = strtol(at, &at, 10);
}

void *hanoi_call_collect(int index, struct hanoi_call_item item)
{
    if (!hanoi_call_is(index, "list:"))
        hanoi_call_refuse("the function's pegs are of a type that the judge cannot make");
    collected = (struct array){hanoi_call_room(), item};
    return collected.items;
}

void **hanoi_call_receive(struct hanoi_call_item item)
{
    returned.item = item;
    return &returned.items;
}

void **hanoi_call_receive_text(void) { return &returned.items; }

/* The answer. */

void hanoi_call_print(const char *text) { fputs(text, answer); }

void hanoi_call_print_number(long number) { fprintf(answer, "%ld", number); }

void hanoi_call_print_character(char character)
{
    fprintf(answer, character > ' ' ? "\"%c\"" : "%d", character);
}

static int has_each_disk_once(const struct hanoi_call_stack *pegs, int count, int disks)
{
    char seen[HANOI_CALL_DISKS] = {0};
    for (int peg = 0; peg < count; peg++) {
        for (int i = 0; i < pegs[peg].height; i++, disks--) {
            long disk = pegs[peg].disks[i];
            if (disk < 1 || disk >= HANOI_CALL_DISKS || seen[disk]++)
                return 0;
        }
    }
    return disks == 0;
}

static int copy_if_changed(struct hanoi_call_stack *copy, const struct hanoi_call_stack *stack)
{
    size_t size = (size_t)stack->height * sizeof *stack->disks;
    if (copy->height == stack->height && memcmp(copy->disks, stack->disks, size) == 0)
        return 0;
    copy->height = stack->height;
    memcpy(copy->disks, stack->disks, size);
    return 1;
}

void hanoi_call_print_board(const struct hanoi_call_stack *pegs, int count, int is_last)
{
    static struct hanoi_call_stack printed[HANOI_CALL_PEGS];
    static int disks;
    int is_first = disks == 0, changed = 0;
    for (int peg = 0; peg < count && is_first; peg++)
        disks += pegs[peg].height;
    if (!is_last && !has_each_disk_once(pegs, count, disks))
        return;
    for (int peg = 0; peg < count; peg++)
        changed |= copy_if_changed(&printed[peg], &pegs[peg]);
    for (int peg = 0; peg < count && changed; peg++) {
        fputs(peg ? ", [" : "[[", answer);
        for (int i = 0; i < pegs[peg].height; i++)
            fprintf(answer, i ? ", %ld" : "%ld", pegs[peg].disks[i]);
        fputs(peg + 1 < count ? "]" : "]]\n", answer);
    }
}

static void print_field(const char *item, const struct hanoi_call_field *field, const char *quote)
{
    const void *at = item + field->offset;
    if (field->name)
        fprintf(answer, "\"%s\": ", field->name);
    if (field->kind == HANOI_CALL_OTHER)
        hanoi_call_refuse("the moves are of a type that the judge cannot read");
    else if (field->kind == HANOI_CALL_TEXT)
        fprintf(answer, "%s%.*s%s", quote, (int)field->size, (const char *)at, quote);
    else if (field->kind == HANOI_CALL_POINTER)
        fprintf(answer, "%s%s%s", quote, *(char *const *)at, quote);
    else if (field->size == sizeof(char))
        hanoi_call_print_character(*(const char *)at);
    else if (field->size == sizeof(short))
        hanoi_call_print_number(*(const short *)at);
    else
        hanoi_call_print_number(field->size == sizeof(int) ? *(const int *)at : *(const long *)at);
}

static void print_item(const char *item, const struct hanoi_call_field *fields)
{
    int is_line = !fields[1].size;
    fputs(is_line ? "" : fields->name ? "{" : "[", answer);
    for (int i = 0; fields[i].size; i++) {
        fputs(i ? ", " : "", answer);
        print_field(item, &fields[i], is_line ? "" : "\"");
    }
    fputs(is_line ? "\n" : fields->name ? "}\n" : "]\n", answer);
}

int hanoi_call_is_unused(const void *item, unsigned long size)
{
    const char *bytes = item;
    return !bytes[0] && memcmp(bytes, bytes + 1, size - 1) == 0;
}

/* An array is as long as its counter says. In our own, whatever was written past that counts too. */
static void print_array(const struct array *array)
{
    int is_ours = array->items == collected.items;
    if (!is_ours && !counter)
        hanoi_call_refuse("the function returns an array, but not its length");
    const char *item = array->items;
    for (int i = 0; (counter && i < *(int *)counter) ||
                    (is_ours && !hanoi_call_is_unused(item, array->item.size));
         i++, item += array->item.size)
        print_item(item, array->item.fields);
}

/* Values. */

#ifdef __SIZEOF_INT128__
__extension__ typedef unsigned __int128 widest;
#else
typedef uintmax_t widest;
#endif

static void print_digits(widest number)
{
    if (number >= 10)
        print_digits(number / 10);
    fputc('0' + (int)(number % 10), answer);
}

static widest read_integer(const void *value, unsigned long size)
{
    switch (size) {
    case sizeof(uint8_t):
        return *(const uint8_t *)value;
    case sizeof(uint16_t):
        return *(const uint16_t *)value;
    case sizeof(uint32_t):
        return *(const uint32_t *)value;
    case sizeof(uint64_t):
        return *(const uint64_t *)value;
    default:
        return *(const widest *)value;
    }
}

/* With every digit of a large whole number. */
static void print_real(const void *value, unsigned long size)
{
    long double number = size == sizeof(float)    ? *(const float *)value
                         : size == sizeof(double) ? *(const double *)value
                                                  : *(const long double *)value;
    fprintf(answer, number > 1e18L ? "%.0Lf" : "%.19Lg", number);
}

void hanoi_call_print_scalar(const void *value, unsigned long size, enum hanoi_call_number kind)
{
    if (kind == HANOI_CALL_REAL) {
        print_real(value, size);
        return;
    }
    widest number = read_integer(value, size), sign = (widest)1 << (8 * size - 1);
    if (size == sizeof(char) && kind == HANOI_CALL_SIGNED && number >= '0') {
        fputc((int)number, answer);
    } else if (kind == HANOI_CALL_SIGNED && (number & sign)) {
        fputc('-', answer);
        print_digits(2 * sign - number);
    } else {
        print_digits(number);
    }
}

static void print_record(const char *record, const struct hanoi_call_field *fields)
{
    if (!fields->size)
        hanoi_call_refuse("the value is of a type that the judge cannot read");
    for (struct hanoi_call_field field; (field = *fields).size; fields++) {
        field.name = NULL;
        if (field.kind == HANOI_CALL_INTEGER)
            hanoi_call_print_scalar(record + field.offset, field.size, HANOI_CALL_SIGNED);
        else
            print_field(record, &field, "");
        fputs(fields[1].size ? " " : "", answer);
    }
}

void hanoi_call_print_result(const void *value, unsigned long size, int type_class,
                             enum hanoi_call_number kind)
{
    enum { POINTER_CLASS = 5, REAL_CLASS = 8, STRUCT_CLASS = 12 }; /* as the compiler has them */
    if (type_class == POINTER_CLASS && !returned.items)
        return;
    if (type_class == POINTER_CLASS && !returned.item.size)
        fputs(returned.items, answer);
    else if (type_class == POINTER_CLASS || type_class >= STRUCT_CLASS)
        print_record(returned.items ? returned.items : value, returned.item.fields);
    else
        hanoi_call_print_scalar(value, size, type_class == REAL_CLASS ? HANOI_CALL_REAL : kind);
    fputc('\n', answer);
}

int hanoi_call_end(void)
{
    const struct array *array = returned.items ? &returned : &collected;
    if (hanoi_call_wants("returned") && array->items) {
        if (array->item.size)
            print_array(array);
        else
            fprintf(answer, "%s\n", (const char *)array->items);
    }
    return 0;
}
