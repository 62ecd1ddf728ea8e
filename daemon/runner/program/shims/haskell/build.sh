#!/bin/sh
# Usage: build.sh FILE [call]
# The program starts at the `main` of FILE, whatever its module is called, or else at the caller's.
file=$1
caller=${2:+${file%/*}/hanoi-caller.hs}
header="^[> ]*module +([[:upper:]][[:alnum:]_.']*)"

# With no header, a file would export only `main`. Pragmas must stay above the new one.
add_header() {
    case $file in *.lhs) printf '%s\n' '\begin{code}' ;; esac
    grep -zoE '\{-#\s*(LANGUAGE|OPTIONS)[^#]*#-\}' "$file" | tr '\0' '\n'
    echo 'module Main where'
    case $file in
    *.lhs) printf '{-# LINE 0 "%s" #-}\n%s\n' "$file" '\end{code}' ;;
    *) printf '{-# LINE 1 "%s" #-}\n' "$file" ;;
    esac
    sed '1s/^#!.*//' "$file"
}

module=$(sed -nE "s/$header.*/\1/p" "$file" | head -n 1)
if [ -n "$module" ]; then
    sed -i -zE "s/$header\s*\(/&module \1, /M" "$file"
elif [ -n "$caller" ]; then
    add_header >.headed && mv .headed "$file"
fi
if [ -n "$caller" ]; then
    sed -i "s/^import qualified Submission/import qualified ${module:-Main} as Submission/" \
        "$caller"
    set -- "$caller" -i"${0%/*}" -main-is HanoiCaller
else
    set -- -main-is "${module:-Main}"
fi

# Linking statically takes longer. Without a limit, the stack would grow until memory ran out.
messages=$(ghc -v0 -w -O0 -dynamic -with-rtsopts=-K8m -i"${file%/*}" -isrc -outputdir .objects \
    -o .program "$file" "$@" 2>&1) && exit
# An error's place and its first words go on one line.
printf '%s\n' "$messages" | sed -zE 's/(: error:)( \[[^]]*\])*\s+(• )?/\1 /g' >&2
exit 1
