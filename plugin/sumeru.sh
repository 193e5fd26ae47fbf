# Runs the program of the package that this plugin lies in. A copy in Claude Code's cache takes the one on the PATH.
program="$CLAUDE_PLUGIN_ROOT/../dist/sumeru.cjs"
if [ -f "$program" ]; then exec node "$program" "$@"; fi
exec sumeru "$@"
