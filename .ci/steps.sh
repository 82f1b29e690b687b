# Sourced by .ci/run and the scripts that it calls, so that every step is timed.

# Usage: step NAME COMMAND...
# Runs the command and prints how long it took. If STEP_TIMES names a file, the line is added to it too.
step() {
    local name=$1
    local start=$SECONDS
    shift
    echo "--- $name" >&2
    "$@"

    local line
    printf -v line '%5d s  %s' $((SECONDS - start)) "$name"
    echo "$line" >&2
    echo "$line" >> "${STEP_TIMES:-/dev/null}"
}
