#include "engine/core/error.h"

#include <fmt/core.h>

#include <cstdlib>
#include <utility>

namespace spindrift {

Error::Error(std::string cause) : cause_(std::move(cause)), message_(cause_) {}

Error Error::atParam(std::string_view param) const { return with(&Error::param_, param); }
Error Error::atNode(std::string_view node) const { return with(&Error::node_, node); }
Error Error::inScene(std::string_view scene) const { return with(&Error::scene_, scene); }

Error Error::with(std::string Error::*part, std::string_view value) const {
  Error error = *this;
  if ((error.*part).empty()) error.*part = value;

  std::string& message = error.message_;
  message.clear();
  if (!error.scene_.empty()) message += error.scene_ + ": ";
  if (!error.node_.empty()) {
    message += fmt::format("node '{}'{} ", error.node_, error.param_.empty() ? ':' : ',');
  }
  if (!error.param_.empty()) message += fmt::format("parameter '{}': ", error.param_);
  message += error.cause_;
  return error;
}

Error fileError(const std::filesystem::path& path, std::string_view cause) {
  return Error(fmt::format("{}: {}", path.string(), cause));
}

Error fileError(const std::filesystem::path& path, size_t line, std::string_view cause) {
  return Error(fmt::format("{}:{}: {}", path.string(), line, cause));
}

void brokenInvariant(const char* invariant, const char* file, int line) {
  fmt::print(stderr, "{}:{}: broken invariant: {}\n", file, line, invariant);
  std::abort();
}

}  // namespace spindrift
