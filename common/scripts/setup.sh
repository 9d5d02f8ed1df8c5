#!/bin/sh
# `make setup`: installs what a build lacks. With --check it only says what that is.
set -eu
here=$(dirname "$0") cc=${CC:-cc} header=CL/cl.h
[ "${SYSTEM:-}" != Darwin ] || header=OpenCL/cl.h
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# builds SOURCE [LIBRARY]: whether the compiler can turn that text into a program.
builds() {
    printf '%b\n' "$1" >"$scratch/probe.c"
    # The flags go through the shell, as they do in make's rules.
    eval "$cc ${CPPFLAGS:-} ${CFLAGS:-} -w -DCL_TARGET_OPENCL_VERSION=120 \"\$scratch/probe.c\" \
        -o \"\$scratch/probe\" ${LDFLAGS:-} ${2:-} ${LDLIBS:-}" >/dev/null 2>>"$scratch/log"
}

# Prints the Debian names of the missing packages. PoCL is needed to run, but not to build.
missing() {
    builds '#include <stdio.h>\nint main(void) { return 0; }' || echo gcc libc6-dev
    builds "#include <$header>\nint main(void) { return 0; }" || echo opencl-c-headers
    builds 'int clFinish(void *);\nint main(void) { return clFinish(0); }' "${OPENCL_LIBRARY:--lOpenCL}" ||
        echo ocl-icd-opencl-dev
    [ "$1" = --check ] || [ "${SYSTEM:-}" = Darwin ] || grep -qsi pocl /etc/OpenCL/vendors/*.icd || echo pocl-opencl-icd
    [ "$1" != --check ] || return 0
    ! wants bubblewrap || command -v bwrap >/dev/null || echo bubblewrap
    ! wants bubblewrap || command -v unzip >/dev/null || echo unzip
    wants oclgrind || return 0
    command -v "${CXX:-c++}" >/dev/null || echo g++
    sh "$here/oclgrind_llvm.sh" --ready >/dev/null || echo oclgrind liboclgrind-dev
}

wants() {
    echo " ${EXTRAS:-} " | grep -q "[ ,]$1[ ,]"
}

offer_oclgrind() {
    wants oclgrind || [ "${SYSTEM:-}" = Darwin ] || sh "$here/oclgrind_llvm.sh" --ready >/dev/null ||
        echo "setup: the GPU model is optional. It shows what a GPU would do, finds races, and gives a lab its points for speed. To install it: make setup EXTRAS=oclgrind"
}

if [ "${1:-}" != --check ] && echo "${EXTRAS:-}" | sed 's/oclgrind//; s/bubblewrap//' | grep -q '[^ ,]'; then
    echo "setup: EXTRAS=$EXTRAS: the extras are oclgrind and bubblewrap" >&2
    exit 1
fi

packages=$(missing "${1:-}" | xargs)
if [ -n "$packages" ] && [ "${SYSTEM:-}" = Darwin ]; then
    head -n 3 "$scratch/log" >&2
    echo "setup: macOS has its own OpenCL. Its headers and a compiler come with Apple's command line" >&2
    echo "tools. Run 'xcode-select --install', and then make again; or check CC and its flags." >&2
    exit 1
fi
if [ "${1:-}" = --check ]; then
    [ -z "$packages" ] && exit 0
    head -n 3 "$scratch/log" >&2
    echo "Cannot build without: $packages. Run 'make setup', or check CC and its flags." >&2
    exit 1
fi
if [ -z "$packages" ]; then
    echo "setup: nothing is missing"
    offer_oclgrind
    exit 0
fi
if ! command -v apt-get >/dev/null; then
    cat >&2 <<END
setup: this is not Debian or Ubuntu. Missing, by their Debian names: $packages
Install a C compiler, the OpenCL headers, the OpenCL loader and PoCL (or your GPU's driver):
  Fedora: sudo dnf install gcc opencl-headers ocl-icd-devel pocl
  Arch:   sudo pacman -S gcc opencl-headers ocl-icd pocl
Then run make without 'setup'.
END
    exit 1
fi
sudo=
if [ "$(id -u)" != 0 ]; then
    sudo=sudo
    if ! command -v sudo >/dev/null; then
        echo "setup: there is no sudo. As root, run: apt-get install $packages" >&2
        exit 1
    fi
fi
install() {
    echo "setup: installing $*"
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
}
$sudo apt-get update -qq || echo "setup: going on with the package lists at hand" >&2
if wants oclgrind && ! apt-cache show oclgrind 2>/dev/null | grep -q '^Package:'; then
    echo "setup: this system has no package of Oclgrind, so the GPU model is left out. All else works without it." >&2
    echo "For the model, use a container of Debian 12, as tests/tools/simulate/README.md shows." >&2
    packages=$(echo "$packages" | sed 's/oclgrind liboclgrind-dev//' | xargs) EXTRAS=oclgrind-has-no-package
fi
# shellcheck disable=SC2086 # one word a package
[ -z "$packages" ] || install $packages
# Only an installed Oclgrind tells which LLVM it was built with.
if wants oclgrind && ! sh "$here/oclgrind_llvm.sh" --ready >/dev/null; then
    install "llvm-$(sh "$here/oclgrind_llvm.sh")-dev"
fi
[ -n "${EXTRAS:-}" ] || offer_oclgrind
