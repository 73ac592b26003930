# shellcheck shell=bash
# What the scripts beside this file share: the platforms' names, and installing tools. They run from the project's root.

readonly WORK=$PWD/target/packaging
# shellcheck disable=SC2034 # The scripts that read this file use it.
readonly ARCHIVES=$WORK/archives

readonly ZIG_VERSION=0.15.2
readonly ZIGBUILD_VERSION=0.24.1

fail() {
    echo "error: $*" >&2
    exit 1
}

# The name holds no version, so that a link to the latest release's download never changes.
archive_name() {
    local platform=$1
    case $platform in
        linux) echo novus-linux-x86-64.tar.gz ;;
        windows) echo novus-windows-x86-64.zip ;;
        macos) echo novus-macos-apple-silicon.zip ;;
        *) fail "'$platform' is no platform; name linux, windows or macos" ;;
    esac
}

as_root() {
    if [ "$(id -u)" = 0 ]; then
        "$@"
    else
        sudo "$@"
    fi
}

install_debian_packages() {
    local package status missing=()
    for package in "$@"; do
        status=$(dpkg-query --show --showformat '${db:Status-Status}' "$package" 2>/dev/null || true)
        [ "$status" = installed ] || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    as_root apt-get update -qq
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "${missing[@]}" >/dev/null
}

# Puts `cargo zigbuild` on the PATH. Zig is a C compiler and linker that brings other systems' C libraries with it.
use_zig() {
    local folder=$WORK/zig
    install_debian_packages python3-venv
    [ -x "$folder/bin/pip" ] || python3 -m venv "$folder"
    "$folder/bin/pip" install --quiet --disable-pip-version-check \
        "ziglang==$ZIG_VERSION" "cargo-zigbuild==$ZIGBUILD_VERSION"
    PATH=$folder/bin:$PATH
}
