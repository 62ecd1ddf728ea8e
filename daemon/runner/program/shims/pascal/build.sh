# build.sh MAIN: compiles in the first of Free Pascal's modes that takes the program.
main=$1 aids=${0%/*}

# The first decides how wide an integer is: 16 bits, as in Turbo Pascal, or 32, as in Delphi.
modes="fpc tp objfpc delphi"
case $main in *.lpr) modes="objfpc delphi fpc" ;; *.dpr) modes="delphi objfpc" ;; esac
grep -qi '{$apptype' "$main" && modes="delphi objfpc fpc"

# Windows finds the unit Stack in STACK.PAS or Stack.pas. Linux looks for it in small letters.
mkdir .units .names
find . -path './.*' -prune -o -type f -print | while read -r file; do
    ln -s "$PWD/$file" ".names/$(printf %s "${file##*/}" | tr A-Z a-z)" 2>/dev/null
done

# The mode that got furthest was the student's, and its errors are the real ones.
furthest=-1
for mode in $modes; do
    rm -f .units/*
    fpc -M$mode -l- -v0e -Sgic -O- -gl -Ct -Cs7340032 -Fu. -Fu.names -Fi.names -Fu"$aids" -FU.units \
        -Fahanoi_aids -o./.program "$main" >.attempt 2>&1 && exit
    line=$(sed -En 's/^[^(]*\(([0-9]+)[,)].*(Error|Fatal):.*/\1/p' .attempt | head -n 1)
    [ "${line:-0}" -gt $furthest ] && furthest=${line:-0} && mv .attempt .errors
done
grep -Eiq '\b(Read(ln)?Integer|Println|for +var)\b|^ *(##|var +\w+ *:=)' "$main" && echo "This is PascalABC.NET."
sed -E -e '/returned an error exitcode|Compilation aborted|There were [0-9]+ errors/d' \
    -e 's/^([^(]*)\(([0-9]+)(,[0-9]+)?\) (Error|Fatal): /\1:\2: error: /' .errors
exit 1
