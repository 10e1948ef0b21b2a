# shellcheck shell=bash
# Compiles the C++ reader with ASan and UBSan. Rust's own ASan runtime serves both languages, and
# UBSan traps, so that it needs none. RUSTC_BOOTSTRAP lets a stable compiler take -Zsanitizer.
export CXX=clang++ RUSTC_BOOTSTRAP=1
export MALOM_CXXFLAGS="-g -fsanitize=address,undefined -fsanitize-trap=undefined"
# These two checks need RTTI, which the reader is built without.
MALOM_CXXFLAGS+=" -fno-sanitize=function,vptr"
