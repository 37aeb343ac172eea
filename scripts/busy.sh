# shellcheck shell=bash
# keep_busy COUNT: spins that many processes until the script ends, or for half an hour at most.
keep_busy() {
    spinners=()
    for _ in $(seq "$1"); do
        timeout 1800 sh -c 'while :; do :; done' &
        spinners+=($!)
    done
    trap 'kill "${spinners[@]}"' EXIT
}
