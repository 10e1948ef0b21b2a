// The input of bindgen: all that Rust sees of the C++ reader.
#include "cpp/api.h"
