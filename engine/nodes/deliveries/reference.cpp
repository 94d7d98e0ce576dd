#include "engine/graph/declare.h"

namespace spindrift {

/// Reading the scene expands the node, so its own result holds nothing; see graph/reference.h.
struct Unexpanded {};

template <>
inline constexpr std::string_view kKindOf<Unexpanded> = "reference";

namespace {

struct Params {
  enum class Take { All, Ocean, Look, Plants };

  std::filesystem::path path;
  std::string version = "latest";
  Take take = Take::All;
};

}  // namespace

NodeType referenceNode() {
  return Declare<Params>(std::string(kReferenceType),
                         "Brings a publish into the scene, as a subnetwork. Whatever is changed "
                         "inside it is kept as an override, and outlasts a change of version.")
      .param("path", &Params::path,
             {.help = "The folder that was published to, or one version in it.",
              .optional = true,
              .role = FileRole::Folder})
      .param("version", &Params::version,
             {.help = "A number pins it. `latest` is looked up whenever the scene is opened."})
      // But for the first, these are the names of kinds.
      .choice("take", &Params::take, {"all", "ocean", "look", "plants"},
              {.help = "Everything, or one part with all that it needs."})
      .output<Unexpanded>("reference")
      .compute([](const Params& p, const Context& context) {
        if (p.path.empty()) context.progress().warn("no publish is chosen");
        return Outputs{makeValue(Unexpanded{})};
      });
}

}  // namespace spindrift
