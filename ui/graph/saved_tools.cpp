#include "ui/graph/saved_tools.h"

#include <QDir>

#include "engine/core/resources.h"
#include "engine/graph/edits.h"
#include "engine/graph/scene_file.h"
#include "engine/graph/subnets.h"
#include "ui/graph/level_shapes.h"
#include "ui/look/strings.h"
#include "ui/state/auto_layout.h"

namespace spindrift {

std::filesystem::path toolPath(const std::filesystem::path& userFolder, const std::string& name) {
  if (name.empty() || name.starts_with('.') || name.find_first_of("/:") != std::string::npos) {
    throw Error("a tool needs a name that has no '/' or ':', and does not start with a dot");
  }
  return userFolder / "tools" / (name + ".spin");
}

std::map<QString, std::filesystem::path> savedTools(const std::filesystem::path& userFolder) {
  std::map<QString, std::filesystem::path> tools;
  for (const std::filesystem::path& folder : {assetFolder() / "tools", userFolder / "tools"}) {
    for (const QFileInfo& file :
         QDir(toQt(folder.native())).entryInfoList({"*.spin"}, QDir::Files)) {
      tools["tool." + file.completeBaseName()] = toPath(file.filePath());
    }
  }
  return tools;
}

Document loadTool(const std::filesystem::path& file, const Registry& registry) {
  LoadedScene loaded = loadScene(file, registry);
  if (!loaded.problems.empty()) throw fileError(file, loaded.problems.front().what());
  const Document tool = placeUnplacedNodes(std::move(loaded.document));
  std::vector<std::string> members;
  for (const NodeShape& shape : shapesOnLevel(tool, registry, "")) members.push_back(shape.name);
  if (members.empty()) throw fileError(file, "the tool has no nodes");
  if (members.size() == 1 && tool.subnets.contains(members.front())) {
    return renameSubnet(tool, members.front(), file.stem());
  }
  // Any scene that is put among the tools serves as one.
  return collapse(tool, members, freeName(tool, file.stem().native()));
}

}  // namespace spindrift
