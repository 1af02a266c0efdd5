#!/bin/sh
# The one command that a fieldguide key can run on an IBM i. Give each developer one profile and
# one key, and put this line in that profile's ~/.ssh/authorized_keys:
#
# restrict,command="/QOpenSys/usr/bin/sh /QOpenSys/etc/fieldguide/change.sh" ssh-ed25519 PUBLIC-KEY
#
# Leave this file as it is. settings.sh, beside it, must set `live`, and may replace any other
# value or function of the first part. No developer's profile should be able to write to either.

set -euf
umask 077
export LC_ALL=C PATH="/QOpenSys/usr/bin:$PATH"
profile=$(printf %s "$LOGNAME" | tr '[:lower:]' '[:upper:]')

# --- What a site sets ---

live=''          # The libraries of live source, first match first. They are only read.
library=$profile # The development library: the only one that is written to.
files='QRPGLESRC QRPGSRC QCPYSRC QCLSRC QCLLESRC QCBLLESRC QDDSSRC QSQLSRC QCMDSRC QSRVSRC'
record_length=112 # Of a source file that is made for a new component.
folder=$HOME/fieldguide
log=$HOME/fieldguide.log
qsys=/QSYS.LIB

# The three steps of a change-management tool. They see $library, $version (which may be empty),
# $file and $member. `cl` runs a command, and any command that fails ends the request.
create_version() {
    exists "QSYS/$library" LIB || cl "CRTLIB LIB($library) TYPE(*TEST)"
    cl "CHGLIB LIB($library) TEXT('$version')"
}

# Also sees $type.
create_component() {
    exists "$library/$file" FILE || cl "CRTSRCPF FILE($library/$file) RCDLEN($record_length)"
    cl "ADDPFM FILE($library/$file) MBR($member) SRCTYPE($type)"
}

# Also sees $origin, the live library that has the member.
check_out() {
    cl "CPYF FROMFILE($origin/$file) TOFILE($library/$file) FROMMBR($member) TOMBR($member) MBROPT(*REPLACE) CRTFILE(*YES)"
    fetch "$library" "$file" "$member" copy
    cmp -s "$work/live" "$work/copy" && return
    cl "RMVM FILE($library/$file) MBR($member)"
    fail "$library/$file cannot hold the member: give it the record length and CCSID of $origin/$file"
}

# Prints the command for $type and $kind, which is PGM or MODULE.
compile_command() {
    to="$library/$member" from="SRCFILE($library/$file) SRCMBR($member)"
    case $type.$kind in
        RPGLE.PGM) echo "CRTBNDRPG PGM($to) $from OPTION(*EVENTF) DBGVIEW(*SOURCE)" ;;
        RPGLE.MODULE) echo "CRTRPGMOD MODULE($to) $from OPTION(*EVENTF) DBGVIEW(*SOURCE)" ;;
        SQLRPGLE.*) echo "CRTSQLRPGI OBJ($to) $from OBJTYPE(*$kind) OPTION(*EVENTF) RPGPPOPT(*LVL2) DBGVIEW(*SOURCE)" ;;
        CLLE.*) echo "CRTBNDCL PGM($to) $from OPTION(*EVENTF) DBGVIEW(*SOURCE)" ;;
        CBLLE.*) echo "CRTBNDCBL PGM($to) $from OPTION(*EVENTF) DBGVIEW(*SOURCE)" ;;
        SQLCBLLE.*) echo "CRTSQLCBLI OBJ($to) $from OPTION(*EVENTF) DBGVIEW(*SOURCE)" ;;
        DSPF.* | PRTF.*) echo "CRT$type FILE($to) $from OPTION(*EVENTF)" ;;
        RPG.*) echo "CRTRPGPGM PGM($to) $from" ;;
        CLP.*) echo "CRTCLPGM PGM($to) $from" ;;
    esac
}

# --- Steps ---

fail() {
    printf '%s\n' "$*" >&2
    exit 1
}

record() {
    printf '%s %s %s %s\n' "$(date -u +%Y-%m-%dT%H:%M:%SZ)" "$profile" "$$" "$1" >> "$log"
}

# Whatever ends the script before its last line is a failure.
finish() {
    set +e
    [ -z "$work" ] || rm -rf "$work"
    [ -z "$lock" ] || rmdir "$lock"
    record "$outcome"
    [ "$outcome" = succeeded ] || [ "$outcome" = 'did not compile' ] || fail "The request failed."
    echo 'fieldguide-1 done'
}

# `system` exits with 255 after an escape message. It would read the request's input if it could.
cl() {
    system "$1" < /dev/null > "$work/said" 2>&1 || fail "$1: $(cat "$work/said")"
}

