# Set-up for building for Windows, and for running the result under wine.

TARGET=x86_64-pc-windows-gnu
source .ci/cross.sh

use_packages gcc-mingw-w64-x86-64-win32 wine wine64
use_display_packages
# MinGW gives the main thread 2 MiB of stack, and Microsoft's linker only 1 MiB.
export CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUSTFLAGS=-Clink-arg=-Wl,--stack,1048576
export CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER=wine
export WINEPREFIX="$CROSS_BUILD/wine" WINEDEBUG=-all LC_ALL=C.UTF-8
# Wine is not to fetch Mono or Gecko, add to the desktop's menus, or wait in its debugger.
export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe='
# The snapshot tests would ask Cargo for this, and wine cannot run it.
export INSTA_WORKSPACE_ROOT="$PWD"

# Starts wine's server and its services. Were a program to start them, they would hold its pipes open.
start_wine() {
    mkdir -p "$WINEPREFIX"
    wineserver --kill || true
    wineserver --wait
    wineserver --persistent </dev/null >/dev/null 2>&1
    wine wineboot </dev/null >/dev/null 2>&1
    # Rust's standard library needs this one function, which wine 8 lacks.
    local library="$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll"
    [[ -e "$library" ]] || x86_64-w64-mingw32-gcc -shared -o "$library" -x c - -ladvapi32 <<'C'
#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *bytes, SIZE_T count) { return RtlGenRandom(bytes, count); }
C
}

# The first program to run starts wine's desktop, which inherits its pipes and would hang a test.
# So a server, which writes to a file, starts the desktop and keeps it alive.
hold_desktop() {
    local address="$WRAPPERS/address"
    : >"$address"
    "$WRAPPERS/starboard" serve --listen 127.0.0.1:0 --data "$WRAPPERS/server" </dev/null >"$address" 2>&1 &
    until [[ -s "$address" ]]; do
        kill -0 $!
        sleep 0.1
    done
}

check_under_wine() {
    trap 'wineserver --kill' EXIT
    start_wine
    wrap_programs wine .exe
    .ci/window "$WRAPPERS"
    hold_desktop
    try_programs
    run_tests
}
