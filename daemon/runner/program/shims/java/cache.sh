#!/bin/sh
# Usage: cache.sh build|use JAVAC ARGUMENT...
# The cache is our own classes, and an archive of javac's classes from which it starts faster.
aids=${0%/*}
unset LD_PRELOAD # with terminal.so, gzip takes every file for a terminal

# Java has made such archives since version 13.
build() {
    "$@" "$aids"/*.java -J-XX:ArchiveClassesAtExit="$HANOI_CACHE/javac.jsa" \
        -J-XX:+IgnoreUnrecognizedVMOptions &&
        tar -czf "$HANOI_CACHE/classes.tar.gz" -C .classes hanoi_aids &&
        command -v "$1" >"$HANOI_CACHE/compiler"
}

compile_with_cache() (
    # A site may give `call-compile` an older Java than `compile`, which cannot run these classes.
    [ "$(command -v "$1")" = "$(cat "$HANOI_CACHE/compiler")" ] || exit
    set -f
    classes=
    for word; do
        shift
        name=${word#"$aids"/}
        case $word in
        "$aids"/*.java) classes="$classes hanoi_aids/${name%.java}*.class" ;;
        *) set -- "$@" "$word" ;;
        esac
    done
    if [ -f "$HANOI_CACHE/javac.jsa" ]; then
        set -- "$@" -J-XX:SharedArchiveFile="$HANOI_CACHE/javac.jsa" '-J-Xlog:cds*=off'
    fi
    # shellcheck disable=SC2086
    mkdir .classes && tar -xzf "$HANOI_CACHE/classes.tar.gz" -C .classes --wildcards $classes && "$@"
)

action=$1
shift
if [ "$action" = build ]; then
    build "$@"
elif compile_with_cache "$@" >/tmp/messages 2>&1; then
    cat /tmp/messages >&2
else
    # No error may come from the cache.
    rm -rf .classes
    exec "$@"
fi
