#include <fmt/core.h>

#include <memory>
#include <nlohmann/json.hpp>

#include "app/command.h"
#include "engine/core/frames.h"
#include "engine/graph/reference.h"
#include "engine/graph/scene_changes.h"
#include "engine/nodes/node_list.h"

namespace spindrift {
namespace {

struct Given {
  std::string folder;
  bool json = false, verify = false;
};

struct Entry {
  Manifest manifest;
  std::vector<std::string> changes, damage;
};

/// `before` is the scene of the version before, and becomes this one's.
Entry entryOf(const Published& published, std::optional<Document>& before, bool verify,
              const Progress& progress) {
  Entry entry{{published.version}};
  try {
    entry.manifest = published.manifest();
    if (verify) entry.damage = published.damage(progress);
    const Document scene = loadPublished(published, builtInNodes());
    if (before) entry.changes = sceneChanges(*before, scene, builtInNodes());
    before = scene;
  } catch (const Error& error) {
    if (entry.damage.empty()) entry.damage.push_back(error.cause());
  }
  return entry;
}

void run(const Given& given, Console& console) {
  const std::filesystem::path publish = findPublished(expandPath(given.folder, ""), 0).publish;
  nlohmann::ordered_json list = nlohmann::json::array();
  std::optional<Document> before;
  std::string text;
  size_t damaged = 0;
  for (const int version : publishedVersions(publish)) {
    const Published published{publish, version};
    const auto [manifest, changes, damage] =
        entryOf(published, before, given.verify, Progress({console.observer().stop}));
    list.push_back({{"version", version},
                    {"folder", published.folder().native()},
                    {"author", manifest.author},
                    {"date", manifest.date},
                    {"note", manifest.note},
                    {"changes", changes},
                    {"damage", damage}});
    text += oneLine(fmt::format("{}  {}  {}  {}", published.folder().filename().native(),
                                manifest.date, manifest.author, manifest.note)) +
            '\n';
    for (const auto* lines : {&changes, &damage}) {
      for (const std::string& line : *lines) text += "      " + oneLine(line) + '\n';
    }
    damaged += !damage.empty();
  }
  const nlohmann::ordered_json json{{"versions", list}};
  console.print(given.json
                    ? json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + '\n'
                    : text);
  if (given.verify && damaged > 0) {
    throw fileError(publish, fmt::format("{} of its versions are damaged", damaged));
  }
}

}  // namespace

Command versionsCommand() {
  const auto a = std::make_shared<Given>();
  return {"versions",
          "Lists a publish's versions, and what each changed.",
          {{"DIR", "", "The folder that was published to.", &a->folder, true},
           {"--verify", "", "Checks every file against its hash, and fails if one differs.",
            &a->verify},
           {"--json", "", "Prints one JSON object.", &a->json}},
          [a](Console& console) { run(*a, console); }};
}

}  // namespace spindrift
