# shellcheck shell=bash
# Bash completion for referee, its engines and knights. Commands and options come from --help.

_referee_words() {
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -W "$1" -- "$current")
}

# Takes -f for files, or -d for folders only.
_referee_paths() {
    compopt -o filenames 2>/dev/null
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen "$1" -- "$current")
}

# Bash splits words at @ when it completes host names, and then replaces from the @ on.
_referee_entries() {
    [[ $previous == @ ]] && current=@$current
    _referee_words '@random @depth2 @depth4 @depth6 @depth8 @best'
    _referee_paths -f
}

_referee_games() {
    _referee_words 'link4 croquet othello kalah'
    compopt -o filenames -o plusdirs 2>/dev/null
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -X '!*.py' -- "$current")
}

_referee_value() {
    case $1 in
    --out | --with | --from) _referee_paths -d ;;
    --class | --roster | --teams | --openings | --rubric | --allow-read) _referee_paths -f ;;
    --against | --vs) _referee_entries ;;
    --format) _referee_words 'round-robin swiss knockout' ;;
    --prune) _referee_words 'seen square none' ;;
    --set)
        compopt -o nospace 2>/dev/null
        _referee_words 'width= height= goal= size= pits= seeds='
        ;;
    esac
}

# Takes the command, and how many arguments it has had.
_referee_argument() {
    case $1:$2 in
    run:0 | serve:0 | grade:0 | check:0 | starter:0 | play:0 | rules:0 | engine:0) _referee_games ;;
    engine:1) _referee_words 'solve perft explain exam' ;;
    run:* | serve:* | grade:* | check:1) _referee_entries ;;
    starter:1) _referee_words 'python lisp java c tester rubric' ;;
    resume:0 | link:0 | standings:0 | replay:0 | void:0 | report:0 | merge:*) _referee_paths -d ;;
    esac
}

_referee_takes_value() {
    [[ $1 == --* && $help == *" $1"[=\ ][A-Z\']* ]]
}

_referee_count_arguments() {
    local i count=0
    for ((i = 2; i < COMP_CWORD; i++)); do
        if [[ ${COMP_WORDS[i]} == = ]]; then
            ((i++))
        elif _referee_takes_value "${COMP_WORDS[i]}"; then
            [[ ${COMP_WORDS[i + 1]} == = ]] || ((i++))
        elif [[ ${COMP_WORDS[i]} != [-@]* ]]; then
            ((count++))
        fi
    done
    echo "$count"
}

_referee() {
    local program=${1/#\~\//$HOME/} current=$2 previous=$3 command='' help
    COMPREPLY=()
    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}
    [[ ${program##*/} == referee ]] && ((COMP_CWORD > 1)) && command=${COMP_WORDS[1]}
    help=$("$program" ${command:+"$command"} --help 2>/dev/null)

    if _referee_takes_value "$previous"; then
        _referee_value "$previous"
    elif [[ $current == -* ]]; then
        _referee_words "$(grep -oE -- '--[a-z][a-z-]+' <<<"$help" | sort -u) --help"
    elif [[ $command ]]; then
        _referee_argument "$command" "$(_referee_count_arguments)"
    elif [[ ${program##*/} == referee ]]; then
        _referee_words "$(sed -n 's/^  \([a-z]*\)   *[a-z].*/\1/p' <<<"$help")"
    elif [[ $program == *-engine ]] && ((COMP_CWORD == 1)); then
        _referee_words 'solve perft explain exam'
    fi
    return 0
}

complete -F _referee referee link4-engine croquet-engine knights
