# shellcheck shell=bash
# Sourced from the repository's root: installs the tools that the tests need and that are missing.
# Each scripts/setup.d/*.sh is sourced last, and may call `need` and `python_tools`.

missing_packages=()
venv=$PWD/target/venv

# need PACKAGE COMMAND...: asks for the Debian package unless the command succeeds.
need() {
    "${@:2}" >/dev/null 2>&1 || missing_packages+=("$1")
}

install_missing() {
    ((${#missing_packages[@]})) || return 0
    local as_root=()
    ((EUID == 0)) || as_root=(sudo)
    echo "==> installing ${missing_packages[*]}" >&2
    if command -v apt-get >/dev/null; then
        # One unreachable source fails the update, though the others may have all that is needed.
        "${as_root[@]}" apt-get update -qq || true
        if "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
            apt-get -o DPkg::Lock::Timeout=300 install -qq --no-install-recommends \
            "${missing_packages[@]}" >/dev/null; then
            missing_packages=()
            return 0
        fi
    fi
    echo "Install these Debian packages, or your system's equivalents, and run this again:" >&2
    echo "    ${missing_packages[*]}" >&2
    exit 1
}

# python_tools REQUIREMENT...: installs them in a virtual environment under target/.
python_tools() {
    install_missing
    "$venv/bin/python" -m pip --version >/dev/null 2>&1 || python3 -m venv --clear "$venv"
    "$venv/bin/python" -m pip install --quiet --disable-pip-version-check "$@"
}

need g++ g++ --version
need gdb gdb --version
need cmake cmake --version
need git git --version
need python3 command -v python3
need python3-venv python3 -c 'import ensurepip'
need default-jdk-headless javac -version
need kotlin command -v kotlinc
need pypy3 command -v pypy3
need nodejs node --version
need golang-go go version
need chromium command -v chromium
need chromium-driver command -v chromedriver
need bsdutils command -v script
need pandoc command -v pandoc
need poppler-utils command -v pdftocairo
need zip command -v zip
need unzip command -v unzip
install_missing

cargo fmt --version >/dev/null 2>&1 || rustup component add rustfmt
cargo clippy --version >/dev/null 2>&1 || rustup component add clippy
python_tools ruff==0.17.9 mypy==2.5.0

for extra in scripts/setup.d/*.sh; do
    # shellcheck source=/dev/null
    if [[ -f $extra ]]; then source "$extra"; fi
done
install_missing
