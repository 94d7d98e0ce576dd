#include "ui/inspector/finding_words.h"

#include "ui/look/strings.h"
#include "ui/look/theme.h"

namespace spindrift {

QColor severityColour(Severity severity) {
  if (severity == Severity::Error) return colours::kError;
  return severity == Severity::Warning ? colours::kWarning : colours::kAccent;
}

std::string titleOf(const Finding& finding) {
  return labelOf(nameOf(finding.kind)).replace('-', ' ').toStdString();
}

std::string blameOf(const Finding& finding) {
  return finding.param.empty() ? finding.node : finding.node + '.' + finding.param;
}

}  // namespace spindrift
