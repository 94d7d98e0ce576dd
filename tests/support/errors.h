// Catching the engine's errors in tests.
#pragma once

#include <string>

#include "engine/core/error.h"

namespace spindrift::test {

/// The message of the Error that `action` throws, or "no error".
template <class Action>
std::string errorOf(const Action& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

}  // namespace spindrift::test
