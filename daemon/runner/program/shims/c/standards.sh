#!/bin/sh
# Usage: standards.sh COMPILER ARGUMENT...
# C++17 took names such as size and data, and dropped throw(...). Visual Studio still defaults to
# C++14, so a program that fails in those ways is tried again as that.
messages=$("$@" -std=gnu++17 2>&1) && exit
case $messages in
*"is ambiguous"* | *"ISO C++17"*) "$@" -std=gnu++14 2>/dev/null && exit ;;
esac
printf '%s\n' "$messages" >&2
exit 1
