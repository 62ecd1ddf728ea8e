/*
 * What the callers of C and C++ share; ../caller.c defines it. It includes nothing, because a
 * standard header could take a name that the program uses. An `index` counts parameters from 0.
 */
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

enum { HANOI_CALL_RECEIVER = -1, HANOI_CALL_PEGS = 32, HANOI_CALL_DISKS = 128 };

void hanoi_call_begin(int count, char **words);
int hanoi_call_end(void);

/* From here on, what the student's code prints is heard, if that is where the answer is. */
void hanoi_call_listen(void);

/* Ends the run as our failure, not the student's. */
__attribute__((noreturn)) void hanoi_call_refuse(const char *reason);

/* Whether the answer is to be "printed", "returned", "stacks", "kept" or a "value". */
int hanoi_call_wants(const char *answer);

/* Whether a word is of a kind, such as "list:". */
int hanoi_call_is(int index, const char *kind);
int hanoi_call_is_peg(int index);

long hanoi_call_number(int index);
long *hanoi_call_counter(int index);
char *hanoi_call_text(int index);
char hanoi_call_character(int index);
void *hanoi_call_untyped(int index);
void *hanoi_call_stream(void);

/* Which peg a stack or a tower is, from 0. */
int hanoi_call_peg(int index);

struct hanoi_call_stack {
    int height;
    long disks[HANOI_CALL_DISKS]; /* bottom first */
};
void hanoi_call_read_stack(int index, struct hanoi_call_stack *stack);

/* Prints the board if it is new. Until the last, a board with a disk in the air is not one. */
void hanoi_call_print_board(const struct hanoi_call_stack *pegs, int count, int is_last);

/* These print the answer, and are heard when the function is not. */
void hanoi_call_print(const char *text);
void hanoi_call_print_number(long number);
void hanoi_call_print_character(char character);

/* Print a number, or a character that names a peg, as a part of a value. */
enum hanoi_call_number { HANOI_CALL_SIGNED, HANOI_CALL_UNSIGNED, HANOI_CALL_REAL };
void hanoi_call_print_scalar(const void *value, unsigned long size, enum hanoi_call_number kind);

/* Zeroed room for the function to put its moves in. */
void *hanoi_call_room(void);
int hanoi_call_is_unused(const void *item, unsigned long size);

#ifdef __cplusplus
}
#else

/* C cannot look into a type, so the recipe's rules describe an array's items with these macros. */
enum hanoi_call_kind { HANOI_CALL_OTHER, HANOI_CALL_INTEGER, HANOI_CALL_TEXT, HANOI_CALL_POINTER };

struct hanoi_call_item {
    unsigned long size;
    struct hanoi_call_field {
        const char *name;
        unsigned long offset, size;
        enum hanoi_call_kind kind;
    } fields[5]; /* up to the first with no size */
};

/* An array for the function to fill, and the place for one that it returns. */
void *hanoi_call_collect(int index, struct hanoi_call_item item);
void **hanoi_call_receive(struct hanoi_call_item item);
void **hanoi_call_receive_text(void);

/* Prints a value that was returned. For a struct, hanoi_call_receive() has been told its fields. */
void hanoi_call_print_result(const void *value, unsigned long size, signed type_class,
                             enum hanoi_call_number kind);

/* What a call returns, or a null pointer if that is nothing. */
#define HANOI_CALL_RESULT(...)                                                                     \
    __builtin_choose_expr(__builtin_types_compatible_p(__typeof__(__VA_ARGS__), void),             \
                          (__VA_ARGS__, (void *)0), (__VA_ARGS__))
#define HANOI_CALL_PRINT(value)                                                                    \
    hanoi_call_print_result(                                                                       \
        &(value), sizeof(value), __builtin_classify_type(value),                                   \
        _Generic(value, unsigned short: HANOI_CALL_UNSIGNED, unsigned: HANOI_CALL_UNSIGNED,        \
                 unsigned long: HANOI_CALL_UNSIGNED, unsigned long long: HANOI_CALL_UNSIGNED,      \
                 default: HANOI_CALL_SIGNED))

#define HANOI_CALL_KIND(value)                                                                     \
    _Generic(&(value), char(*)[]: HANOI_CALL_TEXT, char **: HANOI_CALL_POINTER,                    \
             const char **: HANOI_CALL_POINTER,                                                    \
             default: __builtin_classify_type(value) == 1 ? HANOI_CALL_INTEGER : HANOI_CALL_OTHER)
#define HANOI_CALL_FIELD(type, name, path)                                                         \
    {name, (unsigned long)&(*(type *)0)path, sizeof((*(type *)0)path),                             \
     HANOI_CALL_KIND((*(type *)0)path)}
#define HANOI_CALL_MEMBER(type, name) HANOI_CALL_FIELD(type, #name, .name)
#define HANOI_CALL_COLUMN(type, column) HANOI_CALL_FIELD(__typeof__(type[3]), 0, [column])
#define HANOI_CALL_ITEM(type, ...) ((struct hanoi_call_item){sizeof(type), {__VA_ARGS__}})

#define HANOI_CALL_LINE(type) HANOI_CALL_ITEM(type, HANOI_CALL_FIELD(__typeof__(type), 0, ))
#define HANOI_CALL_ROW_2(type)                                                                     \
    HANOI_CALL_ITEM(type[2], HANOI_CALL_COLUMN(type, 0), HANOI_CALL_COLUMN(type, 1))
#define HANOI_CALL_ROW_3(type)                                                                     \
    HANOI_CALL_ITEM(type[3], HANOI_CALL_COLUMN(type, 0), HANOI_CALL_COLUMN(type, 1),               \
                    HANOI_CALL_COLUMN(type, 2))
#define HANOI_CALL_RECORD_2(type, a, b)                                                            \
    HANOI_CALL_ITEM(type, HANOI_CALL_MEMBER(type, a), HANOI_CALL_MEMBER(type, b))
#define HANOI_CALL_RECORD_3(type, a, b, c)                                                         \
    HANOI_CALL_ITEM(type, HANOI_CALL_MEMBER(type, a), HANOI_CALL_MEMBER(type, b),                  \
                    HANOI_CALL_MEMBER(type, c))
#define HANOI_CALL_FOURTH(a, b, c, d, ...) d
#define HANOI_CALL_RECORD(type, ...)                                                               \
    HANOI_CALL_FOURTH(__VA_ARGS__, HANOI_CALL_RECORD_3, HANOI_CALL_RECORD_2, )(type, __VA_ARGS__)

#endif
