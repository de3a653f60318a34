# Runs the command in $1, then ends every process that it started. Descriptor 3 is a socket to the runner: the exit
# status goes out on it, and it closes when the episode or the runner ends, however that happens.

# A background command would otherwise read /dev/null.
exec 4<&0
/bin/sh -c "$1" <&4 3<&- 4<&- &
program=$!

# Outlive a `kill 0` in the program, and hold none of its pipes open.
trap '' HUP INT PIPE TERM
exec 4<&- </dev/null >/dev/null 2>&1

(read -r _ <&3; kill -KILL "$program") &
wait "$program"
echo "$?" >&3

# On Linux this shell inherits all orphans, even those that left its group. Each round ends one generation.
round=0
while [ "$round" -lt 200 ]; do
    orphans=
    read -r orphans <"/proc/$$/task/$$/children"
    [ -n "$orphans" ] || break
    # shellcheck disable=SC2086
    kill -KILL $orphans
    # Waiting for a subshell also collects the dead.
    (:)
    round=$((round + 1))
done
kill -KILL 0
