#compdef dione
# Completion for Zsh. Commands, options and their choices are read from dione's own --help.

local dione=${~words[1]} line name value
local -a specs
if ((CURRENT == 2)); then
    specs=(${(f)"$($dione --help | sed -nE 's/^  ([a-z-]+) .*  +(.*)/\1:\2/p')"})
    _describe command specs
    return
fi
$dione $words[2] --help 2>/dev/null |
    sed -nE 's/^  (-., )?(--[a-z0-9-]+)(=([^ ]*))? +(.*)/\2:\4:\5/p' |
    while IFS=: read -r name value line; do
        [[ $line != *\|* ]] || value=${line##* }
        case $value in
        '') specs+=("${name}[$line]") ;;
        [a-z0-9]*\|*) specs+=("*$name=[$line]:choice:(${value//\|/ })") ;;
        *) specs+=("*$name=[$line]:$value:_files") ;;
        esac
    done
shift words
((CURRENT--))
_arguments $specs '*:file:_files'
