#compdef @PROGRAM@
# The build fills in the tables.

# _arguments puts options for compadd before the kind.
_@PROGRAM@_offer() {
    local kind=$argv[-1]
    local -a names
    shift -p
    case $kind in
    text) return 1 ;;
    files) _files "$@" ;;
    folders) _files "$@" -/ ;;
    users) _users "$@" ;;
    groups) _groups "$@" ;;
    commands)
        names=(
@NAMES@
        )
        _describe command names ;;
    *) compadd "$@" -- ${(s:,:)kind} ;;
    esac
}

_@PROGRAM@() {
    local curcontext=$curcontext state state_descr line
    local -A opt_args
    local -a specs=(
@SPECS@
    )
    _arguments -C -S $specs && return
    [[ $state == command ]] || return
    case $words[1] in
@CASES@
    *) return 1 ;;
    esac
    _arguments -S $specs
}

_@PROGRAM@ "$@"
