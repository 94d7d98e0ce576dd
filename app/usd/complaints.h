// OpenUSD's errors and warnings, gathered as single lines in place of being printed.
#pragma once

#include <pxr/base/tf/diagnosticMgr.h>

#include <mutex>
#include <string>
#include <vector>

namespace spindrift::usd {

class Complaints final : public pxr::TfDiagnosticMgr::Delegate {
 public:
  Complaints();
  ~Complaints() override;

  /// Those since the last call, each once.
  std::vector<std::string> take();

  /// Throws an Error of `what`, with the first of them as its reason.
  [[noreturn]] void fail(const std::string& what);

  /// Fails if any of them is an error.
  void check(const std::string& what);

  void IssueError(const pxr::TfError& error) override;
  void IssueWarning(const pxr::TfWarning& warning) override;
  void IssueStatus(const pxr::TfStatus&) override {}
  void IssueFatalError(const pxr::TfCallContext&, const std::string& message) override;

 private:
  void add(const std::string& message, bool isError);

  std::mutex mutex_;
  std::vector<std::string> lines_;
  bool hasError_ = false;
};

}  // namespace spindrift::usd
