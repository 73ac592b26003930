# shellcheck shell=bash
# An evening's use of the program, for `packaging/check`. It leans on what differs between systems: files, locks,
# sockets and stopping. The rules are left to the tests.

readonly DATA="game data"
readonly SECONDS_TO_WAIT=60

# The command that runs the program.
novus=()
# These two are set while the app is running.
app_process=
app_address=

# Takes the command that runs the program, and works in the current folder.
play_an_evening() {
    novus=("$@")
    export NOVUS_DATA=$DATA
    use_the_terminal
    start_app
    open_pages
    play_at_a_table
    survive_a_crash
    back_up_and_restore
    stop_tidily
    restore_over_damage
}

use_the_terminal() {
    step "The sample fight is played, and simulated"
    "${novus[@]}" samples samples >/dev/null
    expect "$("${novus[@]}" play samples/ambush.toml --auto)" " won, in "
    expect "$("${novus[@]}" simulate samples/ambush.toml -n 200)" Party

    step "A fight is saved and resumed, from files with Windows' line endings"
    sed -i 's/$/\r/' samples/ambush.toml samples/raglin.toml
    printf 'save ford.json\r\nadd goblin as Snik\r\n' >opening.txt
    "${novus[@]}" play samples/ambush.toml --script opening.txt >/dev/null
    expect "$("${novus[@]}" play ford.json --auto --json)" Snik
}

open_pages() {
    step "The app serves its pages"
    expect "$(request /)" "Play the sample"
    expect "$(request /rules)" "</html>"
    expect "$(request /settings)" "Download a backup"
    expect "$(request /api/v1/openapi.json)" '"paths"'
}

# Sets `hero` and `table`, whose ids the later steps look for.
play_at_a_table() {
    step "It stores a character and a pack, and plays a command"
    hero=$(store_character samples/raglin.toml)
    expect "$(request "/characters/$hero")" Raglin

    local pack=$'format = 1\n[moves.pommel]\nname = "Pommel"\ncost = 2\nwith = ["melee"]\nap = 3\n'
    # Windows would take a file of this name for its console.
    request /packs --data do=upload --data file=con.toml --data-urlencode "text=$pack" >/dev/null
    expect "$(cat "$DATA/packs/con-pack.toml")" Pommel

    table=$(request /api/v1/tables --data '{}' | jq --raw-output .id)
    request "/api/v1/tables/$table/seats" --data "{\"character\": \"$hero\"}" >/dev/null
    request "/api/v1/tables/$table/commands" --data '{"command": "add goblin as Snik"}' >/dev/null
    expect_the_evenings_work
}

survive_a_crash() {
    step "Nothing is lost when it is killed"
    kill_app
    start_app
    expect_the_evenings_work
}

back_up_and_restore() {
    step "A backup is downloaded and restored"
    request /backup --output evening.novus
    store_character samples/ysolde.toml >/dev/null
    restore_backup
    expect_the_evenings_work
    [[ $(request /api/v1/characters) != *Ysolde* ]] || fail "the restore kept a character who is not in the backup"
    [ -s "$DATA/before-restore-1.novus" ] || fail "what the restore replaced was not kept"
}

stop_tidily() {
    step "Ctrl-C stops it, and leaves the day's backup"
    stop_app
    [ ! -s "$DATA/novus.db-wal" ] || fail "the database was not closed"
    compgen -G "$DATA/backups/*.novus" >/dev/null || fail "there is no backup of the day"
}

restore_over_damage() {
    step "A backup is restored over a damaged database"
    echo "This is no database." >"$DATA/novus.db"
    start_app
    restore_backup
    expect_the_evenings_work
    stop_app
}

expect_the_evenings_work() {
    expect "$(request "/api/v1/characters/$hero")" Raglin
    expect "$(request "/api/v1/tables/$table")" Snik
    expect "$(request "/tables/$table")" Snik
    expect "$(request /packs)" con-pack
}

# Prints the new character's id.
store_character() {
    local file=$1
    jq --null-input --rawfile text "$file" '{text: $text}' | request /api/v1/characters --data @- | jq --raw-output .id
}

restore_backup() {
    expect "$(request /backup --header 'Content-Type: application/octet-stream' --data-binary @evening.novus)" Restored
}

# Prints the app's answer at a path. Further arguments are curl's.
request() {
    local path=$1
    shift
    curl --silent --show-error --fail --location --noproxy '*' --max-time "$SECONDS_TO_WAIT" "$@" "$app_address$path"
}

start_app() {
    : >started.json
    "${novus[@]}" serve --no-open --port 0 --json >started.json &
    app_process=$!
    wait_until has_app_started "the app did not start"
    app_address=$(jq --raw-output .url started.json | grep -Eo '^http://[^/]+')
}

has_app_started() {
    grep --quiet '}' started.json
}

has_app_ended() {
    ! kill -0 "$app_process" 2>/dev/null
}

stop_app() {
    kill -INT "$app_process"
    wait_until has_app_ended "the app did not stop"
    wait "$app_process" || fail "the app stopped with an error"
    app_process=
}

kill_app() {
    [ -n "$app_process" ] || return 0
    # It may have ended by itself, and its status says only that it was killed.
    { kill -KILL "$app_process" && wait "$app_process"; } 2>/dev/null || true
    app_process=
}

wait_until() {
    local condition=$1 complaint=$2
    local deadline=$((SECONDS + SECONDS_TO_WAIT))
    until "$condition"; do
        [ "$SECONDS" -lt "$deadline" ] || fail "$complaint"
        sleep 0.2
    done
}

step() {
    echo "  $1"
}

expect() {
    local text=$1 wanted=$2
    [[ $text == *"$wanted"* ]] || fail "'$wanted' is not in: ${text:0:500}"
}
