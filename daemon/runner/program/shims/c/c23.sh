#!/bin/sh
# Usage: c23.sh COMPILER ARGUMENT...
# From gcc 15 on, bool and nullptr need no header. Older programs define those names themselves,
# so only a program that lacks them gets them.
messages=$("$@" 2>&1) && exit
if printf '%s\n' "$messages" | grep -Eq 'error: .*\b(bool|true|false|nullptr)\b'; then
    newer=$("$@" -include stdbool.h '-Dnullptr=((void *)0)' 2>&1) && exit
    # If gcc advised that header, its first errors are about these names, not the student's slip.
    case $messages in *stdbool.h*) messages=$newer ;; esac
fi
printf '%s\n' "$messages" >&2
exit 1
