# Turns a program's --help into a man page, so that the two cannot disagree.
# Variables: page (its name), version, and related (the names of all the pages).

function escaped(text) {
    gsub(/\\/, "\\\\e", text)
    gsub(/-/, "\\-", text)
    gsub(/'/, "\\(aq", text)
    gsub(/`/, "\\(ga", text)
    return (text ~ /^\./ ? "\\&" : "") text
}

function trimmed(text) {
    sub(/^ +/, "", text)
    sub(/ +$/, "", text)
    return text
}

function add(line) {
    body = body line "\n"
}

# The modes are "prose", "item" (a term and its meaning), "literal", and "" between paragraphs.
function enter(wanted) {
    if (mode == wanted)
        return
    if (mode == "literal")
        add(".EE\n.RE")
    if (wanted == "literal" || wanted == "prose")
        add(".PP")
    if (wanted == "literal")
        add(".RS 4\n.EX")
    mode = wanted
}

function start_section(name) {
    enter("")
    if (section != name)
        add(".SH " name)
    section = name
}

function add_item(line,    gap) {
    enter("item")
    gap = index(line "  ", "  ")
    add(".TP\n\\fB" escaped(substr(line, 1, gap - 1)) "\\fR")
    if (gap <= length(line))
        add(escaped(trimmed(substr(line, gap))))
}

function print_related(    names, count, i, list) {
    count = split(related, names, " ")
    for (i = 1; i <= count; i++)
        if (names[i] != page && (page == "referee" || names[i] == "referee"))
            list = list ".BR " escaped(names[i]) " (1),\n"
    printf ".SH SEE ALSO\n%s", list
    print "and the guides in share/doc/referee, under the prefix that it was installed in."
}

BEGIN { section = "DESCRIPTION" }

/^Usage: / || (body == "" && /^( +or: |       [a-z])/) {
    sub(/^(Usage| +or): /, "")
    synopsis = synopsis (synopsis == "" ? "" : ".br\n") escaped(trimmed($0)) "\n"
    next
}
body == "" && /^        / { synopsis = synopsis escaped(trimmed($0)) "\n"; next }
/^ *$/ { enter(""); next }
/^Examples?:$/ { start_section("EXAMPLES"); next }
/^(Commands|Options):$/ { start_section(toupper(substr($0, 1, length($0) - 1))); next }
/^Mandatory or optional arguments to long/ { getline; next }
mode == "item" && /^          / { add(escaped(trimmed($0))); next }
mode != "literal" && /^ +-/ { start_item("OPTIONS"); next }
section != "EXAMPLES" && /^  [a-z@][^ ]*( [^ ]+)*  +[^ ]/ {
    start_item(page == "referee" ? "COMMANDS" : section)
    next
}
/^  / { enter("literal"); add(escaped(substr($0, 3))); next }
/^ .*:$/ { enter(""); add(".SS " escaped(trimmed($0))); next }
{
    if (section == "OPTIONS")
        start_section("NOTES")
    if (summary !~ /[.:] /)
        summary = summary $0 " "
    enter("prose")
    add(escaped($0))
}

function start_item(name) {
    if (section != name)
        start_section(name)
    add_item(trimmed($0))
}

END {
    enter("")
    sub(/[.:] .*/, "", summary)
    print ".\\\" Made from --help by " version
    print ".TH " escaped(toupper(page)) " 1 \"\" \"" version "\" \"User Commands\"\n.nr HY 0\n.nh\n.ad l"
    print ".SH NAME\n" escaped(page) " \\- " escaped(tolower(substr(summary, 1, 1)) substr(summary, 2))
    printf ".SH SYNOPSIS\n%s.SH DESCRIPTION\n%s", synopsis, body
    print ".SH EXIT STATUS\n0 when done, 1 when the answer is no, 2 for bad usage, 3 when the program or"
    print "the host failed, and 130 when interrupted."
    print_related()
}
