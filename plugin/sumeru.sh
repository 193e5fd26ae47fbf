# Runs the program of the package that this plugin lies in. A copy in Claude Code's cache takes the one on the PATH.
program="${0%/*}/../dist/sumeru.cjs"
if [ -f "$program" ]; then exec node "$program" "$@"; fi
exec sumeru "$@"
