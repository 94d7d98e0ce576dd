// From a flaw to the parameters that could have made it, and settings of them to try.
#pragma once

#include <functional>

#include "engine/pipeline/inspecting/examination.h"

namespace spindrift {

/// One thing to try. With no setting, it only names what is to blame.
struct Remedy {
  std::string node, param;
  std::string advice;  ///< a sentence
  std::optional<Param> setting;
  std::vector<Remedy> with;  ///< settings that go with it, where it is not enough alone
};

using Remedies = std::vector<Remedy>;

/// A flaw in its scene.
struct Case {
  Evaluator& evaluator;
  const Request& request;
  const Examination& examination;
  const Flaw& flaw;

  const std::string& nodeAt(int slot) const { return examination.nodes[slot]; }
  const NodeType& typeOf(const std::string& node) const;
  bool has(const std::string& node, std::string_view param) const;
  Param setting(const std::string& node, std::string_view param) const;

  /// A number's or a vector's components at the request's frame.
  std::vector<double> numbers(const std::string& node, std::string_view param) const;
  double number(const std::string& node, std::string_view param) const {
    return numbers(node, param).front();
  }

  /// The nodes that a node's result depends on, itself included, and that are not bypassed.
  std::vector<std::string> upstreamOf(const std::string& node) const;

  /// A remedy that brings a parameter to these values at the request's frame, rounded for people
  /// and within its range. Keys keep their shape.
  Remedy change(const std::string& node, const std::string& param, std::vector<double> values,
                std::string advice) const;
};

/// Likeliest first. There is at least one.
Remedies remediesFor(const Case& given);

// The kinds whose blame takes measurements of its own.
Remedies foldRemedies(const Case& given);
Remedies flickerRemedies(const Case& given);

}  // namespace spindrift
