// Nodes that give curves a skin: tree.generate, tree.cover and strands.bind.
#include "engine/core/random.h"
#include "engine/graph/declare.h"
#include "engine/nodes/strands/strand_kinds.h"
#include "engine/strands/trees/growth.h"
#include "engine/strands/trees/skin.h"

namespace spindrift {
namespace {

ParamOptions factor(std::string help, Range soft, Range hard) {
  return {.help = std::move(help), .soft = soft, .hard = hard};
}

ParamOptions seedOptions(std::string help) {
  return {.help = std::move(help), .soft = Range{0, 100}, .hard = {0, 9e15}};
}

ParamOptions colorOptions(std::string help, double most = 1) {
  return {.help = std::move(help), .hard = {0, most}, .handle = Handle::Color};
}

const Skeleton& restOf(const Strands& curves) {
  if (!curves.offsets.empty())
    throw Error("its curves are posed: it goes before whatever moves them");
  return *curves.rest;
}

Strands covered(const Skeleton& skeleton, const Cover& cover, const char* blamed,
                const Progress& progress) try {
  return bound(skeleton, std::make_shared<const Mesh>(coverOf(skeleton, cover)), progress);
} catch (const Error& error) {
  throw error.atParam(blamed);
}

struct GrowthParams : Growth {
  double leaves = 1, leafSize = 1;
  Vec3d leafTint{1, 1, 1};
};

Outputs generate(const GrowthParams& p, const Context& context) {
  Cover cover = coverFor(p);
  cover.leavesPerMetre *= p.leaves;
  cover.leafLength *= p.leafSize;
  cover.leafColor *= p.leafTint;
  const Strands tree = covered(grownTree(p), cover, "leaves", context.progress());
  return {makeValue(tree), makeValue(Strands{tree.rest})};
}

struct CoverParams : Cover {
  CoverParams() { leafLength = 0.08, leavesPerMetre = 90, twigLength = 0.5; }

  std::shared_ptr<const Strands> curves;
};

struct BindParams {
  std::shared_ptr<const Strands> curves;
  std::shared_ptr<const Mesh> mesh;
  bool show = false;
};

/// Each limb has a hue, and its segments are light and dark by turns.
void paintBinding(SkinLevel& level, const Skeleton& skeleton) {
  const auto colorOf = [&](float bone) {
    const int32_t segment = level.bones[static_cast<size_t>(bone)];
    const double hue = kTwoPi * randomUnit(0, skeleton.curves[segment]);
    const Vec3d wheel(std::cos(hue), std::cos(hue - kTwoPi / 3), std::cos(hue + kTwoPi / 3));
    return Vec3f((wheel + Vec3d(1.1)) * (segment % 2 == 0 ? 0.36 : 0.2));
  };
  for (SkinLevel::Vertex& vertex : level.vertices) {
    vertex.color =
        colorOf(vertex.bones[0]) * (1 - vertex.blend) + colorOf(vertex.bones[1]) * vertex.blend;
  }
}

Outputs bind(const BindParams& p, const Context& context) {
  if (!p.mesh && !p.curves->skin) throw Error("nothing is wired to its input 'mesh'");
  Strands result = p.mesh ? bound(restOf(*p.curves), p.mesh, context.progress()) : *p.curves;
  if (p.show) {
    const auto painted = std::make_shared<Skin>(*result.skin);
    painted->levels.resize(1);
    paintBinding(painted->levels.front(), *result.rest);
    result.skin = painted;
  }
  return {makeValue(std::move(result))};
}

}  // namespace

NodeType treeGenerateNode() {
  using P = GrowthParams;
  return Declare<P>("tree.generate",
                    "A tree or a shrub, with bark and leaves that are bound to its curves. Its "
                    "root is at the origin.")
      .choice("species", &P::species, {"oak", "birch", "pine", "palm", "shrub"},
              {.help = "Its habit, bark and leaves."})
      .param("seed", &P::seed, seedOptions("Grows another of the same kind."))
      .param("size", &P::size,
             factor("Times its usual height: about 10 m for an oak, and 1.7 m for a shrub.",
                    {0.3, 2}, {0.01, 20}))
      .param("branching", &P::branching,
             factor("Times its usual number of limbs, at each level.", {0.4, 1.6}, {0.1, 2}))
      .param("spread", &P::spread, factor("Times their usual angles.", {0.4, 1.4}, {0.1, 1.7}))
      .param("crookedness", &P::crookedness, factor("Times their usual wandering.", {0, 2}, {0, 5}))
      .param("girth", &P::girth,
             factor("Times their usual thickness. Twice the girth is sixteen times as stiff.",
                    {0.5, 2}, {0.1, 5}))
      .group("Leaves")
      .param("leaves", &P::leaves, factor("Times their usual number. 0 is winter.", {0, 3}, {0, 8}))
      .param("leaf_size", &P::leafSize, factor("Times their usual length.", {0.4, 2}, {0.1, 4}))
      .param("leaf_tint", &P::leafTint, factor("Multiplies their colour.", {0, 4}, {0, 20}))
      .output<Strands>("tree")
      .output<Strands>("skeleton")
      .compute(generate);
}

NodeType treeCoverNode() {
  using P = CoverParams;
  const auto metres = [](std::string help, Range soft) {
    return ParamOptions{std::move(help), "m", soft, {1e-3, 100}, true};
  };
  return Declare<P>("tree.cover", "Gives bare curves, such as a scan's, bark and leaves.")
      .input("curves", &P::curves, {.help = "At rest."})
      .param("bark_color", &P::barkColor, colorOptions("In linear RGB."))
      .param("leaf_color", &P::leafColor, colorOptions("In linear RGB."))
      .param("leaves", &P::leavesPerMetre,
             {.help = "Along a twig. 0 is winter.",
              .unit = "/m",
              .soft = Range{0, 200},
              .hard = {0, 2000}})
      .param("twig_length", &P::twigLength,
             metres("Leaves grow within this of the tips.", {0.1, 3}))
      .param("leaf_length", &P::leafLength, metres("On average.", {0.02, 1}))
      .param("leaf_width", &P::leafWidth, factor("Over the length.", {0.1, 1}, {0.01, 2}))
      .param("droop", &P::droop,
             {.help = "0 holds the leaves level, and 1 hangs them.", .hard = {0, 1}})
      .param("pinnate", &P::pinnate, {.help = "Sets them in two rows, as on a frond."})
      .param("seed", &P::seed, seedOptions("Chooses other leaves."))
      .output<Strands>("tree")
      .compute([](const P& p, const Context& context) {
        return Outputs{makeValue(covered(restOf(*p.curves), p, "leaves", context.progress()))};
      });
}

NodeType strandsBindNode() {
  return Declare<BindParams>("strands.bind",
                             "Binds a mesh to curves, so that it bends with them. Each small loose "
                             "piece is a leaf, "
                             "which stays whole, flutters, and catches the wind.")
      .input("curves", &BindParams::curves, {.help = "At rest, with their widths."})
      .input("mesh", &BindParams::mesh,
             {.help = "In the same pose. With none, the curves keep the skin that they have.",
              .optional = true})
      .param("show_binding", &BindParams::show,
             {.help = "Colours the mesh by its limbs, with a band for each segment."})
      .output<Strands>("curves")
      .compute(bind);
}

}  // namespace spindrift
