#!/bin/sh
# Usage: build.sh MAIN COMPILER ARGUMENT...
# Builds a program as Cargo would, with its lib.rs as a crate of its own, but fetches nothing.
main=$1
shift
folder=$(dirname "$main")

# The first of these files that is there.
find_file() {
    for file; do
        [ -f "$file" ] && printf '%s' "$file" && return
    done
}

manifest=$(find_file "$folder/../Cargo.toml" "$folder/../../Cargo.toml" Cargo.toml)
library=$(find_file "$folder/lib.rs" "$folder/../lib.rs" "$folder/../src/lib.rs")

section() {
    sed -n "/^\[$1\]/,/^\[/p" "${manifest:-/dev/null}"
}

setting() {
    section "$1" | sed -n "s/^ *$2 *= *[\"']\([-_[:alnum:]]*\).*/\1/p" | tr - _
}

edition=${EDITION:-$(setting package edition)}
case $edition in
2015 | 2018 | 2021) ;;
*) [ -n "$edition" ] && "$1" --edition "$edition" --print sysroot >/dev/null 2>&1 || edition=2021 ;;
esac

# Without Cargo.toml, the library is the first crate that the program uses.
name=$(setting lib name)
name=${name:-$(setting package name)}
name=${name:-$(sed -En '/^use (std|core|crate|self)::/d; s/^use (\w+)::.*/\1/p' "$main" | head -n 1)}

build() {
    set -- "$@" --edition "$edition"
    if [ -n "$name" ] && [ -n "$library" ] && [ "$library" != "$main" ] &&
        grep -Eqr --include='*.rs' --exclude=lib.rs "\b$name *::|extern crate $name\b" "$folder"; then
        # Both crates have the same inner name, by which the recursion probe knows their functions.
        "$@" --crate-type rlib -C metadata=library -o libprogram.rlib "$library" || return
        set -- "$@" --extern "$name=libprogram.rlib"
    fi
    "$@" -o .program "$main"
}

messages=$(build "$@" 2>&1) && rm -f libprogram.rlib && exit
listed=$(section dependencies | sed -n 's/^ *\([-_[:alnum:]]*\) *=.*/\1/p' | tr - _)
imported=$(printf '%s\n' "$messages" | sed -En 's/^error.* unresolved import .([a-z_0-9]+).$/\1/p')
for crate in $listed $imported; do
    [ -e "$folder/$crate.rs" ] || [ -d "$folder/$crate" ] && continue # a module that lacks its `mod`
    printf '%s\n' "$messages" | grep -q "^error.*\`$crate\`" &&
        echo "error: can't find crate for \`$crate\`" >&2
done
printf '%s\n' "$messages" >&2
exit 1
