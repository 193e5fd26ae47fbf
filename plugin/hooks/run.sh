# Under Sumeru, the house itself records and recalls.
[ -z "$SUMERU_GATEWAY" ] && (. "$CLAUDE_PLUGIN_ROOT/sumeru.sh") && exit
# Claude Code reports a hook that fails or leaves its input unread, as it would be where Sumeru is not installed.
cat >/dev/null
exit 0