# OBJECT TYPE [MEMBER]. Only "not found" is no: a lack of authority is a failure.
exists() {
    system "CHKOBJ OBJ($1) OBJTYPE(*$2)${3:+ MBR($3)}" < /dev/null > "$work/said" 2>&1 && return
    grep -E 'CPF98(01|10|15)' "$work/said" > /dev/null || fail "cannot tell whether $1 exists: $(cat "$work/said")"
    return 1
}

# LIBRARY FILE MEMBER TO: as UTF-8, in a new stream file, since one that exists keeps its CCSID.
fetch() {
    rm -f "$work/raw"
    cl "CPYTOSTMF FROMMBR('$qsys/$1.LIB/$2.FILE/$3.MBR') TOSTMF('$work/raw') STMFCCSID(1208) ENDLINFMT(*LF)"
    trim "$work/raw" > "$work/$4" || fail "cannot read $1/$2($3)"
}

# MEMBER. CPYFRMSTMF succeeds though it cuts lines and replaces characters, so the text is read back.
store() {
    cl "CPYFRMSTMF FROMSTMF('$work/new') TOMBR('$qsys/$library.LIB/$file.FILE/$1.MBR') MBROPT(*REPLACE) STMFCCSID(1208) ENDLINFMT(*LF)"
    fetch "$library" "$file" "$1" stored
    cmp -s "$work/new" "$work/stored"
}

trim() { awk '{ sub(/ +$/, ""); print }' "$1"; }
sum() { cksum < "$1" | awk '{ print $1 "x" $2 }'; }

# TAG FILE. Each line of an answer has a tag, so that neither source nor a login script can pass for one.
send() { awk -v tag="$1" '{ print tag "> " $0 }' "$2"; }

name() {
    case $1 in
        '' | [0-9_.]* | *[!A-Z0-9_.\$#@]* | *..* | ???????????* | FG_TRIAL) fail "refused: $1 is not a name of up to 10 capitals, digits and _ . \$ # @" ;;
    esac
}

among() {
    case " $2 " in *" $1 "*) ;; *) return 1 ;; esac
}

# One writer at a time for each profile.
hold() {
    mkdir "$folder/lock" 2> /dev/null || fail "another request is running; if none is, remove $folder/lock"
    lock=$folder/lock
}

subject() {
    name "$1"
    name "$2"
    among "$1" "$files" || fail "refused: $1 is not among the source files in settings.sh: $files"
    file=$1 member=$2
}

# Reads the live member and the current one, which is the checked-out copy if there is one.
# The stamp changes when either does.
look() {
    origin='' holder=''
    : > "$work/live"
    for one in $live; do
        exists "QSYS/$one" LIB || fail "the live library $one does not exist"
        if exists "$one/$file" FILE "$member"; then
            origin=$one holder=$one
            fetch "$one" "$file" "$member" live
            break
        fi
    done
    cp "$work/live" "$work/current"
    if exists "$library/$file" FILE "$member"; then
        holder=$library
        fetch "$library" "$file" "$member" current
    fi
    stamp=$(sum "$work/current")x$(sum "$work/live")
}

# STAMP
unchanged() {
    look
    [ "$holder" = "$library" ] || fail "$file($member) is not checked out to $library"
    [ "$stamp" = "$1" ] || fail "refused: $file($member) changed on the host since it was extracted or compared"
}

# LIBRARIES PREFIX
browse() {
    [ -z "$2" ] || name "$2"
    for one in $1; do
        exists "QSYS/$one" LIB || fail "the library $one does not exist"
        for file in $files; do
            exists "$one/$file" FILE || continue
            ls "$qsys/$one.LIB/$file.FILE" > "$work/names" || fail "cannot list $one/$file"
            awk -v at="$one/$file/" -v start="$2" \
                'sub(/\.MBR$/, "") && substr($0, 1, length(start)) == start "" { print "member> " at $0 }' "$work/names"
        done
    done
}

# STEP. A site's tool may say that it worked and leave nothing.
add_member() {
    "$1" < /dev/null >&2
    exists "$library/$file" FILE "$member" || fail "$1 left no member $member in $library/$file"
}

upload() {
    case $1 in 0* | *[!0-9]* | ????????*) fail "refused: an upload has 1 to 9999999 bytes" ;; esac
    head -c "$(($1 + 1))" > "$work/sent"
    size=$(wc -c < "$work/sent")
    [ "$((size))" -eq "$1" ] || fail "the upload is not the $1 bytes that were announced"
    echo "upload> $(sum "$work/sent")"
    mv "$work/sent" "$folder/$file-$member"
}

