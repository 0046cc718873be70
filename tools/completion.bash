# Tab completion for minir. The program works out the words from its own tables, so an extension
# gets its passes completed too, after `complete -o default -F _minir ITS-NAME`.
# shellcheck shell=bash
_minir() {
  mapfile -t COMPREPLY < <("${1/#\~/$HOME}" --complete "${COMP_LINE:0:COMP_POINT}" "$2" 2>/dev/null)
  if [[ ${COMPREPLY[*]} == *= ]]; then compopt -o nospace; fi
}
complete -o default -F _minir minir
