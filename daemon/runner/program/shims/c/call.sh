#!/bin/sh
# Usage: call.sh CALLER-OPTIONS COMPILER ARGUMENT...
# The student's code is checked by itself first, so that its errors are never mixed with the
# caller's. It gets the usual headers only if it needs them, since they take many names.
options=$1
shift
if ! "$@" -fsyntax-only 2>/dev/null; then
    set -- "$@" -include usual.h
    "$@" -fsyntax-only || exit
fi
# shellcheck disable=SC2086
messages=$("$@" -DHANOI_CALL $options 2>&1) && exit
case $messages in
*"ld returned"*) ;; # as when the student declares a function and never defines it
*) echo "the caller failed to compile" >&2 ;;
esac
printf '%s\n' "$messages" >&2
exit 1
