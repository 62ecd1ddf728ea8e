/*
 * Calls a C++ function, making each argument by its type. It is read before the student's code, so
 * that no macro of theirs reaches it. It knows containers by what they can do, and so needs none of
 * their headers, which could take a name that the program uses.
 */
#pragma once

#include <iosfwd>
#include <type_traits>
#include <utility>

#include "caller.h"

namespace std {
extern ostream cout;
}

#define HANOI_CALL_FORWARD(value) static_cast<decltype(value) &&>(value)

/* Visits a data member of an object, or a constant of an enum, if the type has one of this name. */
#define HANOI_CALL_MEMBER(name)                                                                    \
    hanoi_call::attempt(                                                                           \
        [&](auto &hanoi_it) -> decltype(void(sizeof hanoi_it.name)) {                              \
            hanoi_visit(#name, hanoi_it.name);                                                     \
        },                                                                                         \
        hanoi_value);                                                                              \
    hanoi_call::attempt(                                                                           \
        [&](auto &hanoi_it) -> decltype(void(hanoi_call::if_enum<decltype(hanoi_it)>::name)) {     \
            auto hanoi_constant = hanoi_call::if_enum<decltype(hanoi_it)>::name;                   \
            hanoi_visit(#name, hanoi_constant);                                                    \
        },                                                                                         \
        hanoi_value);

namespace hanoi_call {

/* What a type can do. */

template <class T> using bare = std::remove_cv_t<std::remove_reference_t<T>>;
template <class T> using if_enum = std::enable_if_t<std::is_enum<bare<T>>::value, bare<T>>;

#define HANOI_CALL_TRAIT(name, ...)                                                                \
    template <class T, class = void> constexpr bool name = false;                                  \
    template <class T> constexpr bool name<T, decltype(void((__VA_ARGS__)))> = true;
#define HANOI_CALL_IT std::declval<T &>()

HANOI_CALL_TRAIT(is_string, HANOI_CALL_IT.substr(0), T(""))
HANOI_CALL_TRAIT(is_string_stream, HANOI_CALL_IT.str().c_str())
HANOI_CALL_TRAIT(is_range, HANOI_CALL_IT.begin() != HANOI_CALL_IT.end())
HANOI_CALL_TRAIT(is_sequence, HANOI_CALL_IT.push_back(*HANOI_CALL_IT.begin()))
HANOI_CALL_TRAIT(is_adapter, typename T::container_type(HANOI_CALL_IT.c))
HANOI_CALL_TRAIT(is_tuple, std::tuple_size<T>::value)

template <class T> constexpr bool is_list = !is_string<T> && (is_sequence<T> || is_adapter<T>);
template <class T> constexpr bool is_character = std::is_same<std::remove_cv_t<T>, char>::value;
template <class T>
constexpr bool is_c_string = std::is_pointer<std::decay_t<T>>::value &&
                             is_character<std::remove_pointer_t<std::decay_t<T>>>;
template <class T> constexpr bool is_text = is_string<T> || is_c_string<T>;

/* Calls `action` if it compiles for this value, and returns whether it did. */
template <class F, class T> auto attempt(F action, T &value, int) -> decltype(action(value), true)
{
    return action(value), true;
}
template <class F, class T> bool attempt(F, T &, long) { return false; }
template <class F, class T> bool attempt(F action, T &value) { return attempt(action, value, 0); }

#define HANOI_CALL_TRY(value, ...)                                                                 \
    attempt([&](auto &it) -> decltype(void(__VA_ARGS__)) { __VA_ARGS__; }, value)

/* The template defines these, from the names in the student's code. */
template <class T, class F> void members(T &value, F visit);
template <class F> void globals(F visit);

/* Printing what was returned. */

template <class T> void print_value(T &value);
template <int> void get(); /* so that get<I>() is looked up with the tuple */

template <class T, class F, std::size_t... I>
void tuple_parts(T &tuple, F visit, std::index_sequence<I...>)
{
    (visit(get<I>(tuple)), ...);
}

template <class T> constexpr bool has_parts =
    is_range<T> || is_adapter<T> || is_tuple<T> || std::is_array<T>::value;

template <class T, class F> void parts(T &value, F visit)
{
    if constexpr (is_adapter<T>)
        parts(value.c, visit);
    else if constexpr (is_range<T> || std::is_array<T>::value)
        for (auto &&part : value)
            visit(part);
    else
        tuple_parts(value, visit, std::make_index_sequence<std::tuple_size<T>::value>());
}

template <class T> void print_text(T &text)
{
    if constexpr (is_c_string<T>)
        hanoi_call_print(text ? text : "");
    else
        for (char character : text) {
            char one[] = {character, 0};
            hanoi_call_print(one);
        }
}

template <class T> void print_record(T &record)
{
    int count = 0;
    members(record, [&](const char *name, auto &field) {
        hanoi_call_print(count++ ? ", \"" : "{\"");
        hanoi_call_print(name);
        hanoi_call_print("\": ");
        print_value(field);
    });
    if (!count)
        hanoi_call_refuse("the moves are of a type that the judge cannot read");
    hanoi_call_print("}");
}

template <class T> void print_value(T &value)
{
    if constexpr (is_text<T>) {
        hanoi_call_print("\"");
        print_text(value);
        hanoi_call_print("\"");
    } else if constexpr (is_character<T> || std::is_enum<T>::value) {
        hanoi_call_print_character(char(value));
    } else if constexpr (std::is_arithmetic<T>::value) {
        hanoi_call_print_number(value);
    } else if constexpr (has_parts<T>) {
        int count = 0;
        hanoi_call_print("[");
        parts(value, [&](auto &part) { hanoi_call_print(count++ ? ", " : ""), print_value(part); });
        hanoi_call_print("]");
    } else {
        print_record(value);
    }
}

template <class T> void print_line(T &item)
{
    if constexpr (is_text<T>)
        print_text(item);
    else
        print_value(item);
    hanoi_call_print("\n");
}

/* False if the value holds no moves, as a count does not. */
template <class T> bool print_moves(T &value)
{
    bool found = false;
    if constexpr (is_string_stream<T>) {
        auto text = value.str();
        found = print_moves(text);
    } else if constexpr (is_text<T>) {
        if constexpr (is_c_string<T>)
            found = value && *value;
        else
            found = !value.empty();
        if (found)
            print_line(value);
    } else if constexpr (is_range<T> || is_adapter<T>) {
        parts(value, [](auto &item) { print_line(item); });
        found = true;
    } else if constexpr (is_tuple<T>) {
        parts(value, [&](auto &part) { found |= print_moves(part); });
    } else if constexpr (std::is_class<T>::value) {
        members(value, [&](const char *, auto &field) { found |= print_moves(field); });
    } else if constexpr (std::is_pointer<T>::value) {
        if constexpr (is_list<std::remove_pointer_t<T>>)
            found = value && print_moves(*value);
    }
    return found;
}

/* A value is on one line, with spaces between the items of a list or the fields of an object. */

template <class T> void print_part(T &part)
{
    if constexpr (is_text<T>)
        print_text(part);
    else if constexpr (std::is_class<T>::value || std::is_array<T>::value)
        print_value(part);
    else if constexpr (std::is_pointer<T>::value)
        hanoi_call_refuse("the function returns a pointer that the judge cannot read");
    else
        hanoi_call_print_scalar(&part, sizeof part,
                                std::is_floating_point<T>::value ? HANOI_CALL_REAL
                                : std::is_unsigned<T>::value && !is_character<T> ? HANOI_CALL_UNSIGNED
                                                                                 : HANOI_CALL_SIGNED);
}

template <class T> void print_result(T &result)
{
    int count = 0;
    auto print_next = [&](auto &part) { hanoi_call_print(count++ ? " " : ""), print_part(part); };
    if constexpr (is_text<T> || !std::is_class<T>::value) {
        print_part(result);
    } else if constexpr (has_parts<T>) {
        parts(result, print_next);
    } else {
        members(result, [&](const char *, auto &field) { print_next(field); });
        if (!count)
            hanoi_call_refuse("the value is of a type that the judge cannot read");
    }
    hanoi_call_print("\n");
}

/* Moves may also be kept in a global or a member: the one list that was empty, and has grown. */

struct kept_list {
    void *list;
    bool (*is_empty)(void *);
    void (*print)(void *);
};
static kept_list kept[64];
static unsigned kept_count;

template <class T> void note_if_empty(T &value)
{
    if constexpr (!std::is_const<T>::value && (is_list<T> || is_string<T>))
        if (value.empty() && kept_count < sizeof kept / sizeof *kept)
            kept[kept_count++] = {&value, [](void *list) { return ((T *)list)->empty(); },
                                  [](void *list) { print_moves(*(T *)list); }};
}

static void print_kept()
{
    unsigned grown = 0, last = 0;
    for (unsigned i = 0; i < kept_count; i++)
        if (!kept[i].is_empty(kept[i].list))
            grown++, last = i;
    if (grown == 1)
        kept[last].print(kept[last].list);
}

/* Stacks and towers. */

template <class T> long size_of_disk(T &disk)
{
    long size = 0;
    if constexpr (std::is_arithmetic<T>::value)
        size = disk;
    else if constexpr (std::is_pointer<T>::value && std::is_class<std::remove_pointer_t<T>>::value)
        size = size_of_disk(*disk);
    else
        members(disk, [&](const char *, auto &field) {
            if constexpr (std::is_integral<bare<decltype(field)>>::value)
                size = size ? size : field;
        });
    return size;
}

/* Visits the peg if it is a list, or else the first list in it. False if there is none. */
template <class T, class F> bool with_list(T &peg, F visit)
{
    bool found = false;
    if constexpr (is_adapter<T>)
        found = with_list(peg.c, visit);
    else if constexpr (is_list<T>)
        visit(peg), found = true;
    else
        members(peg, [&](const char *, auto &field) {
            if constexpr (is_list<bare<decltype(field)>>)
                found = found || with_list(field, visit);
        });
    return found;
}

/* A stack of the student's own making, in an array, is read by emptying a copy of it. */
template <class T> bool read_copy(T &peg, hanoi_call_stack &stack)
{
    bool is_empty = false, is_readable = true;
    members(peg, [&](const char *, auto &field) {
        is_readable &= !std::is_pointer<bare<decltype(field)>>::value;
    });
    for (T copy = peg; is_readable && stack.height < HANOI_CALL_DISKS; stack.height++) {
        is_readable = HANOI_CALL_TRY(copy, is_empty = it.empty()) ||
                      HANOI_CALL_TRY(copy, is_empty = it.isEmpty()) ||
                      HANOI_CALL_TRY(copy, is_empty = it.is_empty());
        if (is_empty)
            break;
        long &disk = stack.disks[stack.height];
        is_readable = is_readable && (HANOI_CALL_TRY(copy, disk = it.pop()) ||
                                      HANOI_CALL_TRY(copy, (disk = it.top(), it.pop())) ||
                                      HANOI_CALL_TRY(copy, (disk = it.peek(), it.pop())));
    }
    for (int low = 0, high = stack.height - 1; is_readable && low < high; low++, high--)
        std::swap(stack.disks[low], stack.disks[high]);
    return is_readable;
}

template <class T> bool read_peg(void *peg, hanoi_call_stack &stack)
{
    stack.height = 0;
    if constexpr (std::is_trivially_copyable<T>::value)
        return read_copy(*static_cast<T *>(peg), stack);
    return with_list(*static_cast<T *>(peg), [&](auto &list) {
        for (auto &&disk : list)
            if (stack.height < HANOI_CALL_DISKS)
                stack.disks[stack.height++] = size_of_disk(disk);
    });
}

template <class T> void add_disk(T &peg, int disk)
{
    if (HANOI_CALL_TRY(peg, it.add(disk)) || HANOI_CALL_TRY(peg, it.addDisk(disk)) ||
        HANOI_CALL_TRY(peg, it.add_disk(disk)) || HANOI_CALL_TRY(peg, it.push(disk)))
        return;
    with_list(peg, [&](auto &list) {
        using element = typename bare<decltype(list)>::value_type;
        if constexpr (std::is_arithmetic<element>::value || std::is_class<element>::value)
            HANOI_CALL_TRY(list, it.push_back(typename bare<decltype(it)>::value_type{disk}));
    });
}

struct watched_peg {
    void *peg;
    bool (*read)(void *, hanoi_call_stack &);
};
static watched_peg watched[HANOI_CALL_PEGS];

static void print_board(bool is_last)
{
    static hanoi_call_stack stacks[HANOI_CALL_PEGS];
    int count = 0;
    auto hook = std::exchange(hanoi_watch_hook, nullptr); /* reading may run the student's code */
    for (; count < HANOI_CALL_PEGS && watched[count].peg; count++)
        watched[count].read(watched[count].peg, stacks[count]);
    hanoi_watch_hook = hook;
    if (count < 3)
        hanoi_call_refuse("the function's pegs are not lists that the judge can watch");
    hanoi_call_print_board(stacks, count, is_last);
}

template <class T> void fill_peg(T &peg, int index)
{
    hanoi_call_stack wanted, filled;
    hanoi_call_read_stack(index, &wanted);
    for (int i = 0; i < wanted.height; i++)
        add_disk(peg, wanted.disks[i]);
    if (!read_peg<T>(&peg, filled) || filled.height != wanted.height ||
        __builtin_memcmp(filled.disks, wanted.disks, wanted.height * sizeof *wanted.disks) != 0)
        hanoi_call_refuse("the judge cannot put disks on the function's pegs");
    watched[hanoi_call_peg(index)] = {&peg, read_peg<T>};
}

/* Making arguments. */

template <class T> T make_plain(int index)
{
    if constexpr (is_text<T>)
        return T(hanoi_call_text(index));
    else if constexpr (is_character<T>)
        return hanoi_call_character(index);
    else
        return hanoi_call_is_peg(index) ? hanoi_call_peg(index) : hanoi_call_number(index);
}

/* Stands for a constructor's argument: a peg's label or index, or the number of disks. */
template <bool numbers_too> struct any_plain {
    int index;
    template <class T, class = std::enable_if_t<is_string<T> || is_character<T> ||
                                                std::is_same<T, const char *>::value ||
                                                (numbers_too && std::is_integral<T>::value)>>
    operator T() const
    {
        return make_plain<T>(index);
    }
};

/* A tower with a name needs it to print its moves, so that constructor comes first. */
template <class T> T *construct(int index)
{
    using label = any_plain<false>;
    using any = any_plain<true>;
    if constexpr (!is_list<T> && !is_string_stream<T> && std::is_constructible<T, label>::value)
        if (hanoi_call_is_peg(index))
            return new T(label{index});
    if constexpr (std::is_default_constructible<T>::value)
        return new T();
    else if constexpr (std::is_constructible<T, any>::value)
        return new T(any{index});
    else if constexpr (std::is_constructible<T, any, any>::value)
        return new T(any{index}, any{index});
    hanoi_call_refuse("the judge cannot construct an object that the function needs");
}

template <class T> void name_peg(T &peg, int index)
{
    members(peg, [&](const char *, auto &field) {
        using type = std::remove_reference_t<decltype(field)>;
        if constexpr (!std::is_const<type>::value && (is_string<type> || is_character<type>))
            if (field == type())
                field = make_plain<type>(index);
    });
}

template <class T> T *make_object(int index)
{
    T *object = construct<T>(index);
    if (hanoi_call_is_peg(index)) {
        name_peg(*object, index);
        fill_peg(*object, index);
    } else if (index != HANOI_CALL_RECEIVER && !is_list<T> && !is_string_stream<T>) {
        hanoi_call_refuse("the function takes an object that the judge cannot make");
    }
    return object;
}

template <class T> T *make_constant(int index)
{
    T *constant = new T();
    int count = 0;
    members(*constant, [&](const char *, auto &value) {
        if (count++ == hanoi_call_peg(index))
            *constant = value;
    });
    if (count != 3)
        hanoi_call_refuse("the function takes an enum that does not list three pegs");
    return constant;
}

template <class T> T *make(int index)
{
    if constexpr (std::is_arithmetic<T>::value || is_text<T>)
        return new T(make_plain<T>(index));
    else if constexpr (std::is_enum<T>::value)
        return make_constant<T>(index);
    else if constexpr (std::is_same<T, std::ostream>::value)
        return &std::cout;
    else if constexpr (std::is_class<T>::value)
        return make_object<T>(index);
    hanoi_call_refuse("the function takes a value of a type that the judge cannot make");
}

template <class Parameter> struct argument {
    using type = bare<Parameter>;
    static constexpr bool by_pointer = std::is_pointer<type>::value && !is_c_string<type>;
    using held = std::conditional_t<by_pointer, bare<std::remove_pointer_t<type>>, type>;
    /* As in C: `int moves[][2]` or `Move *moves`. */
    static constexpr bool may_be_array = by_pointer && std::is_trivially_copyable<held>::value;

    bool collects;
    held *value;

    explicit argument(int index) : collects(hanoi_call_is(index, "list:"))
    {
        if (may_be_array && collects)
            value = (held *)hanoi_call_room();
        else if (by_pointer && std::is_arithmetic<held>::value)
            value = (held *)hanoi_call_counter(index);
        else
            value = make<held>(index);
    }

    Parameter get()
    {
        if constexpr (by_pointer)
            return value;
        else
            return static_cast<Parameter>(*value);
    }

    void print_collected()
    {
        if constexpr (may_be_array)
            for (held *item = value; collects && !hanoi_call_is_unused(item, sizeof *item); item++)
                print_line(*item);
        else if constexpr (!is_c_string<held>) /* which hanoi_call_end() prints */
            if (collects)
                print_moves(*value);
    }
};

/* The call. `Class` is void for a function that needs no object. */

template <class Class, class... Parameters> struct signature {};

template <std::size_t, class T> struct nth_type {};
template <std::size_t N, class C, class First, class... Rest>
struct nth_type<N, signature<C, First, Rest...>> : nth_type<N - 1, signature<C, Rest...>> {};
template <class C, class First, class... Rest> struct nth_type<0, signature<C, First, Rest...>> {
    using type = First;
};

/* Picks, among the functions of one name, the one with N parameters. */
template <int N> struct overload;
#define HANOI_CALL_LIST(...) __VA_ARGS__
#define HANOI_CALL_OVERLOAD(N, declared, ...)                                                      \
    template <> struct overload<N> {                                                               \
        template <class R, HANOI_CALL_LIST declared>                                               \
        static signature<void, __VA_ARGS__> signature_of(R (*)(__VA_ARGS__)) { return {}; }        \
        template <class R, class T, HANOI_CALL_LIST declared>                                      \
        static signature<T, __VA_ARGS__> signature_of(R (T::*)(__VA_ARGS__)) { return {}; }        \
        template <class R, class T, HANOI_CALL_LIST declared>                                      \
        static signature<T, __VA_ARGS__> signature_of(R (T::*)(__VA_ARGS__) const) { return {}; }  \
    };
#define HANOI_CALL_FOUR class A, class B, class C, class D
HANOI_CALL_OVERLOAD(1, (class A), A)
HANOI_CALL_OVERLOAD(2, (class A, class B), A, B)
HANOI_CALL_OVERLOAD(3, (class A, class B, class C), A, B, C)
HANOI_CALL_OVERLOAD(4, (HANOI_CALL_FOUR), A, B, C, D)
HANOI_CALL_OVERLOAD(5, (HANOI_CALL_FOUR, class E), A, B, C, D, E)
HANOI_CALL_OVERLOAD(6, (HANOI_CALL_FOUR, class E, class F), A, B, C, D, E, F)
template <int N> struct overload {
    template <class R, class... P> static signature<void, P...> signature_of(R (*)(P...))
    {
        return {};
    }
    template <class R, class T, class... P> static signature<T, P...> signature_of(R (T::*)(P...))
    {
        return {};
    }
};

template <class F, class... Arguments> void answer(F call, Arguments &&...arguments)
{
    bool is_watched = hanoi_call_wants("stacks"), found = !hanoi_call_wants("returned");
    if (is_watched) {
        print_board(false);
        hanoi_watch_hook = [] { print_board(false); };
    }
    hanoi_call_listen();
    if constexpr (std::is_void<decltype(call(arguments.get()...))>::value) {
        call(arguments.get()...);
    } else {
        auto &&result = call(arguments.get()...);
        if (hanoi_call_wants("value"))
            print_result(result);
        found = found || print_moves(result);
    }
    if (is_watched)
        print_board(true);
    if (hanoi_call_wants("kept"))
        print_kept();
    if (!found)
        (arguments.print_collected(), ...);
}

template <class Class, class... P, class Free, class Method, std::size_t... I>
void run_with(signature<Class, P...>, Free function, Method method, std::index_sequence<I...>)
{
    globals([](auto &global) { note_if_empty(global); });
    if constexpr (std::is_void<Class>::value) {
        answer(function, argument<typename nth_type<I, signature<Class, P...>>::type>(I)...);
    } else {
        Class *object = make_object<Class>(HANOI_CALL_RECEIVER);
        members(*object, [](const char *, auto &field) { note_if_empty(field); });
        auto call = [&](auto &&...values) -> decltype(auto) {
            return method(*object, HANOI_CALL_FORWARD(values)...);
        };
        answer(call, argument<typename nth_type<I, signature<Class, P...>>::type>(I)...);
    }
}

/* Passes the first `Count` arguments, and leaves the rest to their defaults. */
template <int Count, class Signature, class Free, class Method>
void run(Signature signature, Free function, Method method)
{
    run_with(signature, function, method, std::make_index_sequence<Count>());
}

} // namespace hanoi_call
