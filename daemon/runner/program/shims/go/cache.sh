#!/bin/sh
# Usage: cache.sh build|use GO ARGUMENT...
# The cache is the usual part of the standard library, which Go 1.20 and later come without. Go
# must be able to write to its own cache, so that gets links to our files.

build() {
    "$1" build bufio bytes container/list errors flag fmt io io/ioutil log math math/big \
        math/bits math/rand os os/exec reflect runtime/debug sort strconv strings sync time || return
    for file in "$GOCACHE"/??/*; do
        [ -f "$file" ] || continue
        mv "$file" "$HANOI_CACHE" && ln -s "/hanoi-cache/${file##*/}" "$file" || return
    done
    tar -cf "$HANOI_CACHE/links.tar" -C "$GOCACHE" .
}

# Such an error is the program's own, so it is not worth the long wait to see it again.
is_plain_error() {
    sed -n 2p /tmp/messages | grep -Eq \
        '^\./[^ ]+ (syntax error|undefined|cannot|missing|invalid|too many|not enough|.* not used)'
}

action=$1
shift
if [ "$action" = build ]; then
    build "$@"
    exit
fi
{ mkdir "$GOCACHE" && tar -xf "$HANOI_CACHE/links.tar" -C "$GOCACHE" && "$@"; } >/tmp/messages 2>&1
status=$?
if [ $status = 0 ] || is_plain_error; then
    cat /tmp/messages >&2
    exit $status
fi
GOCACHE=/tmp/empty-go-cache exec "$@"
