# Completion of @PROGRAM@ for fish. The build fills in the tables.

# The words before the cursor that are neither options nor their values.
function __@PROGRAM@_arguments
    set -l words (commandline -opc)
    set -e words[1]
    while set -q words[1]
        if contains -- $words[1] @VALUED@
            set -q words[2]; or return 1
            set -e words[1]
        else if not string match -qr -- '^-.' $words[1]
            printf '%s\n' $words[1]
        end
        set -e words[1]
    end
    return 0
end

# COMMAND [TEST N]: is the cursor in that command ("-" for none), and at such an argument?
function __@PROGRAM@_at
    set -l arguments (__@PROGRAM@_arguments)
    set -l at_value $status
    if test $argv[1] = -
        set -q arguments[1]; and return 1
    else
        test "$arguments[1]" = $argv[1]; or return 1
        set -e arguments[1]
    end
    set -q argv[2]; or return 0
    test $at_value = 0; and test (count $arguments) $argv[2..3]
end

function __@PROGRAM@_offer
    switch $argv[1]
        case text
        case folders
            __fish_complete_directories (commandline -ct | string replace -r -- '^--[^=]*=' '')
        case users
            __fish_complete_users
        case groups
            __fish_complete_groups
        case commands
            printf '%s\t%s\n' @NAMES@
        case '*'
            string split , $argv[1]
    end
end

complete -c @PROGRAM@ -f
@RULES@
