// Nodes that reshape plants: one for each script in shaders/plants/modifiers, and moss.modify for
// any other.
#include <fmt/core.h>

#include "engine/nodes/node_list.h"
#include "engine/nodes/plants/script_params.h"

namespace spindrift {
namespace {

struct Params {
  std::shared_ptr<const Plants> plants;
  SharedGroundMask mask;
  std::filesystem::path script;
  ScriptValues own;
};

Outputs modified(const Params& p, std::shared_ptr<const Script> script) {
  Pass pass = passOf(std::move(script), p.own);
  if (p.mask) pass.masks = {p.mask};
  return {makeValue(withPass(*p.plants, std::move(pass)))};
}

Declare<Params> modifier(std::string name, std::string help) {
  Declare<Params> node(std::move(name), std::move(help));
  node.input("plants", &Params::plants, {.help = "What to change."})
      .input("mask", &Params::mask, optionalInput("Where, and how much."))
      .output<Plants>("plants");
  return node;
}

constexpr std::array<std::string_view, 5> kOwnScripts{"clump", "bend", "trim", "vary", "color"};

template <size_t kNumber>
const std::shared_ptr<const Script>& ownScript() {
  static const auto script = [] {
    const std::string path = fmt::format("plants/modifiers/{}.glsl", kOwnScripts[kNumber]);
    const auto file = std::ranges::find(embeddedShaders(), path, &ShaderFile::path);
    return std::make_shared<const Script>(parseScript(file->text, path));
  }();
  return script;
}

template <size_t kNumber>
NodeType ownModifier() {
  const Script& script = *ownScript<kNumber>();
  return modifier(fmt::format("moss.{}", kOwnScripts[kNumber]), script.help)
      .declared(specsOf(script, ""), &Params::own)
      .compute([](const Params& p, const Context&) { return modified(p, ownScript<kNumber>()); });
}

}  // namespace

NodeType mossClumpNode() { return ownModifier<0>(); }
NodeType mossBendNode() { return ownModifier<1>(); }
NodeType mossTrimNode() { return ownModifier<2>(); }
NodeType mossVaryNode() { return ownModifier<3>(); }
NodeType mossColorNode() { return ownModifier<4>(); }

NodeType mossModifyNode() {
  return modifier("moss.modify", "Reshapes plants with a modifier of your own, written in GLSL.")
      .param("script", &Params::script, scriptOptions("The path of a modifier.", ""))
      .script("script", &Params::own, declaredIn)
      .compute([](const Params& p, const Context& context) {
        return modified(p, scriptFor(context, p.script, ScriptKind::Modifier,
                                     builtInNodes().at("moss.modify")));
      });
}

}  // namespace spindrift
