#include "engine/io/obj_stream.h"

#include <fmt/compile.h>

#include "engine/core/parallel.h"
#include "engine/geometry/curves.h"

namespace spindrift {

ObjStream::ObjStream(const std::filesystem::path& path, bool floats)
    : file_(path), floats_(floats) {
  file_.write(
      "# Spindrift: metres, Y up\n"
      "# Each group is named by its id. Each v has a vt, whose third number is a curve's width,\n"
      "# and a #vel, which is its velocity.\n");
}

void ObjStream::add(const Mesh& mesh, std::string_view id) {
  const auto& ids = *mesh.attributes.find<int32_t>(id);
  const auto &normals = *mesh.attributes.find<Vec3f>(kNormal),
             &velocities = *mesh.attributes.find<Vec3f>(kVelocity);
  const auto& uvs = *mesh.attributes.find<Vec2f>(kUv);
  const auto* widths = mesh.triangles.empty() ? mesh.attributes.find<float>(kWidth) : nullptr;
  std::vector<size_t> starts;
  for (size_t i = 0; i <= ids.size(); ++i) {
    if (i == 0 || i == ids.size() || ids[i] != ids[i - 1]) starts.push_back(i);
  }

  const auto writeGroup = [&](size_t from, size_t to, std::string& text) {
    const auto out = std::back_inserter(text);
    const auto line = [&](std::string_view word, const auto& v) {
      fmt::format_to(out, FMT_COMPILE("{} {} {} {}\n"), word, v.x, v.y, v.z);
    };
    fmt::format_to(out, FMT_COMPILE("g {}_{}\n"), id, ids[from]);
    for (size_t i = from; i < to; ++i) {
      floats_ ? line("v", Vec3f(mesh.positions[i])) : line("v", mesh.positions[i]);
      line("vt", Vec3f(uvs[i].x, uvs[i].y, widths ? (*widths)[i] : 0));
      if (!widths) line("vn", normals[i]);
      line("#vel", velocities[i]);
    }
    if (widths) {
      text += 'l';
      for (size_t i = from; i < to; ++i) fmt::format_to(out, FMT_COMPILE(" {}"), written_ + i + 1);
      text += '\n';
    }
    auto face = std::ranges::partition_point(mesh.triangles,
                                             [&](const Triangle& t) { return t[0] < from; });
    for (; face != mesh.triangles.end() && (*face)[0] < to; ++face) {
      text += 'f';
      for (const uint32_t point : *face) fmt::format_to(out, " {0}/{0}/{0}", written_ + point + 1);
      text += '\n';
    }
  };
  constexpr size_t kGroupsPerRun = 64;
  const size_t groups = starts.size() - 1;
  std::vector<std::string> texts((groups + kGroupsPerRun - 1) / kGroupsPerRun);
  parallelRuns(groups, kGroupsPerRun, [&](size_t begin, size_t end) {
    std::string text;
    for (size_t group = begin; group < end; ++group)
      writeGroup(starts[group], starts[group + 1], text);
    texts[begin / kGroupsPerRun] = std::move(text);
  });
  for (const std::string& text : texts) file_.write(text);
  written_ += ids.size();
}

}  // namespace spindrift
