#!/bin/bash
# Completion for Bash. Commands, options and their choices are read from dione's own --help.

_dione() {
    local dione=${1/#\~/$HOME} word=$2 option=$3 choices
    # Bash makes a word of the "=" in --option=value.
    [[ $word != = ]] || word=
    [[ $option != = ]] || option=${COMP_WORDS[COMP_CWORD - 2]}
    if ((COMP_CWORD == 1)); then
        choices="--help --version $("$dione" --help | sed -nE 's/^  ([a-z-]+) .*/\1/p')"
    elif [[ $word == -* ]]; then
        choices=$("$dione" "${COMP_WORDS[1]}" --help 2>/dev/null |
            sed -nE 's/^  (-., )?(--[a-z0-9-]+).*/\2/p')
    elif [[ $option =~ ^--[a-z0-9-]+$ ]]; then
        choices=$("$dione" "${COMP_WORDS[1]}" --help 2>/dev/null |
            sed -nE "s/^  $option=(.* )?([a-z0-9-]+\|[^ ]*).*/\2/p" | tr '|' ' ')
    fi
    mapfile -t COMPREPLY < <(compgen -W "${choices-}" -- "$word")
}

complete -o default -F _dione dione
