# Set-up for checking the code for macOS.

TARGET=aarch64-apple-darwin
source .ci/cross.sh

# The C in SQLite and in ring needs Apple's headers. A check links nothing, so it is not compiled.
export CC_aarch64_apple_darwin=true AR_aarch64_apple_darwin=true
