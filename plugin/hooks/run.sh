# Under Sumeru, the house itself records and recalls.
[ -n "$SUMERU_GATEWAY" ] || sh "${0%/*}/../sumeru.sh" hook "$1"
# Claude Code reports a hook that fails or leaves its input unread, as it would be where Sumeru is not installed.
exec cat >/dev/null
