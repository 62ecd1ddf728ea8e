#!/bin/sh
# Usage: cache.sh build|use COMPILE-COMMAND...
# The cache is prelude.h and <bits/stdc++.h>, precompiled as one header.

build() {
    for word; do
        shift
        case $word in
        -o | .program | ./* | *.o) ;;
        *) set -- "$@" "$word" ;;
        esac
    done
    echo '#include <bits/stdc++.h>' >/tmp/all.h
    "$@" -x c++-header /tmp/all.h -o "$HANOI_CACHE/prelude.h.gch"
}

# It means the same as the real headers only if each source starts by including them, and no file
# of the student's can stand in for one of them.
suits() {
    for file in *; do
        case $file in *.h) return 1 ;; *.*) ;; *) return 1 ;; esac
    done
    for word; do
        case $word in
        ./*) grep -Pzq '\A(?>\s|//[^\n\\]*\n|/\*[^\\]*?\*/)*+# *include *<bits/stdc\+\+\.h>' "$word" || return ;;
        esac
    done
}

action=$1
shift
if [ "$action" = build ]; then
    build "$@"
else
    suits "$@" 2>/dev/null && export HANOI_PRECOMPILED="$HANOI_CACHE/prelude.h.gch"
    exec "$@"
fi
