#include "engine/graph/registry.h"

#include <fmt/core.h>

#include <algorithm>

#include "engine/core/text.h"

namespace spindrift {
namespace {

const Conversion* findConversion(const Registry& registry, std::string_view from,
                                 std::string_view to) {
  const auto found = std::ranges::find_if(
      registry.conversions, [&](const Conversion& c) { return c.from == from && c.to == to; });
  return found == registry.conversions.end() ? nullptr : &*found;
}

}  // namespace

const NodeType* Registry::find(std::string_view name) const {
  const auto found = std::ranges::find(types, name, &NodeType::name);
  return found == types.end() ? nullptr : &*found;
}

const NodeType& Registry::at(std::string_view name) const {
  if (const NodeType* type = find(name)) return *type;
  std::vector<std::string> names;
  names.reserve(types.size());
  for (const NodeType& type : types) names.push_back(type.name);
  throw Error(fmt::format("unknown node type '{}'; {}", name, suggest(name, names)));
}

std::vector<Codec> Registry::codecsFor(const NodeType& type) const {
  std::vector<Codec> chosen;
  for (const OutputSpec& output : type.outputs) {
    const auto found = std::ranges::find(codecs, output.kind, &Codec::kind);
    if (found == codecs.end() || type.fold) return {};
    chosen.push_back(*found);
  }
  return chosen;
}

bool Registry::suits(std::string_view from, std::string_view to) const {
  return from == to || to == kAnyKind || findConversion(*this, from, to);
}

Value Registry::convert(const Value& value, std::string_view to) const {
  if (value.kind() == to || to == kAnyKind) return value;
  const Conversion* conversion = findConversion(*this, value.kind(), to);
  ensure(conversion, "only kinds that suit are converted");
  return conversion->convert(value);
}

std::optional<size_t> Registry::outputFor(const NodeType& type, std::string_view port,
                                          std::string_view kind) const {
  for (size_t i = 0; i < type.outputs.size(); ++i) {
    if ((port.empty() || port == type.outputs[i].name) && suits(type.outputs[i].kind, kind)) {
      return i;
    }
  }
  return {};
}

}  // namespace spindrift
