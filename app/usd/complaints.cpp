#include "app/usd/complaints.h"

#include <pxr/base/tf/stringUtils.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <utility>

#include "engine/core/error.h"

namespace spindrift::usd {

Complaints::Complaints() { pxr::TfDiagnosticMgr::GetInstance().AddDelegate(this); }

Complaints::~Complaints() { pxr::TfDiagnosticMgr::GetInstance().RemoveDelegate(this); }

std::vector<std::string> Complaints::take() {
  const std::scoped_lock lock(mutex_);
  hasError_ = false;
  return std::exchange(lines_, {});
}

void Complaints::fail(const std::string& what) {
  const std::vector<std::string> lines = take();
  throw Error(lines.empty() ? what : what + ": " + lines.front());
}

void Complaints::check(const std::string& what) {
  if (hasError_) fail(what);
}

void Complaints::IssueError(const pxr::TfError& error) { add(error.GetCommentary(), true); }

void Complaints::IssueWarning(const pxr::TfWarning& warning) {
  add(warning.GetCommentary(), false);
}

void Complaints::IssueFatalError(const pxr::TfCallContext&, const std::string& message) {
  std::fputs(message.c_str(), stderr);
  _exit(1);
}

void Complaints::add(const std::string& message, bool isError) {
  // A parser quotes the whole of a bad line, which may be a whole mesh.
  constexpr size_t kMostLines = 20, kLongest = 600;
  std::string line = pxr::TfStringJoin(pxr::TfStringTokenize(message), " ");
  if (line.size() > kLongest) line.replace(kLongest / 2, line.size() - kLongest, " ... ");
  const std::scoped_lock lock(mutex_);
  hasError_ |= isError;
  if (lines_.size() < kMostLines && std::ranges::count(lines_, line) == 0) lines_.push_back(line);
}

}  // namespace spindrift::usd
