#!/bin/sh
# Usage: standards.sh COMPILER ARGUMENT...
# Most programs are C++17, and are compiled once. It took names such as size and data, and dropped
# throw(...), which C++14, the default of Visual Studio, still allows. Others need C++20 or later.
count_errors() {
    printf '%s\n' "$1" | grep -c 'error: '
}

# The compiler takes prelude.h.gch in place of prelude.h. Errors are always found without it.
if [ -n "$HANOI_PRECOMPILED" ] && ln -s "$HANOI_PRECOMPILED" "${0%/*}"; then
    "$@" -std=gnu++17 >/dev/null 2>&1
    status=$?
    rm "${0%/*}/prelude.h.gch"
    [ $status = 0 ] && exit
fi

messages=$("$@" -std=gnu++17 2>&1) && exit

# With Microsoft's and Apple's compilers, <iostream> brings these names too.
brought='pow|sqrt|log2?|floor|ceil|round|U?(INT|L?LONG)_M(AX|IN)|u?int[0-9]+_t|mem(set|cpy)'
brought="$brought|str(len|cpy|cmp|cat)|reverse|sort|numeric_limits"
unknown='was not declared|is not a member|does not name'
if printf '%s\n' "$messages" | grep -Eq "error: \W+($brought)\W+($unknown)"; then
    set -- "$@" -include algorithm -include climits -include cmath -include cstdint \
        -include cstring -include limits
    messages=$("$@" -std=gnu++17 2>&1) && exit
fi

case $messages in
*"is ambiguous"* | *"ISO C++17"*) "$@" -std=gnu++14 2>/dev/null && exit ;;
esac
case $messages in
*"ld returned"* | *"No such file"*) ;;
*)
    newer=$("$@" -std=gnu++2b 2>&1) && exit
    # The student meant the standard that has less to complain of.
    case $newer in *"ld returned"*) messages=$newer ;; esac
    [ "$(count_errors "$newer")" -lt "$(count_errors "$messages")" ] && messages=$newer
    ;;
esac
printf '%s\n' "$messages" >&2
exit 1
