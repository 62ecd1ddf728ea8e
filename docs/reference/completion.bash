# Completion of @PROGRAM@ for bash, with bash-completion. The build fills in the tables.

# Sets the caller's options, values and arguments to those of a command.
_@PROGRAM@_load() {
    case $1 in
@CASES@
    *) options='' values=() arguments=(text) ;;
    esac
}

_@PROGRAM@_offer() {
    case $1 in
    text) ;;
    files) _filedir ;;
    folders) _filedir -d ;;
    users) mapfile -t COMPREPLY < <(compgen -u -- "$cur") ;;
    groups) mapfile -t COMPREPLY < <(compgen -g -- "$cur") ;;
    commands) _@PROGRAM@_offer '@NAMES@' ;;
    *) mapfile -t COMPREPLY < <(compgen -W "${1//,/ }" -- "$cur") ;;
    esac
}

_@PROGRAM@() {
    local cur prev words cword split options arguments command='' ended='' position=0 i
    local -A values
    _init_completion -s -n : || return
    _@PROGRAM@_load ''
    for ((i = 1; i < cword; i++)); do
        if [[ ! $ended && ${words[i]} == -?* ]]; then
            [[ ${words[i]} == -- ]] && ended=yes
            [[ ${values[${words[i]}]-} ]] && ((i++))
        elif [[ ! $command && ${arguments[0]} == commands ]]; then
            command=${words[i]}
            _@PROGRAM@_load "$command"
        elif ((position + 1 < ${#arguments[@]})); then
            ((position += 1))
        fi
    done
    if ((i > cword)) || [[ $split == true ]]; then
        _@PROGRAM@_offer "${values[$prev]-text}"
    elif [[ ! $ended && $cur == -* ]]; then
        _@PROGRAM@_offer "$options"
    else
        _@PROGRAM@_offer "${arguments[position]}"
    fi
}

complete -F _@PROGRAM@ @PROGRAM@
