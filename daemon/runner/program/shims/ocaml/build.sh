#!/bin/sh
# Usage: build.sh FILE [call|types]
# Compiles FILE, under a name that a module may have, after the files that it uses.
file=$1
purpose=$2
main=.objects/hanoi_main.ml

compile() {
    ocamlc -g -w -a -I +str -I +unix -I .objects "$@"
}

# Prints the sources of the modules that a file uses, each after those that it uses itself.
list_used() {
    for module in $(ocamldep -modules "$1" 2>/dev/null | cut -d: -f2); do
        used=$(find . -maxdepth 1 -iname "$module.ml" ! -path "$file")
        if [ -n "$used" ] && mkdir ".objects/$module" 2>/dev/null; then
            (list_used "$used")
            [ ! -f "${used}i" ] || echo "${used}i"
            echo "$used"
        fi
    done
}

# shellcheck disable=SC2086 # the name of a module has no spaces
build() {
    mkdir -p .objects
    cp "${0%/*}"/hanoi_*.ml .objects
    printf '# 1 "%s"\n' "$file" >$main
    sed -E '1s/^#!.*//; s/^#(mod_)?use *"(\w+)\.ml"/open \u\2/' "$file" >>$main
    used=$(list_used $main)
    case $purpose in
    types)
        compile -c $used
        compile -i $main
        return
        ;;
    call)
        # An open bracket of the student's would otherwise be reported in the caller.
        compile -stop-after parsing -c $main || return
        cat "${file%/*}/hanoi-caller.ml" >>$main
        used=".objects/hanoi_call.ml $used"
        ;;
    esac
    # If nothing is exported, the type of `ref []` may stay open, as in the toplevel.
    : >${main}i
    compile -o .program str.cma unix.cma .objects/hanoi_errors.ml $used ${main}i $main
}

messages=$(build 2>&1) && printf '%s' "$messages" && exit
# An error's place and its first words go on one line.
place='^File "([^"]*)", lines? ([0-9]+)'
printf '%s\n' "$messages" |
    sed -zE "s/$place.*\n(Error: [^\n]*)(\n +([^\n]*))?/\1:\2: \3 \5\n&/" >&2
exit 1
