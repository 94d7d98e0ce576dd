#include <gmock/gmock.h>

#include "engine/geometry/primitives.h"
#include "engine/io/ply.h"
#include "engine/nodes/strands/strand_kinds.h"
#include "engine/strands/skeleton.h"
#include "tests/nodes/scenes.h"
#include "tests/support/errors.h"
#include "tests/support/files.h"

namespace spindrift::test {
namespace {

std::shared_ptr<const Strands> skeletonFrom(const Mesh& mesh) {
  const ScratchFolder folder;
  writePly(folder / "tree.ply", mesh);
  Document document = scene(R"("tree": {"type": "file.skeleton", "params": {"path": "tree.ply"}})");
  document.folder = folder.path();
  return resultOf<Strands>(document, "tree");
}

TEST(FileSkeleton, ReadsBackTheCurvesOfAPly) {
  const Skeleton fork{{{0, 0, 0}, {0, 1, 0}, {0, 3, 0}, {1, 2, 0}},
                      {-1, 0, 1, 1},
                      {0.5F, 0.25F, 0.125F, 0.0625F},
                      {0, 0, 0, 1}};
  const auto read = skeletonFrom(curvesOf({std::make_shared<Skeleton>(fork)}));
  EXPECT_EQ(read->rest->positions, fork.positions);
  EXPECT_EQ(read->rest->parents, fork.parents);
  EXPECT_EQ(read->rest->radii, fork.radii);
}

TEST(FileSkeleton, SaysThatAMeshIsNoSkeleton) {
  EXPECT_THAT(errorOf([] {
                skeletonFrom(sphereMesh({0, 0, 0}, 1, 4));
              }),
              testing::HasSubstr("tree.ply: it holds a mesh or points, not curves"));
}

}  // namespace
}  // namespace spindrift::test
