#include "engine/geometry/attributes.h"

namespace spindrift {

void Attributes::set(Attribute attribute) {
  const auto found = std::ranges::find(list_, attribute.name, &Attribute::name);
  if (found == list_.end()) {
    list_.push_back(std::move(attribute));
  } else {
    *found = std::move(attribute);
  }
}

void Attributes::remove(std::string_view name) {
  std::erase_if(list_, [&](const Attribute& attribute) { return attribute.name == name; });
}

size_t Attributes::bytes() const {
  size_t total = 0;
  for (const Attribute& attribute : list_) {
    total += std::visit([](const auto& values) { return values.size() * sizeof values[0]; },
                        attribute.values);
  }
  return total;
}

}  // namespace spindrift
