#include "engine/graph/last_nodes.h"

#include <algorithm>
#include <iterator>

namespace spindrift {

std::vector<std::string> lastOf(const Document& document, const std::vector<std::string>& nodes) {
  std::vector<std::string> last;
  std::ranges::copy_if(nodes, std::back_inserter(last), [&](const std::string& name) {
    return std::ranges::none_of(nodes, [&](const std::string& other) {
      return other != name && dependsOn(document, other, name);
    });
  });
  return last;
}

}  // namespace spindrift
