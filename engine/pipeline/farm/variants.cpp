#include "engine/pipeline/farm/variants.h"

#include <fmt/core.h>

#include <set>
#include <utility>

namespace spindrift {
namespace {

constexpr size_t kMostVariants = 1000;

std::string fitForAName(std::string text) {
  const auto unfit = [](unsigned char c) { return std::isalnum(c) == 0 && c != '.' && c != '-'; };
  std::ranges::replace_if(text, unfit, '_');
  text.erase(0, text.find_first_not_of('_'));
  text.erase(text.find_last_not_of('_') + 1);
  return text.substr(0, 40);
}

}  // namespace

std::vector<Variant> variantsOf(const Document& document, const Registry& registry,
                                std::span<const Wedge> wedges) {
  std::vector<Variant> variants{{document, "", std::filesystem::absolute(document.folder / ".")}};
  for (const Wedge& wedge : wedges) {
    if (std::ranges::count(wedges, wedge.param, &Wedge::param) > 1)
      throw Error(fmt::format("{} is wedged twice", wedge.param));
    if (variants.size() * wedge.values.size() > kMostVariants) {
      throw Error(fmt::format("the wedges make more than {} combinations", kMostVariants));
    }
    std::vector<std::string> words;
    words.reserve(wedge.values.size());
    for (const std::string& value : wedge.values) words.push_back(fitForAName(value));
    const bool distinct = std::set(words.begin(), words.end()).size() == words.size();
    const std::string param = fitForAName(wedge.param.substr(wedge.param.rfind('.') + 1));
    for (const Variant& base : std::exchange(variants, {})) {
      const std::vector<Document> documents = wedgeDocuments(base.document, registry, wedge);
      for (size_t i = 0; i < documents.size(); ++i) {
        const std::string label =
            fmt::format("{}{}{}-{}", base.label, base.label.empty() ? "" : "_", param,
                        distinct ? words[i] : fmt::format("no{}", i + 1));
        variants.push_back({documents[i], label, base.outputFolder});
      }
    }
  }
  return variants;
}

}  // namespace spindrift
