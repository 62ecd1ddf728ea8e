# build.sh HEAP_MIB program|call SOURCE...
# Builds with the newest .NET SDK if there is one, and otherwise with Mono. ./.program then runs it.
heap=$1 purpose=$2 aids=${0%/*}
shift 2

# What Visual Studio generates is not the student's, and repeats itself for each configuration.
for source; do
    shift
    case $source in
    */obj/* | */bin/*/* | */Properties/* | *AssemblyInfo.cs) ;;
    *) set -- "$@" "$source" ;;
    esac
done

ours="$aids/Start.cs $aids/Terminal.cs"
[ "$purpose" = call ] &&
    ours="-d:HANOI_CALL $ours $aids/Arguments.cs $aids/Caller.cs $aids/Pegs.cs $aids/Results.cs"
usings="System System.Collections.Generic System.IO System.Linq System.Threading System.Threading.Tasks"
[ "$purpose" = call ] && usings="$usings System.Numerics System.Text"

newest() {
    ls -d "$@" 2>/dev/null | sort -V | tail -n 1
}

find_sdk() {
    on_path=$(readlink -f "$(command -v dotnet)")
    for root in ${DOTNET_ROOT:-"${on_path%/*}" /usr/lib/dotnet /usr/share/dotnet /opt/dotnet}; do
        csc=$(newest "$root"/sdk/*/Roslyn/bincore/csc.dll)
        library=$(newest "$root"/packs/Microsoft.NETCore.App.Ref/*/ref/net*)
        [ "$csc" ] && [ "$library" ] && return
    done
    return 1
}

# .NET would otherwise want a socket, a shared mapping, libicu and most of the address space.
dotnet_settings="DOTNET_EnableDiagnostics=0 DOTNET_EnableWriteXorExecute=0 DOTNET_gcServer=0
    DOTNET_gcConcurrent=0 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
    DOTNET_SYSTEM_GLOBALIZATION_PREDEFINED_CULTURES_ONLY=0 DOTNET_TieredPGO=0"

with_sdk() {
    for name in $usings; do echo "global using $name;"; done >.usings.cs
    env $dotnet_settings DOTNET_GCHeapHardLimit=20000000 "$root/dotnet" "$csc" -nologo -noconfig \
        -nostdlib -warn:0 -unsafe -debug:portable -codepage:65001 -utf8output -d:DEBUG -d:HANOI_SDK \
        $(printf -- '-r:%s ' "$library"/*.dll) -out:.program.dll $ours .usings.cs "$@"
}

# Compiles copies under the same names, without what is new in C# but changes no meaning.
with_mono() {
    for source; do
        mkdir -p ".mono/${source%/*}"
        perl "$aids/older.pl" "$source" $usings >".mono/$source"
    done
    numerics=$(ls /usr/lib/mono/4.5/System.Numerics.dll 2>/dev/null)
    (cd .mono && mcs -warn:0 -unsafe -debug -codepage:utf8 -d:DEBUG -langversion:latest \
        ${numerics:+-r:$numerics} -main:HanoiAids.Start -out:../.program.exe $ours "$@")
}

if find_sdk; then
    compiler=with_sdk
    printf '{"runtimeOptions": {"framework": {"name": "Microsoft.NETCore.App", "version": "%s.0"},
        "rollForward": "Major"}}' "${library##*/net}" >.program.runtimeconfig.json
    run="export $(echo $dotnet_settings) DOTNET_GCHeapHardLimit=$(printf %x $((heap << 20)))
        DOTNET_STARTUP_HOOKS='$PWD/.program.dll' exec '$root/dotnet' '$PWD/.program.dll'"
else
    compiler=with_mono
    run="MONO_GC_PARAMS=max-heap-size=${heap}m exec mono --debug '$PWD/.program.exe'"
fi
printf '#!/bin/sh\n%s "$@"\n' "$run" >.program
chmod +x .program

$compiler "$@" >.errors 2>&1 && exit
# The implicit usings can make one of the student's names ambiguous.
if grep -q 'error CS0104' .errors; then
    usings=
    $compiler "$@" >.errors 2>&1 && exit
fi
# The recipe cannot tell a stack from a static class or a struct.
if grep -q '\.HanoiLook()' "$@"; then
    sed -i 's/\.HanoiLook()//g' "$@"
    $compiler "$@" >.errors 2>&1 && exit
fi
[ $compiler = with_mono ] && perl "$aids/newer.pl" .errors "$@"
sed -E 's/^([^(]*)\(([0-9]+),([0-9]+)\): /\1:\2:\3: /' .errors
exit 1