# UPLOAD STAMP. The text is tried in a spare member first, so that a refusal leaves the real one alone.
update() {
    [ -f "$folder/$file-$member" ] || fail "nothing was uploaded for $file($member)"
    mv "$folder/$file-$member" "$work/sent"
    [ "$(sum "$work/sent")" = "$1" ] || fail "another upload replaced this one"
    trim "$work/sent" > "$work/new"
    unchanged "$2"
    fits=yes
    store FG_TRIAL || fits=no
    cl "RMVM FILE($library/$file) MBR(FG_TRIAL)"
    if [ $fits = no ]; then
        line=$(awk 'NR == FNR { kept[NR] = $0; next } $0 "" != kept[FNR] { print FNR; exit }' "$work/stored" "$work/new")
        fail "refused: line $line is too long for $library/$file, or has a character that its CCSID lacks"
    fi
    store "$member" || fail "$library/$file($member) does not hold what was sent: compare it"
    echo "stamp> $(sum "$work/new")x$(sum "$work/live")"
}

compile() {
    unchanged "$1"
    command=$(compile_command)
    [ -n "$command" ] || fail "refused: there is no compile command for $type; settings.sh can add one"
    # A compile that never starts would leave the events of an earlier one.
    if exists "$library/EVFEVENT" FILE "$member"; then cl "RMVM FILE($library/EVFEVENT) MBR($member)"; fi
    # Each `system` is a new job. Qshell can set the library list that it inherits.
    quoted=$(printf '%s\n' "$command" | sed "s/'/'\\\\''/g")
    if qsh -c "liblist -c '$library' && system '$quoted'" < /dev/null > "$work/listing" 2> "$work/messages"; then
        echo 'compiled> yes'
    else
        result='did not compile'
        [ -s "$work/messages" ] || tail -n 10 "$work/listing" > "$work/messages"
        send message "$work/messages"
    fi
    if exists "$library/EVFEVENT" FILE "$member"; then
        fetch "$library" EVFEVENT "$member" events
        send event "$work/events"
    else
        case $command in *EVENTF*) ;; *) send listing "$work/listing" ;; esac
    fi
}

# --- The request ---

work='' lock='' version='' outcome=failed result=succeeded
trap finish EXIT
trap 'exit 1' HUP INT PIPE TERM
settings=$(dirname "$0")/settings.sh
if grep "$(printf '\r')" "$settings" > /dev/null; then fail "$settings has Windows line ends: save it with LF"; fi
# shellcheck source=/dev/null
. "$settings"
request=${SSH_ORIGINAL_COMMAND-}
record "asked: $(printf %.300s "$request" | tr -c ' -~' '[?*]')" || fail "cannot write the log $log"

[ -z "${SSH_TTY-}" ] || fail "refused: this key gives no terminal"
case $request in
    '') fail "refused: this key gives no shell" ;;
    *[!A-Za-z0-9_.\$#@\ -]*) fail "refused: a request has only letters, digits, blanks and _ . \$ # @ -" ;;
esac
[ -n "$live" ] || fail "settings.sh names no live library"
for one in $live "$library" $files; do name "$one"; done
if among "$library" "$live"; then fail "the development library $library is also a live one"; fi
mkdir -p "$folder"
work=$folder/work.$$
rm -rf "$work"
mkdir "$work"

# Split into words, and never evaluated.
# shellcheck disable=SC2086
set -- $request
[ "${1-}" = fieldguide-1 ] || fail "refused: this script answers only requests that start with fieldguide-1"
shift
case ${1-}/$# in
    sources/[12]) browse "$live" "${2-}" ;;
    components/[12]) browse "$library" "${2-}" ;;
    version/2)
        name "$2"
        version=$2
        hold
        create_version < /dev/null >&2
        ;;
    component/[45])
        subject "$2" "$3"
        type=$4 version=${5-}
        for one in $type $version; do name "$one"; done
        hold
        look
        [ -z "$holder" ] || fail "$holder/$file($member) exists already"
        add_member create_component
        ;;
    checkout/[34])
        subject "$2" "$3"
        version=${4-}
        [ -z "$version" ] || name "$version"
        hold
        look
        [ "$holder" != "$library" ] || fail "$file($member) is checked out to $library already"
        [ -n "$origin" ] || fail "no live library has $file($member)"
        add_member check_out
        ;;
    extract/3)
        subject "$2" "$3"
        look
        [ -n "$holder" ] || fail "neither $library nor a live library has $file($member)"
        printf '%s\n' "stamp> $stamp" "holder> $holder" "origin> $origin"
        send current "$work/current"
        send live "$work/live"
        ;;
    upload/4)
        subject "$2" "$3"
        upload "$4"
        ;;
    update/5)
        subject "$2" "$3"
        hold
        update "$4" "$5"
        ;;
    compile/6)
        subject "$2" "$3"
        type=$4 kind=$5
        name "$type"
        among "$kind" 'PGM MODULE' || fail "refused: $kind is neither PGM nor MODULE"
        hold
        compile "$6"
        ;;
    *) fail "refused: unknown action, or the wrong number of words" ;;
esac
echo "library> $library"
outcome=$result
