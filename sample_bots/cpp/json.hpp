// The JSON library, nlohmann/json.
#pragma once

#if !__has_include(<nlohmann/json.hpp>)
#error "nlohmann/json is missing. On Debian or Ubuntu, run: sudo apt install nlohmann-json3-dev"
#endif

#include <nlohmann/json.hpp>

// Read a field with `at`, which throws an exception that names the field if it is missing.
using Json = nlohmann::json;
